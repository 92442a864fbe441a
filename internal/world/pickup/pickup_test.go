package pickup_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/pickup"
	"knight/internal/world/player"
)

func TestReachGrowsWithSpeed(t *testing.T) {
	for _, c := range []struct {
		x, speed float32
		want     player.Rejection
		rpcs     string
	}{
		{50, 0, player.Accepted, ""}, {51, 0, player.NotAllowed, "DestroyPickup CreatePickup"},
		{170, 0.5, player.Accepted, ""}, {180, 0.5, player.NotAllowed, "DestroyPickup CreatePickup"},
	} {
		g := wt.New(t)
		wt.Must(g.Pickups.Create(pickup.Look{Model: 1240}, 0, false))
		ann, sync := g.Spawn(0), wt.OnFoot(c.x)
		sync.Velocity.X = c.speed
		ann.Do(sync)
		ann.Expect(&protocol.PickedUpPickup{}, c.want)
		ann.ExpectRPCs(c.rpcs)
	}
}

func TestAClientsNumberNamesWhatThatClientWasShown(t *testing.T) {
	g := wt.New(t)
	for _, world := range []int32{7, 0} {
		wt.Must(g.Pickups.Create(pickup.Look{Model: 1240}, world, false))
	}
	g.Pickups.Taken.Listen(func(_ *player.Player, p *pickup.Pickup) { g.Note(p.ID) })
	ann := g.Spawn(0)
	ann.Do(&protocol.PickedUpPickup{Pickup: 0})
	ann.Expect(&protocol.PickedUpPickup{Pickup: 1}, player.NoSuchEntity)
	g.ExpectEvents("1")
}
