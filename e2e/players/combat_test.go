package players

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// combatScene has vehicle 1, actor 0 and object 1 in sight, and vehicle 2 and actor 1 out of it.
const combatScene = `CreateVehicle(411, 0, 0, 0, 0, 1, 1, -1); CreateVehicle(411, 900, 0, 0, 0, 1, 1, -1);
	CreateActor(1, 0, 0, 0, 0); CreateActor(1, 900, 0, 0, 0); CreateObject(1337, 0, 0, 0, 0, 0, 0);`

func TestCombatShotsAreReportedAndRelayed(t *testing.T) {
	s := newScene(t, combatScene)
	s.Eval(`CreatePlayerObject(0, 1337, 0, 0, 0, 0, 0, 0)`)
	shot := protocol.BulletSync{Weapon: 31, Origin: at(1, 2, 3), HitPos: at(4, 5, 6), Offset: at(7, 8, 9)}
	for _, c := range []struct {
		kind  uint8
		id    uint16
		heard string
	}{{0, protocol.None, "0,65535"}, {1, 1, "1,1"}, {2, 1, "2,1"}, {3, 1, "3,1"}, {3, 2, "4,2"}} {
		s.forget()
		shot.HitKind, shot.HitID = c.kind, c.id
		s.ann.Send(&shot)
		s.heard("WeaponShot(0,31," + c.heard + ",7,8,9)")
		want := protocol.RelayedBulletSync{BulletSync: shot}
		if c.id == 2 { // Ann's own object
			want.HitKind, want.HitID, want.Offset = 0, protocol.None, shot.HitPos
		}
		harness.Equal(t, harness.Received[protocol.RelayedBulletSync](s.bob), want)
		harness.Equal(t, s.ann.Frames())
	}
	s.Expect(`refuse.WeaponShot = true; GetPlayerLastShotVectors(0)`, `{"origin":{"x":1,"y":2,"z":3},"hitPos":{"x":4,"y":5,"z":6}}`)
	s.forget()
	s.ann.Send(&shot)
	harness.Equal(t, s.bob.Frames())
}

func TestCombatImpossibleShotsAreDropped(t *testing.T) {
	s := newScene(t, combatScene)
	s.Spawn("Far", at(900, 0, 0))
	type shot = protocol.BulletSync
	far := geom.Vec3{X: 20001}
	for _, m := range []*shot{
		{Weapon: 35}, {Weapon: 24, HitKind: 5}, {Weapon: 24, HitPos: far}, {Weapon: 24, Offset: far},
		{Weapon: 24, HitKind: 1, HitID: 1, Offset: geom.Vec3{Z: 1001}},
	} {
		s.rejects(s.ann, m, player.OutOfRange)
	}
	for _, hit := range [][2]uint16{{1, 0}, {1, 2}, {1, 3}} {
		s.rejects(s.ann, &shot{Weapon: 24, HitKind: uint8(hit[0]), HitID: hit[1]}, player.NoSuchEntity)
	}
	for _, hit := range [][2]uint16{{2, 2}, {2, 3}, {3, 2}, {4, protocol.None}} { // what is not there is missed
		s.ann.Send(&shot{Weapon: 24, HitKind: uint8(hit[0]), HitID: hit[1], Origin: far})
		s.heard("WeaponShot(0,24,0,65535,0,0,0)")
	}
	s.Expect(`GetPlayerLastShotVectors(0).origin.x`, "10")
	s.Eval(`PutPlayerInVehicle(0, 1, 1); PutPlayerInVehicle(1, 1, 0); AllowInteriorWeapons(false)`)
	s.rejects(s.ann, &shot{Weapon: 29, HitKind: 1, HitID: 1}, player.NotAllowed)
	s.rejects(s.ann, &shot{Weapon: 29, HitKind: 2, HitID: 1}, player.NotAllowed)
	s.ann.Send(&protocol.InteriorChanged{Interior: 1})
	s.rejects(s.ann, &shot{Weapon: 29}, player.NotAllowed)
	s.bob.Send(&protocol.Death{})
	s.Net.Run(2 * time.Second)
	s.rejects(s.bob, &shot{Weapon: 29}, player.NotAllowed)

	off := newScene(t, "", func(s *harness.Setup) { s.Config.Game.LagCompensation = false })
	off.rejects(off.ann, &shot{Weapon: 24}, player.NotAllowed)
}

