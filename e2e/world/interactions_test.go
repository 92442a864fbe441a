package world

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestSpectatingDoesNotBringBackAVanishingVehicle(t *testing.T) {
	for _, order := range []string{"DestroyVehicle(1)", "SetVehicleToRespawn(1)"} {
		h := harness.New(t, `
			CreateVehicle(411, 0, 0, 0, 0, 0, 0, -1);
			OnVehicleStreamOut((vehicleid, playerid) => { globalThis.followed ??= PlayerSpectateVehicle(playerid, vehicleid) });`)
		ann := h.Spawn("Ann", geom.Vec3{})
		ann.Forget()
		h.Expect(order+"; followed", "false")
		harness.Equal(t, harness.Received[protocol.WorldVehicleAdd](ann))
	}
}

func TestAGlideBetweenHugeValuesStaysFinite(t *testing.T) {
	h := harness.New(t, `MoveObject(CreateObject(980, -3e38, 0, 0, -3e38, 0, 0), 3e38, 0, 0, 1, 3e38)`)
	if got := harness.Received[protocol.CreateObject](h.Join("Ann")); len(got) != 1 || got[0].Pos.X > -2e38 {
		t.Errorf("got %+v", got)
	}
	h.Expect(`Number.isFinite(GetPlayerDistanceFromPoint(0, 3e38, 3e38, 0))`, "true")
}

func TestASkinChangeFirstEndsTheClimbIntoAVehicle(t *testing.T) {
	const entering = 3
	h := harness.New(t, "")
	ann, bob := h.Spawn("Ann", geom.Vec3{}), h.Spawn("Bob", geom.Vec3{})
	ann.Send(&protocol.OnFootSync{Rot: geom.Quat{W: 1}, Health: 100, SpecialAction: entering})
	ann.Forget()
	bob.Forget()
	h.Eval(`SetPlayerSkin(0, 7)`)
	for _, b := range []*harness.Bot{ann, bob} {
		var kinds []protocol.Kind
		for _, frame := range b.Frames() {
			kinds = append(kinds, frame.Kind)
		}
		harness.Equal(t, kinds, new(protocol.ClearAnimations).Kind(), new(protocol.SetPlayerSkin).Kind())
	}
}

func TestDynamicItemsForgetAPlayerWhoLeaves(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Spawn("Ann", geom.Vec3{})
	h.Eval(`CreateDynamic3DTextLabel("hat", -1, 0, 0, 1, 20, 0);
		CreateDynamicPickup(1240, 2, 0, 0, 0, -1, -1, -1, 200, CreateDynamicSphere(0, 0, 0, 9, -1, -1, 0))`)
	ann.StandAt(geom.Vec3{})
	ann.Close()
	h.Net.Run(2 * time.Minute)
	harness.Equal(t, h.Leftovers())
	h.Expect(`DestroyDynamic3DTextLabel(1)`, "true")
}
