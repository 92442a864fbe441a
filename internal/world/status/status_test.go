package status_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
)

func TestADeathCostsNoMoney(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	ann.Do(&protocol.StatsUpdate{Money: 500})
	ann.Do(&protocol.Death{Killer: protocol.None})
	ann.Do(&protocol.StatsUpdate{Money: 400})
	g.Status.GiveMoney(ann.Player, -50)
	ann.Forget()
	ann.Do(&protocol.Spawn{})
	wt.Equal(t, len(wt.Take[protocol.ResetPlayerMoney](ann)), 1)
	wt.Equal(t, wt.Take[protocol.GivePlayerMoney](ann), []protocol.GivePlayerMoney{{Amount: 450}})
	ann.Do(&protocol.StatsUpdate{Money: 7})
	wt.Equal(t, g.Status.Of(ann.Player).Money, 7)
}
