package players

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestAGettersNullCanBePassedOnAsAnID(t *testing.T) {
	h := harness.New(t, "")
	h.Spawn("Ann", geom.Vec3{})
	h.Expect(`[GetVehicleModel(GetPlayerVehicleID(INVALID_PLAYER_ID)), IsPlayerConnected(GetNearestPlayer(99, 0, 0, 1)),
		GetPlayerName(null), PlayerTextDrawShow(0, null), DestroyDynamicObject(null)]`, "[null,false,null,false,false]")
	h.ExpectThrow(`GetPlayerName(undefined)`, "GetPlayerName", "playerid")
	h.ExpectThrow(`SetPlayerScore(0, null)`, "SetPlayerScore", "score")
}

func TestValuesThatSAMPToleratesDoNotThrow(t *testing.T) {
	h := harness.New(t, `CreateVehicle(411, 0, 0, 0, 0, 0, 0, -1)`)
	ann := h.Spawn("Ann", geom.Vec3{})
	ann.Forget()
	h.Expect(`ShowPlayerDialog(0, 1, 0, "a", "b", "c", ""); ShowPlayerDialog(0, -1, -1, "", "", "", ""); GetPlayerDialogID(0)`, "-1")
	h.ExpectThrow(`ShowPlayerDialog(0, 1, -1, "", "", "", "")`, "ShowPlayerDialog", "style")

	h.Expect(`SetPlayerMapIcon(0, 100, 0, 0, 0, 52, 0)`, "false")
	harness.Equal(t, harness.Received[protocol.SetMapIcon](ann))

	// A car and its driver must end up in the same interior.
	h.Eval(`SetPlayerInterior(0, 300); LinkVehicleToInterior(1, 300)`)
	harness.Equal(t, harness.Received[protocol.SetInterior](ann), protocol.SetInterior{Interior: 44})
	harness.Equal(t, harness.Received[protocol.LinkVehicleToInterior](ann), protocol.LinkVehicleToInterior{Vehicle: 1, Interior: 44})
}

func TestCitySelectionIsPlayedWithASpectatorsKeys(t *testing.T) {
	h := harness.New(t, `
		OnPlayerConnect((playerid) => TogglePlayerSpectating(playerid, 1));
		OnPlayerUpdate((playerid) => {
			if (GetPlayerKeys(playerid).keys & KEY_FIRE) TogglePlayerSpectating(playerid, 0);
			return 1;
		});`)
	h.LivelyBots = true
	ann := h.Join("Ann")
	h.Do(ann.SetKeys(4))
	h.Net.Run(2 * time.Second)
	h.Expect(`GetPlayerState(0) === PLAYER_STATE_ONFOOT`, "true")
}

func TestALoginMaySpawnBeforeItEndsSpectating(t *testing.T) {
	h := harness.New(t, `
		globalThis.spawns = 0;
		OnPlayerConnect((playerid) => TogglePlayerSpectating(playerid, 1));
		OnPlayerSpawn(() => { spawns++ });`)
	h.LivelyBots = true
	ann := h.Join("Ann")
	ann.Forget()
	h.Eval(`SpawnPlayer(0); TogglePlayerSpectating(0, 0)`)
	h.Net.Run(2 * time.Second)
	harness.Equal(t, harness.Received[protocol.ToggleSpectating](ann), protocol.ToggleSpectating{On: false})
	h.Expect(`[spawns, GetPlayerState(0) === PLAYER_STATE_ONFOOT]`, "[1,true]")
}
