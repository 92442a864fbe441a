package players

import (
	"fmt"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestClassSelectionLeadsToASpawn(t *testing.T) {
	s := newScene(t, `AddPlayerClass(1, 0, 0, 0, 0); AddPlayerClassEx(4, 50, 7, 8, 9, 180, 24, 10, -1, -1, 46, 1);
		OnPlayerRequestClass((id, classid) => { if (classid === 1) SetPlayerSkin(id, GetPlayerSkin(id) + 1); })`)
	cy := s.join("Cyd", false)
	s.heard("RequestClass(2,0)")
	s.rejects(cy, &protocol.Spawn{}, player.NotAllowed)
	s.rejects(cy, &protocol.Death{Killer: protocol.None}, player.NotAllowed)
	s.rejects(cy, onFoot(func(*protocol.OnFootSync) {}), player.NotAllowed)
	cy.Send(&protocol.RequestClass{Class: -1})
	cy.Send(&protocol.RequestClass{Class: 320})
	s.heard("RequestClass(2,0) RequestClass(2,0)")
	s.Expect(`IsPlayerSpawned(2)`, "false")
	cy.Forget()

	s.Do(cy.Spawn(1))
	s.heard("RequestClass(2,1) RequestSpawn(2) StateChange(2,8,0) Spawn(2)")
	info := protocol.SpawnInfo{Team: 4, Skin: 51, Pos: at(7, 8, 9), Angle: 180, Weapons: [3]int32{24, -1, 46}, Ammo: [3]int32{10, -1, 1}}
	s.told(cy, &protocol.SetPlayerTeam{Player: 2, Team: 4}, &protocol.SetPlayerSkin{Player: 2, Skin: 51},
		&protocol.ClassResponse{Allowed: true, SpawnInfo: info}, &protocol.SpawnResponse{Outcome: 1}, &protocol.SetArmedWeapon{})
	s.Expect(`[IsPlayerSpawned, GetPlayerSkin, GetPlayerTeam, GetPlayerFacingAngle, GetPlayerPos].map(get => get(2))`,
		`[true,51,4,180,{"x":7,"y":8,"z":9}]`)
	for _, m := range []protocol.Message{&protocol.Spawn{}, &protocol.RequestSpawn{}, &protocol.RequestClass{}} {
		s.rejects(cy, m, player.NotAllowed)
	}
}

func TestClassAndSpawnRefusalsHold(t *testing.T) {
	s := newScene(t, "")
	cy := s.join("Cyd", false)
	for _, code := range []string{
		`refuse = { RequestClass: true }`, `refuse = { RequestSpawn: true }`, `refuse = {}; TogglePlayerSpectating(2, true)`,
	} {
		s.Eval(code)
		cy.Send(&protocol.RequestClass{})
		s.Expect(`!refuse.RequestClass`, fmt.Sprint(harness.Last[protocol.ClassResponse](t, cy).Allowed))
		cy.Forget()
		cy.Send(&protocol.RequestSpawn{})
		s.told(cy, &protocol.SpawnResponse{Outcome: protocol.SpawnRefused})
		s.rejects(cy, &protocol.Spawn{}, player.NotAllowed)
	}
}

func TestClassForcedSpawnUsesTheSpawnInfo(t *testing.T) {
	s := newScene(t, "")
	s.Eval(`SpawnPlayer(0)`)
	s.heard("StateChange(0,8,1) StreamOut(0,1) Spawn(0)")
	s.told(s.ann, &protocol.SetPlayerTeam{Team: 255}, &protocol.SetSpawnInfo{SpawnInfo: protocol.SpawnInfo{Team: 255, Pos: geom.Vec3{Z: 3.1279}}},
		&protocol.SpawnResponse{Outcome: 2}, &protocol.SetArmedWeapon{})

	s.Expect(`SetSpawnInfo(0, 3, 99, 30, 0, 5, 0, 31, 60); [GetPlayerTeam(0), GetPlayerSkin(0)]`, "[3,0]")
	s.Eval(`SpawnPlayer(0)`)
	s.told(s.ann, &protocol.SetPlayerTeam{Team: 3},
		&protocol.SetSpawnInfo{SpawnInfo: protocol.SpawnInfo{Team: 3, Skin: 99, Pos: at(30, 0, 5), Weapons: [3]int32{31}, Ammo: [3]int32{60}}},
		&protocol.SpawnResponse{Outcome: 2}, &protocol.SetArmedWeapon{})
	s.bob.StandAt(geom.Vec3{})
	if added := harness.Last[protocol.WorldPlayerAdd](t, s.bob); added.Skin != 99 || added.Pos.X != 30 {
		t.Errorf("Bob was told of %+v", added)
	}
}

func TestClassDeathGivesOneRespawnAndCostsNothing(t *testing.T) {
	s := newScene(t, `OnPlayerDeath(id => GivePlayerMoney(id, -5))`)
	s.ann.Send(&protocol.StatsUpdate{Money: 500})
	s.ann.Send(onFoot(func(m *protocol.OnFootSync) { m.Animation = 1 }))
	s.ann.Send(&protocol.Death{Reason: 24, Killer: 1})
	s.heard("StateChange(0,7,1) Death(0,1,24)")
	s.told(s.ann, &protocol.ClearAnimations{}, &protocol.GivePlayerMoney{Amount: -5})
	s.told(s.bob, &protocol.WorldPlayerDeath{})
	s.rejects(s.ann, &protocol.Death{}, player.NotAllowed)
	s.rejects(s.ann, onFoot(func(*protocol.OnFootSync) {}), player.NotAllowed)

	s.ann.Send(&protocol.StatsUpdate{Money: 395})
	s.ann.Send(&protocol.Spawn{})
	s.told(s.ann, &protocol.SetArmedWeapon{}, &protocol.ResetPlayerMoney{}, &protocol.GivePlayerMoney{Amount: 495})
	s.told(s.bob, &protocol.WorldPlayerRemove{})
	s.rejects(s.ann, &protocol.Spawn{}, player.NotAllowed)
	s.ann.Send(&protocol.StatsUpdate{Money: 7, DrunkLevel: 8})
	s.Expect(`[GetPlayerMoney(0), GetPlayerDrunkLevel(0)]`, "[7,8]")

	// Whoever goes to the selection screen must ask again.
	s.ann.Send(&protocol.Death{})
	s.ann.Send(&protocol.RequestClass{})
	s.rejects(s.ann, &protocol.Spawn{}, player.NotAllowed)
}

func TestClassDeathBlamesOnlySomebodyNear(t *testing.T) {
	s := newScene(t, "")
	s.Spawn("Far", at(900, 0, 0))
	for _, killer := range []uint16{2, 3, protocol.None} {
		s.forget()
		s.ann.Send(&protocol.Death{Reason: 255, Killer: killer})
		s.Expect(`heard.at(-1)`, `"Death(0,65535,255)"`)
		s.ann.Send(&protocol.Spawn{})
	}
}

func TestClassCycleCannotFloodOthers(t *testing.T) {
	s := newScene(t, "")
	sendBurst(t, s.ann, 100, &protocol.Death{}, &protocol.Spawn{})
	s.bob.Send(&protocol.Death{})
	sendBurst(t, s.bob, 300, &protocol.RequestClass{})
	s.Until("the last request", func() bool { return s.ann.Unacknowledged()+s.bob.Unacknowledged() == 0 })
	s.Settle()
	deaths, teams := len(harness.Received[protocol.WorldPlayerDeath](s.bob)), len(harness.Received[protocol.SetPlayerTeam](s.ann))
	if deaths < 15 || deaths > 25 || teams < 100 || teams > 150 {
		t.Errorf("%d deaths and %d teams were passed on", deaths, teams)
	}
}

func sendBurst(t *testing.T, b *harness.Bot, times int, messages ...protocol.Message) {
	var codec protocol.Codec
	for range times {
		for _, m := range messages {
			harness.Must(t, b.SendRaw(codec.Encode(m, protocol.Dialect{})))
		}
	}
}

func TestClassesAcrossReloads(t *testing.T) {
	const add = `globalThis.add = skin => AddPlayerClass(skin, 0, 0, 0, 0);`
	h := harness.New(t, add+`add(10); add(11); system.once("k", () => add(12)); add(13)`)
	h.Expect(`add(14)`, "4")
	ann := h.Join("Ann")
	skins := func(b *harness.Bot, want ...int32) {
		t.Helper()
		var got []int32
		for id := range want {
			b.Send(&protocol.RequestClass{Class: int32(id)})
			got = append(got, harness.Last[protocol.ClassResponse](t, b).Skin)
		}
		harness.Equal(t, got, want...)
	}
	skins(ann, 10, 11, 12, 13, 14, 0)

	// The load's classes are numbered afresh around those that live on.
	ann.Forget()
	h.Save(add + `add(20); add(10); system.once("k", () => add(12)); add(11); add(13)`)
	harness.Equal(t, ann.Frames())
	skins(ann, 20, 10, 12, 11, 14, 13)
	if game := harness.Last[protocol.InitGame](t, h.Join("Bob")); game.ClassCount != 6 {
		t.Errorf("Bob was told of %d classes", game.ClassCount)
	}

	h.Save(add + `add(30)`)
	skins(ann, 30, 12, 12, 14, 14)

	h.AllowErrors()
	h.Save(add + `add(40); add(41); throw new Error("broken")`)
	skins(ann, 30, 12, 12, 14, 14)
	h.Expect(`Array.from({ length: 330 }, () => AddPlayerClass(1, 0, 0, 0, 0)).slice(-2)`, "[319,319]")
	h.ExpectLogged(1, "AddPlayerClass", "320 classes")
}

func TestClassesAndPlayersStartAfreshAfterARestart(t *testing.T) {
	s := newScene(t, `AddPlayerClass(1, 0, 0, 0, 0)`)
	s.Eval(`AddPlayerClass(2, 0, 0, 0, 0); GivePlayerMoney(0, 9); SetPlayerWeather(0, 3); SetPlayerVirtualWorld(1, 4);
		PlayerSpectatePlayer(0, 1); GameModeExit()`)
	s.Until("the new game", func() bool { return len(harness.Received[protocol.InitGame](s.ann)) > 0 })
	s.Settle()
	if game := harness.Last[protocol.InitGame](t, s.ann); game.ClassCount != 1 || game.Weather != 10 {
		t.Errorf("Ann got %+v", game)
	}
	s.Expect(`[GetPlayerState, GetPlayerMoney, GetPlayerVirtualWorld].map(get => get(0))`, "[0,0,0]")
	s.rejects(s.ann, &protocol.Spawn{}, player.NotAllowed)
	s.rejects(s.ann, &protocol.SpectatorSync{}, player.NotAllowed)
}
