package simulation

// Invariant: no player is stuck, whatever a game client has sent and the network has done to it.

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

func TestNobodyIsStuck(t *testing.T) {
	counts := tally{}
	whole := eachSeed(t, 30, func(t *testing.T, seed uint64) {
		g := &game{t: t, random: rand.New(rand.NewPCG(seed, 0)), tally: counts}
		g.Harness = harness.New(t, readFile(t, "testdata/clients.js"), func(s *harness.Setup) { s.Seed = seed })
		g.LivelyBots = true
		for seat := range g.seats {
			options := client.Options{Name: fmt.Sprint("Bot", seat), Game: []client.Game{client.PC, client.Android}[seat%2]}
			g.seats[seat] = &visit{g: g, name: options.Name, Bot: g.JoinAs(options)}
		}
		g.conditions.begin(g)
		g.conditions.mild = false // for its losses; a player who times out does not count as stuck
		g.conditions.turn(g)
		for range (2*shortestStorm + g.upTo(longestStorm)) / tick {
			g.conditions.change(g)
			for _, v := range g.seats {
				v.actAsAPlayer()
			}
			g.Net.Run(tick)
		}
		g.conditions.clear(g)
		g.until("the calm", func() bool { return g.Net.Now().After(g.conditions.clearAt) && g.calmScript() })
		g.Net.Run(12 * time.Second) // for the timeouts
		g.until("the last slow step", g.calmScript)
		g.checkNobodyIsStuck()
	})
	for _, what := range []string{
		"deaths of spectators", "long inputs", "lists without rows", "pushes", "paintjobs", "bus passengers", "players checked",
	} {
		t.Logf("%9d %s", counts[what], what)
		if whole && counts[what] == 0 {
			t.Errorf("the games had no %s", what)
		}
	}
}

// count tallies an action that was possible.
func (v *visit) count(what string, err error) {
	if err == nil {
		v.g.tally[what]++
	}
}

func (v *visit) actAsAPlayer() {
	g, view := v.g, v.View()
	spot := client.Vec3{X: float32(g.random.IntN(30)), Y: float32(g.random.IntN(30)), Z: 3}
	switch g.random.IntN(40) {
	case 0, 1, 2, 3:
		v.pressSpawn()
	case 4, 5:
		_ = v.MoveTo(spot, 0)
	case 6, 7, 8:
		_ = v.EnterVehicle(1+g.random.IntN(4), g.random.IntN(3))
	case 9:
		_ = v.ExitVehicle()
	case 10:
		if view.Self.Spectating {
			v.count("deaths of spectators", v.Die())
		} else if g.chance(0.3) {
			_ = v.DieOf([]uint8{0, 55, 200}[g.random.IntN(3)])
		}
	case 11, 12, 13, 14:
		v.answer()
	case 15:
		if vehicle := 3 + g.random.IntN(2); view.Self.Vehicle == 0 {
			spot.X += float32(70 * g.random.IntN(2))
			v.count("pushes", v.PushVehicle(vehicle, spot))
		}
	case 16:
		v.count("paintjobs", v.ChoosePaintjob(255))
	case 17:
		_ = v.Shoot(g.random.IntN(seats))
	}
	if view.Self.Vehicle == 1 && view.Self.Seat > 0 {
		g.tally["bus passengers"]++
	}
}

// pressSpawn does nothing unless the selection screen is on show.
func (v *visit) pressSpawn() {
	if self := v.View().Self; !self.Spawned && !self.Spectating && !self.Dead {
		_ = v.Spawn(0)
	}
}

func (v *visit) answer() {
	switch d := v.View().Dialog; {
	case d == nil:
	case d.Style == 1:
		v.count("long inputs", v.AnswerDialog(true, 0, strings.Repeat("x", 200)))
	case len(d.Rows()) == 0:
		v.count("lists without rows", v.AnswerDialog(true, 0, ""))
	default:
		_ = v.AnswerDialog(true, 2, "")
	}
}

// checkNobodyIsStuck has everyone do what a player would to get on with the
// game. The gamemode must then find them where they are, and hear their keys.
func (g *game) checkNobodyIsStuck() {
	present := slices.DeleteFunc(slices.Clone(g.seats[:]), (*visit).over)
	for round := range 12 {
		for i, v := range present {
			if v.View().Self.Spectating {
				g.Expect(fmt.Sprintf("release(%d)", v.ID()), "undefined")
			}
			v.pressSpawn()
			v.answer()
			_ = v.Teleport(client.Vec3{X: float32(round), Y: float32(i), Z: 3})
		}
		g.Net.Run(time.Second)
	}
	for _, v := range present {
		const crouch = 2
		_, _ = v.SetKeys(crouch), v.SetKeys(0)
		g.Settle()
		self := v.View().Self
		where := fmt.Sprintf("%v,%v", self.Pos.X, self.Pos.Y)
		if self.Seat > 0 {
			where = "passenger"
		}
		want := fmt.Sprintf(`"alive true at %s in %d waits 0 taps 1"`, where, self.Vehicle)
		if got := g.Eval(fmt.Sprintf("describe(%d)", v.ID())); got != want || !self.Spawned {
			g.failf("%s is stuck: the gamemode has %s, not %s, and the bot is %+v", v.name, got, want, self)
		}
		g.tally["players checked"]++
	}
}
