package actor_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/actor"
	"knight/internal/world/player"
)

func TestDamageIsCheckedOrMended(t *testing.T) {
	g := wt.New(t)
	for _, x := range []float32{0, 0, 900} {
		wt.Must(g.Actors.Create(9, geom.Vec3{X: x}, 0)).SetInvulnerable(false)
	}
	g.Actors.Get(0).SetInvulnerable(true)
	g.Actors.Damaged.Listen(func(_ *player.Player, a *actor.Actor, _ float32, _, bodyPart int) { g.Note(a.ID, bodyPart) })
	ann := g.Spawn(0)
	for m, want := range map[protocol.DamageActor]player.Rejection{
		{Actor: 1, Amount: -1, Weapon: 24, BodyPart: 9}: player.OutOfRange,
		{Actor: 1, Amount: 5, Weapon: 20, BodyPart: 9}:  player.OutOfRange,
		{Actor: 2, Amount: 5, Weapon: 24, BodyPart: 9}:  player.NoSuchEntity,
		{Actor: 0, Amount: 5, Weapon: 24, BodyPart: 9}:  player.NotAllowed,
		{Actor: 1, Amount: 5, Weapon: 24, BodyPart: 0}:  player.Accepted,
	} {
		ann.Expect(&m, want)
	}
	g.ExpectEvents("1 3")
}

func TestAClientGetsTheNearestFifty(t *testing.T) {
	g := wt.New(t)
	for i := range 60 {
		wt.Must(g.Actors.Create(9, geom.Vec3{X: float32(60 - i)}, 0))
	}
	ann := g.Spawn(1000)
	ann.StandAt(0)
	shown := wt.Take[protocol.ShowActor](ann)
	wt.Equal(t, []int{len(shown), int(shown[0].Actor)}, []int{50, 10})
}

func TestOnlyALastingAnimationReachesLaterViewers(t *testing.T) {
	for anim, want := range map[protocol.Anim]string{
		{Library: "PED"}:               "ShowActor",
		{Library: "PED", Loop: true}:   "ShowActor ApplyActorAnimation",
		{Library: "PED", Freeze: true}: "ShowActor ApplyActorAnimation",
	} {
		g := wt.New(t)
		wt.Must(g.Actors.Create(9, geom.Vec3{}, 0)).Animate(anim)
		ann := g.Spawn(1000)
		ann.StandAt(0)
		ann.ExpectRPCs(want)
	}
}
