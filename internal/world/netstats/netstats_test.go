package netstats_test

import (
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestEachCheckTakesOneAnswer(t *testing.T) {
	g := wt.New(t)
	ann, bob := g.Pair()
	g.NetStats.Check(ann.Player, protocol.ClientCheck{Type: 5})
	bob.Expect(&protocol.ClientCheckResponse{Type: 5}, player.NotAllowed)
	ann.Do(&protocol.ClientCheckResponse{Type: 5})
	ann.Expect(&protocol.ClientCheckResponse{Type: 5}, player.NotAllowed)
}

func TestTheTickRateIsOfTheLastWholeSecond(t *testing.T) {
	g := wt.New(t)
	for _, c := range []struct{ ms, want int }{{0, 0}, {400, 0}, {999, 0}, {1000, 3}, {1500, 3}, {2000, 2}, {4000, 0}} {
		g.NetStats.Tick(g.Epoch.Add(time.Duration(c.ms) * time.Millisecond))
		wt.Equal(t, g.NetStats.TickRate(), c.want)
	}
}
