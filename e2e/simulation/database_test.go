package simulation

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/server/simulated"
	"knight/internal/service/storage"
)

const (
	// databaseStorm is shorter than a reload waits for the database.
	databaseStorm = 40 * time.Second
	// unitStopTime is TimeoutStopSec in packaging/knightd.service.
	unitStopTime = 120 * time.Second
	saveID       = 200
)

// databaseGame is three runs of a server on one data folder. In each, the database is away,
// locked or slow at random moments, while players come, save and go and the gamemode reloads.
type databaseGame struct {
	t      *testing.T
	rand   *rand.Rand
	dir    string
	counts tally
	script string
	// betweenRuns may damage the data folder.
	betweenRuns func()
	ledger

	h       *harness.Harness
	edition int
	// fault is the one that began last.
	fault *storage.Fault
	// stopAsked and stopEnded are zero until then.
	stopAsked, stopEnded time.Time
}

func newDatabaseGame(t *testing.T, seed uint64, counts tally) *databaseGame {
	script, err := os.ReadFile("testdata/saves.js")
	harness.Must(t, err)
	return &databaseGame{
		t: t, rand: rand.New(rand.NewPCG(seed, 14)), dir: t.TempDir(), counts: counts, script: string(script),
		betweenRuns: func() {}, ledger: ledger{scores: map[string]string{}},
	}
}

// play returns what went wrong.
func (g *databaseGame) play() []string {
	for range 3 {
		g.run()
		g.betweenRuns()
	}
	h := harness.New(g.t, g.source(), g.option)
	h.AllowErrors()
	h.Expect("void report()", "undefined")
	h.Until("the report", func() bool { return h.Logged("fact end") > 0 })
	g.read(h.Log(), 0)
	return g.problems
}

func (g *databaseGame) source() string {
	return fmt.Sprintf("const EDITION = %d;%s", g.edition, g.script)
}

func (g *databaseGame) option(s *harness.Setup) {
	s.Config.Server.DataDir, s.Seed = g.dir, g.rand.Uint64()
	s.Modules = map[string]string{"migrations/1.sql": "create table log (n integer primary key, what text)"}
}

func (g *databaseGame) upTo(d time.Duration) time.Duration {
	return time.Duration(g.rand.Int64N(int64(d)))
}

// soon is often within the few milliseconds that a healthy load or stop takes.
func (g *databaseGame) soon() time.Duration {
	return g.upTo([]time.Duration{1, 5 * time.Millisecond, 8 * time.Second}[g.rand.IntN(3)])
}

// disturb begins a fault soon, which ends within longest.
func (g *databaseGame) disturb(s *simulated.Server, longest time.Duration) {
	kind := []string{"away", "locked", "slow"}[g.rand.IntN(3)]
	fault := storage.Fault{Away: kind == "away", Locked: kind == "locked"}
	if kind == "slow" {
		fault.Delay = g.upTo(1500 * time.Millisecond)
	}
	g.counts["faults: "+kind]++
	begin := min(g.soon(), longest)
	s.World.Background.After(begin, func() {
		g.fault = &fault
		s.Services.Storage.Simulate(fault)
	})
	s.World.Background.After(begin+g.upTo(longest-begin+1), func() {
		if g.fault == &fault {
			s.Services.Storage.Simulate(storage.Fault{})
		}
	})
	s.Machine.Wake()
}

// askStop has the server stop, and reports whether the database will be back in time.
func (g *databaseGame) askStop(s *simulated.Server) (inTime bool) {
	g.stopAsked = s.Net.Now()
	inTime = g.rand.IntN(2) > 0
	if inTime {
		g.disturb(s, 10*time.Second)
	} else {
		g.disturb(s, time.Hour)
	}
	s.Machine.Post(func() { s.Stop(func() { g.stopEnded = s.Net.Now() }) })
	return inTime
}

