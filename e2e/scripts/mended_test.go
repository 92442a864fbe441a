package scripts

import (
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

// newPlayer has one spawned player, who has been sent nothing yet.
func newPlayer(t *testing.T, script string) (*harness.Harness, *harness.Bot) {
	h := harness.New(t, script)
	ann := h.Spawn("Ann", geom.Vec3{})
	ann.StandAt(geom.Vec3{})
	ann.Forget()
	return h, ann
}

func TestEmptyWeaponSlotsGiveNothing(t *testing.T) {
	h, ann := newPlayer(t, "")
	h.Expect(`[-1, 19, 21, 255, null].every((none) => GivePlayerWeapon(0, none, -1) && SetPlayerAmmo(0, none, null))`, "true")
	h.Expect(`GivePlayerWeapon(0, 24, Infinity); SetPlayerArmedWeapon(0, -1); SetSpawnInfo(0, 0, -1, 0, 0, 0, 0, 20, 1, null, null, 31, 5)`, "true")
	harness.Equal(t, harness.Received[protocol.GivePlayerWeapon](ann), protocol.GivePlayerWeapon{Weapon: 24, Ammo: 99999})
	harness.Equal(t, harness.Received[protocol.SetWeaponAmmo](ann))
	harness.Equal(t, harness.Received[protocol.SetArmedWeapon](ann), protocol.SetArmedWeapon{})
	harness.Equal(t, harness.Received[protocol.SetSpawnInfo](ann),
		protocol.SetSpawnInfo{SpawnInfo: protocol.SpawnInfo{Weapons: [3]int32{-1, -1, 31}, Ammo: [3]int32{1, 0, 5}}})
	h.ExpectThrow(`GivePlayerWeapon(0, 47, 1)`, "weaponid", "0 to 46")
	h.ExpectThrow(`GivePlayerWeapon(0, undefined, 1)`, "weaponid")
}

func TestALoopMayRunOverAllSkins(t *testing.T) {
	h, _ := newPlayer(t, `for (let skin = 0; skin <= 311; skin++) AddPlayerClass(skin, 0, 0, 0, 0)`)
	h.Expect(`[74, -1].map((skin) => SetPlayerSkin(0, skin) && GetPlayerSkin(0))`, "[74,0]")
	h.ExpectThrow(`SetPlayerSkin(0, 312)`, "skinid")
}

func TestALabelWithNothingToDrawGetsASpace(t *testing.T) {
	h, ann := newPlayer(t, "")
	h.Expect(`const id = Create3DTextLabel("", -1, 0, 0, 0, 9, 0); Update3DTextLabelText(id, -1, "{FF0000}");
		Update3DTextLabelText(id, -1, "{FF0000}a"); CreatePlayer3DTextLabel(0, null, -1, 0, 0, 0, 9)`, "0")
	var texts []string
	for _, m := range harness.Received[protocol.Create3DTextLabel](ann) {
		texts = append(texts, m.Text)
	}
	harness.Equal(t, texts, " ", "{FF0000} ", "{FF0000}a", " ")
}

func TestAnimationLibraries(t *testing.T) {
	h, ann := newPlayer(t, "CreateActor(0, 500, 0, 0, 0)")
	h.Expect(`["SnM", "BLOWJOBZ", "", "NOSUCH"].map((library) => ApplyAnimation(0, library, "null", 0, 0, 0, 0, 0, 0, -1))`, "[true,true,false,false]")
	var libraries []string
	for _, m := range harness.Received[protocol.ApplyAnimation](ann) {
		libraries = append(libraries, m.Library)
	}
	harness.Equal(t, libraries, "SnM", "BLOWJOBZ")
	h.ExpectLogged(1, "ApplyAnimation: the game has no animation library")
	h.Expect(`ApplyActorAnimation(0, "NOSUCH", "x", 4, 0, 0, 0, 0, 0)`, "false")
	h.ExpectLogged(1, `ApplyActorAnimation: the game has no animation library "NOSUCH"`)
}

func TestValuesThatWouldHarmAClientAreMended(t *testing.T) {
	h, ann := newPlayer(t, "")
	h.Expect(`SetPlayerMapIcon(0, 1, 0, 0, 0, 56, 0); SendDeathMessage(INVALID_PLAYER_ID, 0, 55); SendDeathMessage(INVALID_PLAYER_ID, 0, -1);
		SetPlayerFacingAngle(0, -90); SetWorldTime(-1); GameTextForPlayer(0, "Wasted ", 1, 3); GameTextForPlayer(0, " ", 1, 3);
		const t = TextDrawCreate(1, 1, "a"); TextDrawFont(t, 17); TextDrawShowForAll(t);
		GangZoneShowForPlayer(0, GangZoneCreate(30, -20, -10, 40), 0);
		SetPlayerObjectMaterialText(0, CreatePlayerObject(0, -1, 0, 0, 0, 0, 0, 0), "x", 0, 256, "Arial", 300)`, "true")
	harness.Equal(t, harness.Received[protocol.SetMapIcon](ann), protocol.SetMapIcon{Icon: 1})
	if font := harness.Received[protocol.ShowTextDraw](ann)[0].Font; font != 0 {
		t.Errorf("font 17 was sent as %d", font)
	}
	h.ExpectLogged(1, "icon 56 crashes")
	unknown := protocol.DeathMessage{Killer: protocol.None, Reason: 255}
	harness.Equal(t, harness.Received[protocol.DeathMessage](ann), unknown, unknown)
	harness.Equal(t, harness.Received[protocol.SetPlayerFacingAngle](ann), protocol.SetPlayerFacingAngle{Angle: 270})
	harness.Equal(t, harness.Received[protocol.SetWorldTime](ann), protocol.SetWorldTime{Hour: 23})
	harness.Equal(t, harness.Received[protocol.GameText](ann),
		protocol.GameText{Style: 3, TimeMs: 1, Text: "Wasted"}, protocol.GameText{Style: 3, TimeMs: 1, Text: " "})
	harness.Equal(t, harness.Received[protocol.ShowGangZone](ann), protocol.ShowGangZone{Min: geom.Vec2{X: -10, Y: -20}, Max: geom.Vec2{X: 30, Y: 40}})
	if m := harness.Received[protocol.SetObjectMaterial](ann)[0]; m.Size != 140 || m.FontSize != 255 {
		t.Errorf("got %+v", m)
	}
	h.Expect(`[GetPlayerObjectModel(0, 1), GetActorFacingAngle(CreateActor(0, 0, 0, 0, 400))]`, "[18631,40]")
}

func TestGettersReturnWhatWasSet(t *testing.T) {
	h, ann := newPlayer(t, "")
	h.Expect(`SetPlayerWantedLevel(0, 300); SetPlayerTeam(0, 300); [GetPlayerWantedLevel(0), GetPlayerTeam(0)]`, "[300,300]")
	harness.Equal(t, harness.Received[protocol.SetPlayerTeam](ann), protocol.SetPlayerTeam{Team: 44})
	h.Expect(`SetSpawnInfo(0, 3, 0, 0, 0, 0, 0); GetPlayerTeam(0)`, "3")
	h.Expect(`SetPlayerTime(0, 1, 2); SetWorldTime(6); GetPlayerTime(0)`, `{"hour":6,"minute":0}`)
	h.Expect(`[GetConsoleVarAsBool("query"), GetConsoleVarAsInt("announce")]`, "[true,0]")
}
