package players

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestCameraAimIsStoredAndRelayed(t *testing.T) {
	s := newScene(t, "")
	aim := protocol.AimSync{CameraMode: 53, Front: geom.Vec3{Y: 1}, CameraPos: at(1, 2, 3), AimZ: 0.5, Zoom: 63, WeaponState: 3, Aspect: 255}
	s.ann.Send(&aim)
	harness.Equal(t, harness.Received[protocol.RelayedAimSync](s.bob), protocol.RelayedAimSync{AimSync: aim})
	aim.CameraMode = 45
	s.ann.Send(&aim)
	if got := harness.Last[protocol.RelayedAimSync](t, s.bob); got.CameraMode != 4 {
		t.Errorf("Bob got %+v", got)
	}
	for _, m := range []*protocol.AimSync{{}, {Front: at(1, 1, 0)}, {Front: aim.Front, CameraPos: geom.Vec3{X: 1e9}}} {
		s.rejects(s.ann, m, player.OutOfRange)
	}
	s.Expect(`[GetPlayerCameraMode, GetPlayerCameraFrontVector, GetPlayerCameraPos, GetPlayerCameraZoom, GetPlayerCameraAspectRatio,
		GetPlayerWeaponState].map(get => get(0))`, `[45,{"x":0,"y":1,"z":0},{"x":1,"y":2,"z":3},70,2,3]`)
}

func TestCameraTargetsMustBeAskedForAndInSight(t *testing.T) {
	s := newScene(t, combatScene)
	const targets = `["Object", "Vehicle", "Player", "Actor"].map(kind => globalThis["GetPlayerCameraTarget" + kind](0))`
	const none = "[65535,65535,65535,65535]"
	seen := &protocol.CameraTarget{Object: 1, Vehicle: 1, Player: 1}
	s.rejects(s.ann, seen, player.NotAllowed)
	s.Expect(targets, none)
	s.Expect(`EnablePlayerCameraTarget(0, true);`+targets, none)
	s.ann.Send(&protocol.CameraTarget{Object: 2, Vehicle: 2, Player: 2, Actor: 1})
	s.Expect(targets, none)
	s.ann.Send(seen)
	s.Expect(targets, "[1,1,1,0]")
	s.Expect(`EnablePlayerCameraTarget(0, false);`+targets, none)
}

func TestCameraSpectatorHasNoBody(t *testing.T) {
	s := newScene(t, "")
	sync := &protocol.SpectatorSync{Keys: 4, Pos: geom.Vec3{X: 15}}
	s.rejects(s.ann, sync, player.NotAllowed)
	s.Eval(`TogglePlayerSpectating(0, true); TogglePlayerSpectating(0, true)`)
	s.told(s.ann, &protocol.ToggleSpectating{On: true})
	s.rejects(s.ann, &protocol.OnFootSync{}, player.NotAllowed)
	s.ann.Send(sync)
	s.ann.Send(&protocol.SpectatorSync{Keys: 4, Pos: geom.Vec3{Z: 1e6}})
	s.ann.Send(&protocol.AimSync{Front: geom.Vec3{X: 1}})
	harness.Equal(t, s.bob.Frames())
	s.bob.StandAt(geom.Vec3{})
	s.heard("KeyStateChange(0,4,0) StateChange(0,9,1) StreamOut(0,1)")
	s.Expect(`[GetPlayerPos(0).x, PlayerSpectatePlayer(1, 0), PlayerSpectatePlayer(1, 1)]`, "[15,false,false]")

	s.Eval(`TogglePlayerSpectating(0, false)`)
	s.told(s.ann, &protocol.ToggleSpectating{})
	s.ann.Send(&protocol.Spawn{})
	s.heard("StateChange(0,8,9) Spawn(0)")
	s.rejects(s.ann, sync, player.NotAllowed)
}

func TestCameraFollowsAPlayerUntilTheyLeave(t *testing.T) {
	s := newScene(t, "")
	far := s.Spawn("Far", at(900, 0, 0))
	far.Send(&protocol.InteriorChanged{Interior: 3})
	s.forget()
	s.Expect(`SetPlayerVirtualWorld(2, 8); SetPlayerColor(2, 1); PlayerSpectatePlayer(0, 2, SPECTATE_MODE_SIDE) && GetPlayerVirtualWorld(0)`, "8")
	s.heard("StateChange(0,9,1) StreamIn(2,0)")
	added := harness.Last[protocol.WorldPlayerAdd](t, s.ann)
	s.told(s.ann, &protocol.SetPlayerColour{Player: 2, Colour: 1}, &protocol.ToggleSpectating{On: true}, &protocol.SetInterior{Interior: 3},
		&added, &protocol.SpectatePlayer{Player: 2, Mode: 3})

	// A sync from before the order does not lose the target.
	s.Net.Run(time.Second)
	s.ann.Send(&protocol.SpectatorSync{Pos: geom.Vec3{X: 10}})
	s.told(s.ann, &protocol.WorldPlayerRemove{Player: 1})

	s.Eval(`Kick(2)`)
	s.told(s.ann, &protocol.ToggleSpectating{}, &protocol.ServerQuit{Player: 2, Reason: 2})
}

func TestCameraFollowsAVehicleUntilItGoes(t *testing.T) {
	s := newScene(t, combatScene)
	s.Expect(`LinkVehicleToInterior(2, 4); PlayerSpectateVehicle(0, 2) && GetPlayerPos(0).x`, "900")
	added := harness.Last[protocol.WorldVehicleAdd](t, s.ann)
	if added.Vehicle != 2 || harness.Last[protocol.SetInterior](t, s.ann).Interior != 4 {
		t.Errorf("Ann was told of %+v", added)
	}
	harness.Equal(t, harness.Received[protocol.SpectateVehicle](s.ann), protocol.SpectateVehicle{Vehicle: 2, Mode: 1})
	s.ann.Forget()
	s.Eval(`DestroyVehicle(2)`)
	s.told(s.ann, &protocol.WorldVehicleRemove{Vehicle: 2})

	s.forget()
	s.Expect(`OnPlayerStateChange(() => DestroyVehicle(1)); PlayerSpectateVehicle(1, 1)`, "false")
	harness.Equal(t, harness.Received[protocol.SpectateVehicle](s.bob))
}

func TestCameraOrderFromAKeyHandlerOutlastsThatSync(t *testing.T) {
	s := newScene(t, `OnPlayerKeyStateChange(id => PlayerSpectatePlayer(id, 1))`)
	s.ann.Send(&protocol.OnFootSync{Keys: 2})
	s.heard("KeyStateChange(0,2,0) StateChange(0,9,1)")
	harness.Equal(t, s.bob.Frames())
}
