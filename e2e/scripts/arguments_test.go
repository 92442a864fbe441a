package scripts

import (
	"math"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func TestNumbersAndBooleansMixAsInPawn(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Spawn("Ann", geom.Vec3{})
	ann.Forget()
	h.Expect(`const t = TextDrawCreate(1, 1, "a"); TextDrawSetOutline(t, true); TextDrawSetShadow(t, false);
		TextDrawSetSelectable(t, 6 & 4); TextDrawFont(t, true); TextDrawShowForPlayer(0, t)`, "true")
	shown := harness.Received[protocol.ShowTextDraw](ann)[0]
	if shown.Outline != 1 || shown.Shadow != 0 || !shown.Selectable || shown.Font != 1 {
		t.Errorf("got %+v", shown)
	}
	h.Expect(`GivePlayerMoney(0, 7 / 2); GivePlayerMoney(0, -7 / 2); GetPlayerMoney(0)`, "0")
	harness.Equal(t, harness.Received[protocol.GivePlayerMoney](ann), protocol.GivePlayerMoney{Amount: 3}, protocol.GivePlayerMoney{Amount: -3})

	for code, want := range map[string]string{
		`Kick(false)`:                                  "playerid must be an integer",
		`SendDeathMessage(true, 0, 0)`:                 "killer must be an integer",
		`CreateDynamicCircle(0, 0, 1, -1, -1, false)`:  "playerid must be an integer",
		`HandleRPC(200, () => {}, { priority: true })`: "priority must be an integer",
		`HandleRPC(200, () => {}, { max_size: 1.5 })`:  "max_size must be an integer",
		`GivePlayerMoney(0, 1 / 0)`:                    "money must be from",
		`GivePlayerMoney(0, 0 / 0)`:                    "money must be an integer",
		`GivePlayerMoney(0, "5")`:                      "money must be an integer",
		`TogglePlayerClock(0, NaN)`:                    "must be true or false",
		`SetPlayerHealth(0, true)`:                     "health must be a number",
		`SetPlayerHealth(0, NaN)`:                      "health must be a number",
		`SetPlayerPos(0, Infinity, 0, 0)`:              "x must be a finite number",
	} {
		h.ExpectThrow(code, want)
	}
}

func TestInfinityIsTheLargestHealthOrDistance(t *testing.T) {
	const most = math.MaxFloat32
	h := harness.New(t, "")
	ann := h.Spawn("Ann", geom.Vec3{})
	ann.Forget()
	h.Expect(`[SetPlayerHealth(0, Infinity), SetPlayerArmour(0, Infinity), SetPlayerWorldBounds(0, Infinity, -Infinity, 1, 0),
		IsPlayerInRangeOfPoint(0, Infinity, 3000, 0, 0), GetNearestPlayer(3000, 0, 0, Infinity), GetPlayersInRange(3000, 0, 0, Infinity)]`,
		"[true,true,true,true,0,[0]]")
	harness.Equal(t, harness.Received[protocol.SetPlayerHealth](ann), protocol.SetPlayerHealth{Health: most})
	harness.Equal(t, harness.Received[protocol.SetPlayerArmour](ann), protocol.SetPlayerArmour{Armour: most})
	harness.Equal(t, harness.Received[protocol.SetWorldBounds](ann), protocol.SetWorldBounds{MaxX: most, MinX: -most, MaxY: 1})
}

func TestOutputArgumentsGetAdviceInTheError(t *testing.T) {
	for code, want := range map[string]string{
		`let x, y, z; GetPlayerPos(0, x, y, z)`:          "got 4; results are returned, so write: const { x, y, z } = GetPlayerPos(playerid)",
		`let hp = 0; GetPlayerHealth(0, hp)`:             "at most 1 argument, got 2; results are returned, so write: const value = GetPlayerHealth(playerid)",
		`let name = []; GetPlayerName(0, name, 24)`:      "const value = GetPlayerName(playerid)",
		`let w, a; GetPlayerWeaponData(0, 2, w, a)`:      "const { weapon, ammo } = GetPlayerWeaponData(playerid, slot)",
		`let s; GetServerVarAsString("bind", s, 9)`:      "const value = GetServerVarAsString(cvar)",
		`let s; SHA256_PassHash("a", "b", s, 65)`:        "const value = SHA256_PassHash(password, salt)",
		`let s; gpci(0, s, 41)`:                          "const value = gpci(playerid)",
		`let s; NetStats_GetIpPort(0, s, 22)`:            "const value = NetStats_GetIpPort(playerid)",
		`GetPlayerPos(0, x, y, z)`:                       "x is not defined; results are returned, so write: const { x, y, z } = GetPlayerPos(playerid)",
		`if (GetVehicleZAngle(1, angle)) {}`:             "angle is not defined; results are returned",
		`let name; GetPlayerName(0, name, sizeof(name))`: "sizeof is not defined; results are returned",
		`GetVehiclePos(GetPlayerVehicleID(0), x, y, z)`:  "x is not defined; results are returned, so write: const { x, y, z } = GetVehiclePos(vehicleid)",
		`GetPlayerPos(id)`:                               "id is not defined",
		`console.log(GetPlayerPos(0), x)`:                "x is not defined",
	} {
		_, err := harness.Try(t, code)
		const advice = "results are returned"
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), advice) == strings.HasSuffix(want, "defined") {
			t.Errorf("%s: got %v, want %s", code, err, want)
		}
	}
}

func TestCallbacksMayGetExtraArguments(t *testing.T) {
	h := harness.New(t, "")
	h.Spawn("Ann", geom.Vec3{})
	h.Expect(`const each = (list, fn) => [fn(list[0], 0, list)];
		[GetPlayers().map(GetPlayerName), Array.from(GetPlayers(), GetPlayerName), each([0], GetPlayerName), ["Bob"].filter(IsValidNickName)].join()`,
		`"Ann,Ann,Ann,Bob"`)
	h.Expect(`new Map([[1, 0]]).forEach(ResetPlayerMoney); new Set([0]).forEach(ResetPlayerMoney); SetPlayerScore(0, 1, undefined)`, "true")
	h.ExpectLogged(0, "ignored")
	h.Expect(`SetPlayerPos(0, 1, 2, 3, 90)`, "true")
	h.ExpectLogged(1, "SetPlayerPos: takes at most 4 arguments, got 5; the rest are ignored")
	h.Expect(`GetPlayers().forEach(Kick); 1`, "1")
	h.Expect(`GetPlayers()`, "[]")
	h.ExpectLogged(1, "ignored")
}
