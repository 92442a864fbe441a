package simulation

import (
	"log/slog"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/machine/meter"
	"knight/internal/samp/mod/keys"
)

const (
	tick                        = 100 * time.Millisecond
	shortestStorm, longestStorm = 3 * time.Second, 12 * time.Second
	seats                       = 5
)

var serverKey = keys.FromSecret(keys.Server, [32]byte{1: 1})

// game is one seed's run. It has three parts: the storm, with random faults and actions;
// the calm, in which both ends must come to agree; and everyone's departure.
type game struct {
	*harness.Harness
	t      *testing.T
	random *rand.Rand
	tally  tally

	stormTime  time.Duration
	conditions conditions
	seats      [seats]*visit
	visits     []*visit
	byName     map[string]*visit
	leaks      func() []string
	// restarted says that a restart has discarded messages, as it should.
	restarted bool
	// steps tells checkLimits whether the server has run.
	steps meter.Histogram
}

// tally counts what happened, to show that the invariants were put to a test.
type tally map[string]int

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	harness.Must(t, err)
	return string(text)
}

func newGame(t *testing.T, seed uint64, counts tally, options ...harness.Option) *game {
	g := &game{t: t, random: rand.New(rand.NewPCG(seed, 0)), tally: counts, byName: map[string]*visit{}}
	g.stormTime = shortestStorm + g.upTo(longestStorm-shortestStorm)
	setup := func(s *harness.Setup) {
		s.Seed, s.Log = seed, slog.New(listener{s.Log.Handler(), g.hear})
		s.Modules = map[string]string{"common.js": readFile(t, "testdata/common.js"), "world.js": readFile(t, "testdata/world.js")}
		// In two games of three, the millisecond clocks wrap during the storm.
		if wrap := time.Duration(seed%3) << 31 * time.Millisecond; wrap > 0 {
			s.Uptime = wrap - g.upTo(g.stormTime)
		}
		g.chooseLimits(&s.Config)
	}
	g.Harness = harness.New(t, readFile(t, "testdata/main.js"), append([]harness.Option{setup}, options...)...)
	g.LivelyBots = true
	g.AllowErrors() // hear tells those on purpose from the others
	g.Mods.Secure.Use(serverKey)
	g.conditions.begin(g)
	g.leaks = watchForLeaks(g.Harness)
	return g
}

func (g *game) chance(p float64) bool { return g.random.Float64() < p }

func (g *game) upTo(d time.Duration) time.Duration { return time.Duration(g.random.Int64N(int64(d))) }

// failf ends the game: after one broken invariant, the others say nothing new.
func (g *game) failf(format string, args ...any) {
	g.t.Helper()
	if !g.t.Failed() {
		g.t.Errorf("at %s: "+format, append([]any{g.Net.Now().Format("04:05.000")}, args...)...)
	}
}

// pass lets time go by, while the bots read what they get.
func (g *game) pass(d time.Duration) {
	g.Net.RunUntil(d, func() bool {
		g.checkLimits()
		return false
	})
	for _, v := range g.visits {
		v.read()
	}
	if g.t.Failed() {
		g.t.FailNow()
	}
}

// until passes time, for longer than any of the server's timeouts if need be.
func (g *game) until(what string, done func() bool) {
	g.t.Helper()
	for limit := g.Net.Now().Add(90 * time.Second); !done(); g.pass(5 * tick) {
		if g.Net.Now().After(limit) {
			g.t.Fatalf("waited in vain for %s", what)
		}
	}
}

func (g *game) play() {
	g.storm(g.stormTime)
	g.settle()
	g.everyoneLeaves()
}

func (g *game) storm(d time.Duration) {
	for range d / tick {
		g.conditions.change(g)
		for seat, v := range g.seats {
			if v != nil && !v.over() {
				v.act()
			} else if g.chance(0.3) {
				g.seats[seat] = g.arrive(seat)
			}
		}
		if g.chance(0.012) {
			g.reload()
		}
		g.pass(tick)
	}
}

func (g *game) reload() {
	main := g.Files["main.js"]
	if ending := []string{"", "", "", "", `;throw new Error("on purpose")`, `;import "./on purpose"`}[g.random.IntN(6)]; ending != "" {
		g.Write("main.js", string(main.Data)+ending)
	}
	change, broken := g.Host.Reload, g.Files["main.js"]
	if g.chance(0.04) {
		change, g.restarted = g.Host.Restart, true
	}
	g.Files["main.js"] = main
	g.Machine.Post(func() {
		g.Files["main.js"] = broken
		change()
		g.Files["main.js"] = main
	})
}

// present are the visits that are in the game, as both ends see it.
func (g *game) present() (list []*visit) {
	for _, v := range g.visits {
		if !v.over() && v.ID() >= 0 {
			list = append(list, v)
		}
	}
	return list
}

// settle ends the storm. Once all is quiet, nothing may be missing.
func (g *game) settle() {
	g.conditions.clear(g)
	quiet := 0
	g.until("the calm", func() bool {
		quiet++
		if g.World.Paused() || !g.calmScript() || !g.atRest() {
			quiet = 0
		}
		return quiet > 11 // for one in a taken seat to be put out, for streaming, and for the scoreboard's answer
	})
	g.Eval("describe()")
	for _, v := range g.present() {
		v.checkComplete()
		v.checkView()
		g.tally["views compared"]++
	}
}

func (g *game) calmScript() bool {
	_, ran := g.EvalIfRunning("calm()")
	return ran
}

func (g *game) atRest() bool {
	rest := g.Mods.Blobs.Memory() == 0 && g.Connections() == len(g.present()) && g.Net.Now().After(g.conditions.clearAt)
	for _, v := range g.visits {
		rest = (v.over() || v.rest()) && rest
	}
	for p := range g.World.Players.All() {
		rest = rest && p.Conn.Stats().Queued < 1000
	}
	return rest
}

// everyoneLeaves has everyone leave, or vanish, and waits until their ids are free again.
func (g *game) everyoneLeaves() {
	for _, v := range g.present() {
		v.leave()
	}
	g.until("the last connection to end", func() bool { return g.Connections() == 0 && len(g.present()) == 0 })
	g.pass(61 * time.Second)
	for _, v := range g.visits {
		v.checkEnd()
	}
	g.checkNothingIsLeft()
}
