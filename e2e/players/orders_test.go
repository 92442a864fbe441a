package players

import (
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestPlayerOrdersReachTheirAudience(t *testing.T) {
	s := newScene(t, `CreateObject(1337, 0, 0, 0, 0, 0, 0)`)
	far := s.Spawn("Far", at(900, 0, 0))
	s.Eval(`CreatePlayerObject(0, 1337, 0, 0, 0, 0, 0, 0)`)
	s.forget()
	far.Forget()
	const onlyThePlayer, viewers, everyone = 1, 2, 3
	here, there := at(1, 2, 3), at(4, 5, 6)
	walk := protocol.Anim{Library: "ped", Name: "WALK_old", Delta: 4.5, Loop: true, LockY: true, TimeMs: 70}
	for _, c := range []struct {
		code  string
		reach int
		want  protocol.Message
	}{
		{`SetPlayerPos(0, 1, 2, 3)`, onlyThePlayer, &protocol.SetPlayerPos{Pos: here}},
		{`SetPlayerPosFindZ(0, 1, 2, 3)`, onlyThePlayer, &protocol.SetPlayerPosFindZ{Pos: here}},
		{`SetPlayerFacingAngle(0, 33)`, onlyThePlayer, &protocol.SetPlayerFacingAngle{Angle: 33}},
		{`SetPlayerVelocity(0, 1, 2, 3)`, onlyThePlayer, &protocol.SetPlayerVelocity{Velocity: here}},
		{`TogglePlayerControllable(0, 1)`, onlyThePlayer, &protocol.TogglePlayerControllable{On: true}},
		{`SetPlayerWorldBounds(0, 4, 3, 2, 1)`, onlyThePlayer, &protocol.SetWorldBounds{MaxX: 4, MinX: 3, MaxY: 2, MinY: 1}},
		{`SetPlayerInterior(0, 261)`, onlyThePlayer, &protocol.SetInterior{Interior: 5}},
		{`SetPlayerHealth(0, 55.5)`, onlyThePlayer, &protocol.SetPlayerHealth{Health: 55.5}},
		{`SetPlayerArmour(0, 12)`, onlyThePlayer, &protocol.SetPlayerArmour{Armour: 12}},
		{`ResetPlayerMoney(0)`, onlyThePlayer, &protocol.ResetPlayerMoney{}},
		{`GivePlayerMoney(0, -70)`, onlyThePlayer, &protocol.GivePlayerMoney{Amount: -70}},
		{`SetPlayerWantedLevel(0, 5)`, onlyThePlayer, &protocol.SetWantedLevel{Level: 5}},
		{`SetPlayerDrunkLevel(0, 2500)`, onlyThePlayer, &protocol.SetPlayerDrunkLevel{Level: 2500}},
		{`SetPlayerTeam(0, 9)`, viewers, &protocol.SetPlayerTeam{Team: 9}},
		{`SetPlayerSkin(0, 311)`, viewers, &protocol.SetPlayerSkin{Skin: 311}},
		{`SetPlayerFightingStyle(0, FIGHT_STYLE_ELBOW)`, viewers, &protocol.SetFightingStyle{Style: 16}},
		{`SetPlayerSkillLevel(0, WEAPONSKILL_M4, 5000)`, viewers, &protocol.SetPlayerSkillLevel{Skill: 9, Level: 999}},
		{`SetPlayerColour(0, 0xAABBCCDD)`, everyone, &protocol.SetPlayerColour{Colour: 0xAABBCCDD}},
		{`SetPlayerMarkerForPlayer(0, 1, -256)`, onlyThePlayer, &protocol.SetPlayerColour{Player: 1, Colour: 0xFFFFFF00}},
		{`ShowPlayerNameTagForPlayer(0, 1, true)`, onlyThePlayer, &protocol.ShowNameTag{Player: 1, Show: true}},
		{`GivePlayerWeapon(0, WEAPON_SNIPER, 17)`, onlyThePlayer, &protocol.GivePlayerWeapon{Weapon: 34, Ammo: 17}},
		{`SetPlayerAmmo(0, WEAPON_MINIGUN, 99999)`, onlyThePlayer, &protocol.SetWeaponAmmo{Weapon: 38, Ammo: 65535}},
		{`SetPlayerArmedWeapon(0, WEAPON_PARACHUTE)`, onlyThePlayer, &protocol.SetArmedWeapon{Weapon: 46}},
		{`ResetPlayerWeapons(0)`, onlyThePlayer, &protocol.ResetPlayerWeapons{}},
		{`ApplyAnimation(0, "ped", "WALK_old", 4.5, 1, 0, 1, 0, 70)`, onlyThePlayer, &protocol.ApplyAnimation{Anim: walk}},
		{`ApplyAnimation(0, "ped", "WALK_old", 4.5, 1, 0, 1, 0, 70, true)`, viewers, &protocol.ApplyAnimation{Anim: walk}},
		{`ClearAnimations(0)`, onlyThePlayer, &protocol.ClearAnimations{}},
		{`ClearAnimations(0, SYNC_ALL)`, viewers, &protocol.ClearAnimations{}},
		{`SetPlayerSpecialAction(0, SPECIAL_ACTION_CARRY)`, onlyThePlayer, &protocol.SetSpecialAction{Action: 25}},
		{`PlayerPlaySound(0, 1057)`, onlyThePlayer, &protocol.PlaySound{Sound: 1057}},
		{`PlayerPlaySound(0, 1057, 1, 2, 3)`, onlyThePlayer, &protocol.PlaySound{Sound: 1057, Pos: here}},
		{`PlayAudioStreamForPlayer(0, "u")`, onlyThePlayer, &protocol.PlayAudioStream{URL: "u", Radius: 50}},
		{`PlayAudioStreamForPlayer(0, "u", 1, 2, 3, 9, 1)`, onlyThePlayer, &protocol.PlayAudioStream{URL: "u", Pos: here, Radius: 9, UsePos: true}},
		{`StopAudioStreamForPlayer(0)`, onlyThePlayer, &protocol.StopAudioStream{}},
		{`PlayCrimeReportForPlayer(0, 1, 16)`, onlyThePlayer, &protocol.PlayCrimeReport{Suspect: 1, Crime: 16, Pos: geom.Vec3{X: 20}}},
		{`CreateExplosionForPlayer(0, 1, 2, 3, 7, 8)`, onlyThePlayer, &protocol.CreateExplosion{Pos: here, Type: 7, Radius: 8}},
		{`SetPlayerTime(0, 23, 59)`, onlyThePlayer, &protocol.SetPlayerTime{Hour: 23, Minute: 59}},
		{`SetPlayerWeather(0, -66)`, onlyThePlayer, &protocol.SetWeather{Weather: 190}},
		{`TogglePlayerClock(0, true)`, onlyThePlayer, &protocol.ToggleClock{On: true}},
		{`EnableStuntBonusForPlayer(0, true)`, onlyThePlayer, &protocol.EnableStuntBonus{On: true}},
		{`SetPlayerShopName(0, "FDPIZA")`, onlyThePlayer, &protocol.SetShopName{Name: "FDPIZA"}},
		{`SetPlayerCameraPos(0, 1, 2, 3)`, onlyThePlayer, &protocol.SetCameraPos{Pos: here}},
		{`SetPlayerCameraLookAt(0, 1, 2, 3)`, onlyThePlayer, &protocol.SetCameraLookAt{Pos: here, Cut: 2}},
		{`SetCameraBehindPlayer(0)`, onlyThePlayer, &protocol.SetCameraBehindPlayer{}},
		{`InterpolateCameraPos(0, 1, 2, 3, 4, 5, 6, 70, CAMERA_MOVE)`, onlyThePlayer, &protocol.InterpolateCamera{IsPosition: true, From: here, To: there, TimeMs: 70, Cut: 1}},
		{`InterpolateCameraLookAt(0, 1, 2, 3, 4, 5, 6, 70)`, onlyThePlayer, &protocol.InterpolateCamera{From: here, To: there, TimeMs: 70, Cut: 2}},
		{`AttachCameraToObject(0, 1)`, onlyThePlayer, &protocol.AttachCameraToObject{Object: 1}},
		{`AttachCameraToPlayerObject(0, 2)`, onlyThePlayer, &protocol.AttachCameraToObject{Object: 2}},
		{`EnablePlayerCameraTarget(0, true)`, onlyThePlayer, &protocol.EnableCameraTarget{On: true}},
		{`ForceClassSelection(0)`, onlyThePlayer, &protocol.ForceClassSelection{}},
	} {
		s.Expect(strings.Replace(c.code, "(0", "(77", 1), "false")
		s.Expect(c.code, "true")
		for i, b := range []*harness.Bot{s.ann, s.bob, far} {
			if i < c.reach {
				s.told(b, c.want)
			} else {
				s.told(b)
			}
		}
	}
	s.Expect(`[GetPlayerMoney, GetPlayerWantedLevel, GetPlayerDrunkLevel, GetPlayerTeam, GetPlayerSkin, GetPlayerFightingStyle,
		GetPlayerColor, GetPlayerTime, IsPlayerNPC].map(get => get(0))`, `[-70,5,2500,9,311,16,2864434397,{"hour":23,"minute":59},false]`)
	s.Expect(`[GetPlayerTime(1), GetPlayerPoolSize(), GetPlayerMoney(77)]`, `[{"hour":12,"minute":0},2,null]`)
	// These change only when the client reports them.
	s.Expect(`[GetPlayerPos(0).x, GetPlayerHealth(0), GetPlayerInterior(0)]`, `[10,100,0]`)
}

func TestPlayerOrdersThatWouldHarmAClientAreNotSent(t *testing.T) {
	s := newScene(t, "")
	s.ExpectThrow(`SetPlayerSkin(0, 312)`, "SetPlayerSkin", "skinid")
	s.ExpectThrow(`GivePlayerWeapon(0, 47, 1)`, "GivePlayerWeapon", "weaponid")
	s.Expect(`ApplyAnimation(0, "NONE", "x", 4, 0, 0, 0, 0, 0)`, "false")
	s.ExpectThrow(`PlayAudioStreamForPlayer(0, "u".repeat(256))`, "url", "255")
	s.ExpectThrow(`SetPlayerShopName(0, "s".repeat(32))`, "shopName", "31")
	s.Expect(`[SetPlayerSkillLevel(0, 11, 1), SetPlayerFightingStyle(0, 8), SetPlayerSpecialAction(0, 9), AttachCameraToObject(0, 1)]`,
		`[false,false,false,false]`)
	s.told(s.ann)
}

func TestPlayerAppearanceReachesLateViewersOfEachVersion(t *testing.T) {
	s := newScene(t, "")
	dl := s.join("Late", true)
	s.Eval(`SetPlayerTeam(0, 2); SetPlayerSkin(0, 101); SetPlayerFightingStyle(0, 6); SetPlayerSkillLevel(0, 1, 40);
		SetPlayerMarkerForPlayer(2, 0, 0x112233FF)`)
	s.Do(dl.Spawn(0))
	dl.StandAt(at(-185, 0, 0))
	harness.Equal(t, harness.Received[protocol.WorldPlayerAdd](dl), protocol.WorldPlayerAdd{
		Team: 2, Skin: 101, Pos: geom.Vec3{X: 10}, Colour: 0x112233FF, FightStyle: 6,
		Skills: [11]uint16{999, 40, 999, 999, 999, 999, 999, 999, 999, 999, 999},
	})
	s.Eval(`SetPlayerSkin(0, 102)`)
	for _, b := range []*harness.Bot{s.bob, dl} {
		if got := harness.Last[protocol.SetPlayerSkin](t, b); got != (protocol.SetPlayerSkin{Skin: 102}) {
			t.Errorf("player %d got %+v", b.ID(), got)
		}
	}
}

func TestPlayerInASeatIsPutBackAfterANewSkin(t *testing.T) {
	s := newScene(t, `CreateVehicle(411, 12, 0, 0, 0, 3, 4, -1)`)
	s.Eval(`PutPlayerInVehicle(0, 1, 1)`)
	s.forget()
	s.Eval(`SetPlayerSkin(0, 5); PlayCrimeReportForPlayer(0, 0, 3)`)
	s.told(s.ann, &protocol.ClearAnimations{}, &protocol.SetPlayerSkin{Skin: 5}, &protocol.PutPlayerInVehicle{Vehicle: 1, Seat: 1},
		&protocol.PlayCrimeReport{InVehicle: true, Model: 411, Colour: 3, Crime: 3, Pos: geom.Vec3{X: 12}})
	s.Eval(`SetPlayerPos(0, 0, 0, 0); SetPlayerSkin(0, 6)`)
	s.told(s.ann, &protocol.SetPlayerPos{}, &protocol.SetPlayerSkin{Skin: 6})
}

func TestPlayerAnimationIsRepeatedWhileItsLibraryLoads(t *testing.T) {
	s := newScene(t, `globalThis.play = (library, name, sync) => ApplyAnimation(0, library, name, 4, 0, 0, 0, 0, 0, sync)`)
	for _, c := range []struct{ code, ann, bob string }{
		{`play("BAR", "a")`, "aa", ""},
		{`play("bar", "a", SYNC_ALL)`, "a", "aa"},
		{`play("BOX", "a"); play("BOX", "b")`, "abb", ""},
		{`play("BMX", "a", SYNC_OTHER); play("PED", "b")`, "b", "a"},
		{`play("BUS", "a"); ClearAnimations(0)`, "a", ""},
		{`play("CAR", "a", SYNC_OTHER); Kick(0)`, "", "a"},
	} {
		s.forget()
		s.Eval(c.code)
		s.Net.Run(time.Second)
		var got [2]string
		for i, b := range []*harness.Bot{s.ann, s.bob} {
			for _, m := range harness.Received[protocol.ApplyAnimation](b) {
				got[i] += m.Name
			}
		}
		if got != [2]string{c.ann, c.bob} {
			t.Errorf("%s: Ann and Bob got %q", c.code, got)
		}
	}
}

func TestPlayerJetpackIsSilencedByTheNextAction(t *testing.T) {
	s := newScene(t, "")
	s.ann.Send(onFoot(func(m *protocol.OnFootSync) { m.SpecialAction = 2 }))
	s.Eval(`SetPlayerSpecialAction(0, SPECIAL_ACTION_NONE)`)
	s.told(s.ann, &protocol.ClearAnimations{}, &protocol.SetSpecialAction{})
}

func TestPlayerStartsWithTheTimeAndWeatherSetOnConnect(t *testing.T) {
	h := harness.New(t, `OnPlayerConnect(id => {
		if (id === 0) { SetPlayerTime(id, 3, 30); SetPlayerWeather(id, 19); EnableStuntBonusForPlayer(id, false); }
	})`)
	ann, time := h.Join("Ann"), protocol.SetPlayerTime{Hour: 3, Minute: 30}
	harness.Equal(t, harness.Received[protocol.SetPlayerTime](ann), time, time)
	if game := harness.Last[protocol.InitGame](t, ann); game.Hour != 3 || game.Weather != 19 || game.StuntBonus {
		t.Errorf("Ann got %+v", game)
	}
	if game := harness.Last[protocol.InitGame](t, h.Join("Bob")); game.Hour != 12 || game.Weather != 10 || !game.StuntBonus {
		t.Errorf("Bob got %+v", game)
	}
}

func TestEachPlayerHasACodepage(t *testing.T) {
	s := newScene(t, "")
	s.ExpectThrow(`SetPlayerCodepage(0, "klingon")`, "SetPlayerCodepage", "klingon")
	s.Expect(`SetPlayerCodepage(0, "cp1251"); SendClientMessageToAll(-1, "Да"); [0, 1].map(GetPlayerCodepage)`, `["windows-1251","windows-1252"]`)
	harness.Equal(t, s.ann.Lines(), "Äà") // the bytes C4 E0, as these western bots read them
	harness.Equal(t, s.bob.Lines(), "??")
}

func TestPlayerScoreboardShowsScoresAndTakesClicks(t *testing.T) {
	s := newScene(t, "")
	s.Expect(`SetPlayerScore(1, -4); GetPlayerScore(1)`, "-4")
	s.ann.Send(&protocol.RequestScores{})
	if scores := harness.Last[protocol.ScoresAndPings](t, s.ann).Scores; len(scores) != 2 || scores[1].Score != -4 {
		t.Errorf("got %+v", scores)
	}
	s.rejects(s.ann, &protocol.RequestScores{}, player.TooOften)
	s.ann.Send(&protocol.ClickPlayer{Player: 1})
	s.heard("ClickPlayer(0,1,0)")
	s.rejects(s.ann, &protocol.ClickPlayer{Player: 2}, player.NoSuchEntity)
	s.ann.Send(&protocol.ClickPlayer{Source: 1})
	s.heard("ClickPlayer(0,0,0)")
}
