package vehicles

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

func TestASpectatorGoesWithTheTarget(t *testing.T) {
	for name, c := range map[string]struct {
		watch string
		move  func(scene)
	}{
		"player": {"PlayerSpectatePlayer(0, 1)", func(s scene) {
			s.Eval("SetPlayerVirtualWorld(1, 9)")
			s.bob.Send(&protocol.InteriorChanged{Interior: 5})
			s.bob.StandAt(at(900))
		}},
		"vehicle": {"PlayerSpectateVehicle(0, 1)", func(s scene) {
			s.Eval("SetVehicleVirtualWorld(1, 9); LinkVehicleToInterior(1, 5); SetVehiclePos(1, 900, 0, 0)")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, sultan)
			s.Expect(c.watch, "true")
			s.forget()
			c.move(s)
			s.ann.Send(&protocol.SpectatorSync{})
			s.Expect("[GetPlayerVirtualWorld(0), GetPlayerPos(0).x, IsPlayerStreamedIn(1, 0) || IsVehicleStreamedIn(1, 0)]", "[9,900,true]")
			s.ann.Send(&protocol.SpectatorSync{Pos: at(895)})
			s.Expect("GetPlayerPos(0).x", "895")
			harness.Equal(t, harness.Received[protocol.SetInterior](s.ann), protocol.SetInterior{Interior: 5})

			// A world that the script sets is kept.
			s.Eval("SetPlayerVirtualWorld(0, 2)")
			s.ann.Send(&protocol.SpectatorSync{})
			s.Expect("GetPlayerVirtualWorld(0)", "2")
		})
	}
}

func TestASpectatorFindsARespawnedTarget(t *testing.T) {
	s := newScene(t, sultan)
	s.Eval("PlayerSpectatePlayer(0, 1, 3); PlayerSpectateVehicle(2, 1, 2)")
	s.Eval("SetVehicleToRespawn(1)")
	s.bob.Send(&protocol.Death{Reason: 255, Killer: protocol.None})
	s.bob.Send(&protocol.Spawn{})
	s.bob.StandAt(at(2))
	s.forget()
	s.ann.Send(&protocol.SpectatorSync{})
	s.cat.Send(&protocol.SpectatorSync{})
	harness.Equal(t, harness.Received[protocol.SpectatePlayer](s.ann), protocol.SpectatePlayer{Player: 1, Mode: 3})
	harness.Equal(t, harness.Received[protocol.SpectateVehicle](s.cat), protocol.SpectateVehicle{Vehicle: 1, Mode: 2})
}

func TestASpectatorOutlastsTheVehicleAndIgnoresItsSuccessor(t *testing.T) {
	s := newScene(t, sultan)
	s.Eval("PlayerSpectateVehicle(0, 1)")
	s.forget()
	s.Eval("DestroyVehicle(1); make(411)")
	s.ann.Send(&protocol.SpectatorSync{Pos: at(50)})
	s.Expect("[GetPlayerState(0) === PLAYER_STATE_SPECTATING, GetPlayerPos(0).x, IsVehicleStreamedIn(1, 0)]", "[true,50,true]")
	harness.Equal(t, harness.Received[protocol.ToggleSpectating](s.ann))
	harness.Equal(t, harness.Received[protocol.SpectateVehicle](s.ann))
}

func TestAScriptTakesTheCameraFromTheTarget(t *testing.T) {
	for _, call := range []string{
		"SetPlayerCameraPos(0, 900, 0, 0)", "InterpolateCameraPos(0, 900, 0, 0, 900, 9, 0, 1000)", "AttachCameraToObject(0, CreateObject(980, 900, 0, 0, 0, 0, 0))",
	} {
		s := newScene(t)
		s.Eval("PlayerSpectatePlayer(0, 1); " + call + "; SetPlayerVirtualWorld(1, 9)")
		s.ann.Send(&protocol.SpectatorSync{Pos: at(900)})
		s.Expect("[GetPlayerVirtualWorld(0), GetPlayerPos(0).x]", "[0,900]")
	}
}

func TestANewSpectatorsCameraIsSetAgainOnce(t *testing.T) {
	s := newScene(t)
	s.Eval(`SetPlayerCameraLookAt(0, 7, 0, 0);
		for (const p of [0, 1, 2]) { TogglePlayerSpectating(p, true); SetPlayerCameraPos(p, 8, 0, 0); SetPlayerCameraPos(p, 9, 0, 0); }
		SetCameraBehindPlayer(1); PlayerSpectateVehicle(2, make(411))`)
	s.forget()
	for _, b := range []*harness.Bot{s.ann, s.ann, s.bob, s.cat} {
		b.Send(&protocol.SpectatorSync{})
	}
	harness.Equal(t, harness.Received[protocol.SetCameraPos](s.ann), protocol.SetCameraPos{Pos: at(9)})
	harness.Equal(t, harness.Received[protocol.SetCameraLookAt](s.ann))
	harness.Equal(t, harness.Received[protocol.SetCameraPos](s.bob))
	harness.Equal(t, harness.Received[protocol.SetCameraPos](s.cat))
}

func TestACameraThatWasNeverReportedHasNoZoom(t *testing.T) {
	newScene(t).Expect("[GetPlayerCameraZoom(0), GetPlayerCameraAspectRatio(0)]", "[0,0]")
}
