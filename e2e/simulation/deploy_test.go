package simulation

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/world"
	"knight/internal/world/player"
)

const deployTicks = 150

// deploys is one seed's run, in which a gamemode and two more scripts are loaded,
// reloaded, restarted and unloaded at random moments, while players come and go.
type deploys struct {
	*harness.Harness
	random *rand.Rand
	tally  tally
	code   string

	scripts  [3]*deployed
	versions int
	bots     [3]*harness.Bot
	loggedIn map[int]bool // by session
	// fault is the first broken invariant.
	fault string
}

func (d *deploys) failf(format string, args ...any) {
	if d.fault == "" {
		d.fault = fmt.Sprintf(format, args...)
	}
}

func (d *deploys) chance(p float64) bool { return d.random.Float64() < p }

func (d *deploys) nextVersion(script int, broken, calm bool) string {
	defer func() { d.versions++ }()
	return fmt.Sprintf("const SCRIPT = %d, VERSION = %d, BROKEN = %t, CALM = %t; %s", script, d.versions, broken, calm, d.code)
}

// playDeploys returns the first broken invariant, if any.
func playDeploys(t *testing.T, seed uint64, code string, counts tally) string {
	d := &deploys{random: rand.New(rand.NewPCG(seed, 0)), tally: counts, code: code, loggedIn: map[int]bool{}}
	for i := range d.scripts {
		d.scripts[i] = &deployed{}
		d.scripts[i].forget()
	}
	d.Harness = harness.New(t, d.nextVersion(0, false, false), func(s *harness.Setup) {
		s.Seed, s.Log = seed, slog.New(listener{s.Log.Handler(), d.hear})
	})
	d.AllowErrors() // hear tells those on purpose from the others
	d.Net.Conditions.Delay = time.Duration(d.random.IntN(80)) * time.Millisecond
	d.World.Players.Gone.Listen(func(p *player.Player, _ player.Reason) { d.endSession(int(p.Session)) })
	leaks := watchForLeaks(d.Harness)

	// A restart takes most of a storm, so only one game in three has one.
	restartAt := d.random.IntN(deployTicks)
	for now := range deployTicks {
		if seed%3 == 0 && now == restartAt {
			d.Machine.Post(d.Host.Restart)
		}
		for i, b := range d.bots {
			if b == nil || d.chance(0.01) {
				d.replaceBot(i)
			}
		}
		for d.chance(0.15) {
			d.change(d.random.IntN(len(d.scripts)))
		}
		d.pass(1)
		if d.fault != "" {
			return d.fault
		}
	}
	d.calm()
	for _, b := range d.bots {
		b.Close()
	}
	d.Net.Run(2 * time.Minute)
	if found := leaks(); len(found) > 0 {
		d.failf("everyone has left, and the server still holds %q", found)
	}
	return d.fault
}

func (d *deploys) replaceBot(i int) {
	if d.bots[i] != nil {
		d.bots[i].Close()
	}
	d.bots[i] = d.Connect(client.Options{Name: fmt.Sprint("Bot_", d.random.Uint32())})
}

// change asks for a change of a script, whatever other change is under way.
func (d *deploys) change(i int) {
	switch s := d.scripts[i]; {
	case s.script != nil && d.chance(0.25):
		d.unload(s)
	case d.chance(0.1):
		d.deploy(i, `import "./on purpose"`)
	default:
		d.deploy(i, d.nextVersion(i, d.chance(0.2), false))
	}
}

func (d *deploys) deploy(i int, code string) {
	switch s := d.scripts[i]; {
	case i == 0:
		d.Write("main.js", code)
		d.Machine.Post(d.Host.Reload)
	case s.unloading:
	case s.script == nil:
		s.script = d.Beside(fmt.Sprintf("script%d.js", i), code)
		host := s.script.Host
		d.Machine.Post(func() { host.Start(func(error) {}) })
	default:
		s.script.Write(code)
		d.Machine.Post(s.script.Host.Reload)
	}
}

func (d *deploys) unload(s *deployed) {
	if s.unloading {
		return
	}
	s.unloading = true
	d.Machine.Post(func() {
		s.script.Host.Unload(func() {
			d.tally["unloads"]++
			s.forget()
		})
	})
}

// pass lets ticks of uneven length go by. The bots answer their dialogs, slowly.
func (d *deploys) pass(ticks int) {
	for range ticks {
		for _, b := range d.bots {
			if b.View().Dialog != nil && d.chance(0.2) {
				_ = b.AnswerDialog(true, -1, "") // it fails only for a bot that has left
			}
		}
		d.Net.Run(time.Duration(d.random.Int64N(int64(2 * tick))))
		changing := func() bool { return d.World.Phase != world.Playing }
		disturbed := changing() || d.Net.RunUntil(2*time.Millisecond, changing)
		if !disturbed {
			d.check()
		}
	}
}

// calm deploys versions that add nothing, and waits for all that is pending. Then it unloads the scripts.
func (d *deploys) calm() {
	d.pass(200) // for a restart
	for i := range d.scripts {
		d.deploy(i, d.nextVersion(i, false, true))
	}
	d.pass(200)
	for i, s := range d.scripts {
		if !s.running || len(s.jobs) > 0 {
			d.failf("after the calm, script %d is off or has tasks that did not run", i)
		}
	}
	d.checkPlayers()
	for _, s := range d.scripts[1:] {
		d.unload(s)
	}
	d.pass(20)
	d.checkPlayers()
}

func TestSimulationOfDeploys(t *testing.T) {
	code, counts := readFile(t, "testdata/deploy.js"), tally{}
	whole := eachSeed(t, 6, func(t *testing.T, seed uint64) {
		fault := playDeploys(t, seed, code, counts)
		if fault != "" {
			t.Error(fault)
		}
	})
	for _, what := range []string{"loaded", "failed", "restarts", "unloads", "bought", "sold", "ran", "cancelled", "beat", "login", "checks"} {
		t.Logf("%9d %s", counts[what], what)
		if whole && counts[what] == 0 {
			t.Errorf("the games had no %s", what)
		}
	}
}

// TestSimulationOfDeploysCanFail puts each kind of fault into the script, and expects it to be caught.
func TestSimulationOfDeploysCanFail(t *testing.T) {
	code := readFile(t, "testdata/deploy.js")
	for name, c := range map[string]struct{ old, faulty, caught string }{
		"an entity doubles": {"`thing:${thing}`", "`thing:${upTo(1e9)}`", "has the vehicles"},
		"an entity leaks":   {"DestroyObject(", "if (thing < 5) DestroyObject(", "sees the objects"},
		"a task is lost":    {"beat.every(700);", "job.cancelAll();", "did not run"},
		"a task runs twice": {"beat.every(700);", "for (const run of job.pending()) system.once(`${upTo(1e9)}`, () => job.after(run.remaining + 1, run.data));", "was not pending"},
		"a login is lost":   {`system.flow("login",`, "system.flow(`login ${VERSION}`,", "could not log in"},
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(10) {
				fault := playDeploys(t, seed, strings.Replace(code, c.old, c.faulty, 1), tally{})
				if strings.Contains(fault, c.caught) {
					return
				}
				t.Logf("seed %d found %q", seed, fault)
			}
			t.Error("it was not caught")
		})
	}
}