func (g *databaseGame) run() {
	g.stopAsked, g.stopEnded = time.Time{}, time.Time{}
	inTime := true
	h, err := harness.Try(g.t, g.source(), g.option, func(s *harness.Setup) {
		s.BeforeStart = func(s *simulated.Server) {
			g.disturb(s, 30*time.Second)
			if g.rand.IntN(6) == 0 {
				g.counts["stops around a start"]++
				s.World.Background.After(g.soon(), func() { inTime = g.askStop(s) })
			}
		}
	})
	g.h = h
	h.AllowErrors()
	if err != nil && g.stopAsked.IsZero() {
		g.problem("the server did not start: %v", err)
		return
	}
	h.Net.RunUntil(10*time.Second, func() bool { return !g.stopAsked.IsZero() })
	if g.stopAsked.IsZero() {
		g.storm()
		if g.rand.IntN(2) == 0 {
			g.calm()
		}
		inTime = g.askStop(h.Server)
	}
	h.Net.RunUntil(unitStopTime, func() bool { return !g.stopEnded.IsZero() })
	if g.stopEnded.IsZero() || g.stopEnded.Sub(g.stopAsked) > unitStopTime {
		g.problem("the stop did not end within %v", unitStopTime)
	}
	lost := h.Services.Storage.Lost()
	if inTime && lost > 0 {
		g.problem("the stop lost %d saves, though the database came back in time", lost)
	}
	g.read(h.Log(), lost)
	for what, line := range databaseEvents {
		g.counts[what] += h.Logged(line)
	}
}

// databaseEvents are what the games must have between them, with the line that the log has for each.
var databaseEvents = map[string]string{
	"reloads": "gamemode reloaded", "restarts": "gamemode restarted", "failed reloads": "reload failed",
	"times without a gamemode": "no gamemode is running", "reloads that waited": "the reload waits",
	"first loads that waited": "cannot load the gamemode yet", "spools": "are kept on disk, and", "stops with a loss": "saves were lost",
	"loads of a record": "fact loaded", "scores": "fact scored", "updates": "fact updates", "inserts": "fact inserts",
}

func (g *databaseGame) storm() {
	h, bots := g.h, map[string]*harness.Bot{}
	end := h.Net.Now().Add(g.upTo(databaseStorm))
	for ; h.Net.Now().Before(end); h.Net.Run(g.upTo(600 * time.Millisecond)) {
		left := end.Sub(h.Net.Now())
		name := []string{"Ann", "Bob", "Cat"}[g.rand.IntN(3)]
		switch bot, dice := bots[name], g.rand.IntN(40); {
		case dice < 3:
			g.edition++
			h.Write("main.js", g.source())
			h.Machine.Post(h.Host.Reload)
			g.disturb(h.Server, left)
		case dice == 3 && g.rand.IntN(3) == 0:
			h.Machine.Post(h.Host.Restart)
			g.disturb(h.Server, left)
		case dice == 4:
			g.disturb(h.Server, left)
		case bot == nil || bot.Err() != nil:
			bots[name] = h.Connect(client.Options{Name: name, ClientMod: true})
		case dice < 9:
			bot.Close()
			bot.Machine.Wake()
			h.Net.Run(20 * time.Millisecond)
			bots[name] = h.Connect(client.Options{Name: name, ClientMod: true})
		case bot.ID() >= 0:
			_ = bot.SendRPC(saveID, []byte{byte(g.rand.IntN(4))}) // it may have been kicked
			bot.Machine.Wake()
		}
	}
}

// calm checks that nobody waits for ever, for the game or for the newest version.
func (g *databaseGame) calm() {
	g.h.Net.Run(90 * time.Second)
	log := g.h.Log()
	last := log[strings.LastIndex(log, "fact runs"):]
	if g.h.World.Paused() || !strings.HasPrefix(last, fmt.Sprintf("fact runs %d;", g.edition)) {
		g.problem("after the calm, paused is %v, and edition %d should run: %.20s", g.h.World.Paused(), g.edition, last)
	}
}

func TestSimulationOfTheDatabase(t *testing.T) {
	counts := tally{}
	whole := eachSeed(t, 20, func(t *testing.T, seed uint64) {
		for _, problem := range newDatabaseGame(t, seed, counts).play() {
			t.Error(problem)
		}
	})
	t.Log(counts)
	for what := range databaseEvents {
		if whole && counts[what] == 0 {
			t.Errorf("the games had no %s", what)
		}
	}
}

func TestSimulationOfTheDatabaseCanFail(t *testing.T) {
	for problem, damage := range map[string]func(*databaseGame){
		"inserts": func(g *databaseGame) {
			g.betweenRuns = func() { harness.Must(t, os.RemoveAll(filepath.Join(g.dir, storage.SpoolFolder))) }
		},
		"score": func(g *databaseGame) {
			g.script += `OnPlayerDisconnect((id) => { Store.set("p:" + GetPlayerName(id).toLowerCase(), { score: GetPlayerScore(id) }); });`
		},
	} {
		found := false
		for seed := uint64(0); seed < 20 && !found; seed++ {
			g := newDatabaseGame(t, seed, tally{})
			damage(g)
			found = strings.Contains(strings.Join(g.play(), "\n"), problem)
		}
		if !found {
			t.Errorf("no game missed its %s", problem)
		}
	}
}