func TestCombatShotsHaveARate(t *testing.T) {
	s := newScene(t, "")
	for _, c := range []struct {
		shots   int
		limited bool
	}{{300, false}, {700, true}} {
		sendBurst(t, s.ann, c.shots, &protocol.BulletSync{Weapon: 38})
		s.Until("the last shot", func() bool { return s.ann.Unacknowledged() == 0 })
		s.Settle()
		if n := s.World.Players.Rejected()[player.TooOften]; (n > 0) != c.limited {
			t.Errorf("%d of %d shots were too many", n, c.shots)
		}
	}
}

func TestCombatDamageReachesOnlyTheScript(t *testing.T) {
	s := newScene(t, "")
	chooser := s.join("Chooser", false)
	s.forget()
	type hit = protocol.Damage
	s.ann.Send(&hit{Player: 1, Amount: 8.25, Weapon: 22, BodyPart: 9})
	s.bob.Send(&hit{Taken: true, Amount: 5, Weapon: 51, BodyPart: 3})
	s.bob.Send(&hit{Taken: true, Player: protocol.None, Amount: 4, Weapon: 54, BodyPart: 3})
	s.heard("GiveDamage(0,1,8.25,22,9) TakeDamage(1,0,5,51,3) TakeDamage(1,65535,4,54,3)")
	harness.Equal(t, append(s.ann.Frames(), s.bob.Frames()...))
	s.Expect(`GetPlayerHealth(1)`, "100")

	s.ann.Send(&hit{Player: 1, BodyPart: 10})
	s.ann.Send(&hit{Taken: true, Player: protocol.None, Weapon: 1 << 31})
	s.heard("GiveDamage(0,1,0,0,3) TakeDamage(0,65535,0,255,3)")
	for _, m := range []*hit{
		{Player: 1, Amount: -1, BodyPart: 3}, {Player: 1, Weapon: 51, BodyPart: 3}, {Taken: true, Player: 1, Weapon: 47, BodyPart: 3},
	} {
		s.rejects(s.ann, m, player.OutOfRange)
	}
	for _, m := range []*hit{{BodyPart: 3}, {Player: 2, BodyPart: 3}, {Player: protocol.None, BodyPart: 3}, {Taken: true, Player: 3, BodyPart: 3}} {
		s.rejects(s.ann, m, player.NoSuchEntity)
	}
	s.rejects(chooser, &hit{Taken: true, Player: protocol.None, BodyPart: 3}, player.NotAllowed)
}

func TestCombatWeaponsAreAsReported(t *testing.T) {
	s := newScene(t, combatScene)
	const targets = `[GetPlayerTargetPlayer(0), GetPlayerTargetActor(0)]`
	s.Expect(targets, "[65535,65535]")
	rifle := protocol.WeaponSlot{Slot: 5, Weapon: 31, Ammo: 40000}
	s.ann.Send(&protocol.WeaponsUpdate{TargetPlayer: 1, Slots: []protocol.WeaponSlot{rifle, {Slot: 12}}})
	s.ann.Send(onFoot(func(m *protocol.OnFootSync) { m.Weapon = 31 }))
	s.ann.Send(&protocol.WeaponsUpdate{TargetPlayer: 1, Slots: []protocol.WeaponSlot{{Slot: 13}, {Weapon: 20}, {Slot: 1, Weapon: 38, Ammo: 1}}})
	s.Expect(`[0, 1].map((slot) => GetPlayerWeaponData(0, slot).weapon)`, "[0,0]")
	s.Expect(targets, "[1,0]")
	s.Expect(`[GetPlayerAmmo(0), GetPlayerWeaponData(0, WEAPON_SLOT_ASSAULT_RIFLE), GetPlayerWeaponData(0, 13)]`, `[40000,{"weapon":31,"ammo":40000},null]`)
	s.ann.Send(&protocol.WeaponsUpdate{TargetPlayer: 2, TargetActor: 1})
	s.Expect(targets, "[65535,65535]")
}
