package world

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/pickup"
	"knight/internal/world/player"
)

func TestPickupsAreNumberedPerViewer(t *testing.T) {
	h := harness.New(t, recordEvents("OnPlayerPickUpPickup")+`
		CreatePickup(1240, 2, 0, 0, 300); CreatePickup(1241, 2, 0, 0, 0, 5);
		CreatePickup(1242, 8, 1, 2, 3, -1); AddStaticPickup(1243, 1, 100, 0, 0);`)
	ann := h.Spawn("Ann", geom.Vec3{})
	expectTold(t, ann, "CreatePickup{0 1242 8 {1 2 3}}", "CreatePickup{1 1243 1 {100 0 0}}")
	ann.Send(&protocol.PickedUpPickup{Pickup: 0})
	expectRejected(t, h, ann, &protocol.PickedUpPickup{Pickup: 1}, player.NotAllowed)
	expectTold(t, ann, "DestroyPickup{1}", "CreatePickup{1 1243 1 {100 0 0}}")
	expectRejected(t, h, ann, &protocol.PickedUpPickup{Pickup: 2}, player.NoSuchEntity)
	h.Expect("heard()", `"OnPlayerPickUpPickup 0,2"`)

	// At 25 m/s Ann may have been there moments ago.
	ann.Send(&protocol.OnFootSync{Velocity: geom.Vec3{X: -0.5}, Health: 100})
	ann.Send(&protocol.PickedUpPickup{Pickup: 1})
	h.Expect("heard()", `"OnPlayerPickUpPickup 0,3"`)

	h.Expect("[DestroyPickup(2), DestroyPickup(3), IsValidPickup(2), IsValidPickup(3)]", "[true,false,false,true]")
	expectTold(t, ann, "DestroyPickup{0}")
	expectRejected(t, h, ann, &protocol.PickedUpPickup{Pickup: 0}, player.NoSuchEntity)
	ann.StandAt(geom.Vec3{Z: 290})
	expectTold(t, ann, "DestroyPickup{1}", "CreatePickup{0 1240 2 {0 0 300}}")
	ann.Send(&protocol.Death{Killer: protocol.None})
	expectRejected(t, h, ann, &protocol.PickedUpPickup{Pickup: 0}, player.NotAllowed)
}

func TestPickupShownToOnePlayerIsHiddenFromTheScript(t *testing.T) {
	h := harness.New(t, recordEvents("OnPlayerPickUpPickup"))
	ann := h.Spawn("Ann", geom.Vec3{})
	p, taken := h.World.Players.Get(0), 0
	var all []*pickup.Shown
	for range pickup.Max {
		shown, err := h.World.Pickups.Show(p, pickup.Look{Model: 1239}, func() { taken++ })
		harness.Must(t, err)
		all = append(all, shown)
	}
	h.Expect("CreatePickup(1240, 2, 0, 0, 0)", "0")
	h.Until("all have arrived", func() bool { return len(harness.Received[protocol.CreatePickup](ann)) == pickup.Max })
	ann.Forget()
	ann.Send(&protocol.PickedUpPickup{Pickup: 7})
	h.Expect("heard()", `""`)
	harness.Equal(t, []int{taken}, 1)

	ann.StandAt(geom.Vec3{})
	expectTold(t, ann)
	all[7].Hide()
	ann.StandAt(geom.Vec3{})
	all[7].Hide()
	ann.StandAt(geom.Vec3{})
	expectTold(t, ann, "DestroyPickup{7}", "CreatePickup{7 1240 2 {0 0 0}}")
}
