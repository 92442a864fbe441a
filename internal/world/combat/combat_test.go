package combat_test

import (
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

const pistol, knife = 24, 4

func TestShotsAreCheckedOrMended(t *testing.T) {
	g := wt.New(t)
	ann, bob := g.Pair()
	far := g.Spawn(900)
	g.Combat.Shot.Listen(func(_ *player.Player, _, kind uint8, id int, _ geom.Vec3) bool { g.Note(kind, id); return true })
	for _, c := range []struct {
		shot protocol.BulletSync
		want player.Rejection
	}{
		{protocol.BulletSync{Weapon: knife}, player.OutOfRange},
		{protocol.BulletSync{Weapon: pistol, HitKind: 5}, player.OutOfRange},
		{protocol.BulletSync{Weapon: pistol, HitKind: 1, HitID: bob.Wire(), Offset: geom.Vec3{X: 1001}}, player.OutOfRange},
		{protocol.BulletSync{Weapon: pistol, HitKind: 1, HitID: far.Wire()}, player.NoSuchEntity},
		{protocol.BulletSync{Weapon: pistol, HitKind: 1, HitID: bob.Wire()}, player.Accepted},
		{protocol.BulletSync{Weapon: pistol, HitKind: 2, HitID: 77}, player.Accepted},
	} {
		ann.Expect(&c.shot, c.want)
	}
	g.ExpectEvents("1 1", "0 65535")
	wt.Equal(t, len(wt.Take[protocol.RelayedBulletSync](bob)), 2)
}

func TestALastShotCountsForTwoSeconds(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	ann.Do(&protocol.Death{Killer: protocol.None})
	for _, want := range []player.Rejection{player.Accepted, player.Accepted, player.NotAllowed} {
		ann.Expect(&protocol.BulletSync{Weapon: pistol}, want)
		g.Wait(time.Second)
	}
}

func TestDamageThatBlamesSomeoneIsChecked(t *testing.T) {
	g := wt.New(t)
	ann, bob := g.Pair()
	for m, want := range map[protocol.Damage]player.Rejection{
		{Taken: true, Player: protocol.None, Weapon: 200}: player.Accepted,
		{Taken: true, Player: bob.Wire(), Weapon: 49}:     player.Accepted,
		{Taken: true, Player: bob.Wire(), Weapon: 200}:    player.OutOfRange,
		{Player: bob.Wire(), Weapon: pistol, Amount: -1}:  player.OutOfRange,
		{Player: 7, Weapon: pistol}:                       player.NoSuchEntity,
	} {
		ann.Expect(&m, want)
	}
}

func TestAWeaponInTheWrongSlotCountsAsNone(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	ann.Do(&protocol.WeaponsUpdate{Slots: []protocol.WeaponSlot{{Slot: 2, Weapon: pistol, Ammo: 7}, {Slot: 3, Weapon: pistol, Ammo: 8}, {Slot: 13}}})
	wt.Equal(t, g.Combat.Of(ann.Player).Slots[2:4], []protocol.WeaponSlot{{Slot: 2, Weapon: pistol, Ammo: 7}, {Slot: 3}})
}
