package simulation

import (
	"testing"

	"knight/internal/dev/harness"
)

// TestCountersWrap has one player's 16-bit message numbers and order indexes
// wrap during the storm, in both directions. The clocks wrap in two games of any three.
func TestCountersWrap(t *testing.T) {
	const beforehand, total, perTick = 60_000, 70_000, 100
	eachSeed(t, 1, func(t *testing.T, seed uint64) {
		g := newGame(t, seed, tally{}, func(s *harness.Setup) { s.Config.Limits.MessagesPerSecond, s.Config.Limits.BytesPerSecond = 0, 0 })
		g.conditions.mild = true
		g.conditions.clear(g)
		g.calmScript()
		v := g.connect(homeAddr(9, 0), longSession)
		g.until("the veteran", func() bool { return v.ID() >= 0 })
		send := func(upTo, count int) {
			for range min(count, upTo-len(v.delivery.sent)) {
				v.sendReliable(4)
			}
		}
		for len(v.delivery.sent) < beforehand && !v.over() {
			send(beforehand, 2*perTick)
			g.pass(tick)
		}

		g.Eval("storm()")
		g.conditions.turn(g)
		for range longestStorm / tick {
			send(total, perTick)
			g.storm(tick)
		}
		g.settle()
		if d := &v.delivery; v.over() || max(d.handled, d.discardable) != total {
			t.Errorf("the gamemode has had %d of the veteran's RPCs, and the bot says: %v", d.handled, v.Err())
		}
		g.everyoneLeaves()
	})
}
