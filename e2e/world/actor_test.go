package world

import (
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestActorSettersReachViewersAndLateJoiners(t *testing.T) {
	h := harness.New(t, "CreateActor(9, 1, 2, 900, 90)")
	ann, far := h.Spawn("Ann", geom.Vec3{}), h.Spawn("Far", geom.Vec3{X: 500})
	expectTold(t, ann, "ShowActor{0 9 0 {1 2 900} 90 100 true}")
	h.Expect(`SetActorPos(0, 4, 5, 6); SetActorFacingAngle(0, 12.5); SetActorHealth(0, 30); SetActorInvulnerable(0, 0);
		[GetActorPos(0), GetActorFacingAngle(0), GetActorHealth(0), IsActorInvulnerable(0), GetActorVirtualWorld(0),
		 IsActorStreamedIn(0, 0), IsActorStreamedIn(0, 1), GetActorPoolSize()]`, `[{"x":4,"y":5,"z":6},12.5,30,false,0,true,false,0]`)
	const shown = "ShowActor{0 9 0 {4 5 6} 12.5 30 false}"
	expectTold(t, ann, "SetActorPos{0 {4 5 6}}", "SetActorFacingAngle{0 12.5}", "SetActorHealth{0 30}", "HideActor{0}", shown)
	expectTold(t, far)

	const dance = "ApplyActorAnimation{0 {DANCING dnce_M_a 4 true false true false 70}}"
	h.Eval(`ApplyActorAnimation(0, "DANCING", "dnce_M_a", 4, 1, 0, 1, 0, 70)`)
	h.Net.Run(time.Second)
	expectTold(t, ann, dance, dance) // the first only loads the library
	far.StandAt(geom.Vec3{})
	expectTold(t, far, shown, dance)
	h.Eval("ClearActorAnimations(0)")
	h.Net.Run(time.Second)
	expectTold(t, far, "ClearActorAnimations{0}")

	h.Eval(`ApplyActorAnimation(0, "PED", "WALK", 4, 0, 0, 0, 0, 0)`)
	expectTold(t, h.Spawn("Late", geom.Vec3{}), shown)
	dl := h.JoinAs(client.Options{Name: "Newer", DL: true})
	h.Do(dl.Spawn(0))
	dl.StandAt(geom.Vec3{})
	harness.Equal(t, harness.Received[protocol.ShowActor](dl), protocol.ShowActor{Skin: 9, Pos: geom.Vec3{X: 4, Y: 5, Z: 6}, Angle: 12.5, Health: 30})
}

func TestActorStreamEvents(t *testing.T) {
	h := harness.New(t, recordEvents("OnActorStreamIn", "OnActorStreamOut")+"CreateActor(9, 0, 0, 0, 0); CreateActor(9, 0, 0, 0, 0);")
	ann := h.Spawn("Ann", geom.Vec3{})
	h.Eval("SetActorVirtualWorld(1, 4); DestroyActor(0)")
	ann.StandAt(geom.Vec3{})
	h.Expect("heard()", `"OnActorStreamIn 0,0; OnActorStreamIn 1,0; OnActorStreamOut 1,0"`)
	ann.Forget()

	h.Eval("CreateActor(8, 0, 0, 0, 0); SetActorVirtualWorld(1, -1); OnActorStreamIn(() => { DestroyActor(0); DestroyActor(1); })")
	ann.StandAt(geom.Vec3{})
	expectTold(t, ann, "ShowActor{0 8 0 {0 0 0} 0 100 true}", "HideActor{0}")
	h.Expect("[IsValidActor(1), GetActorPoolSize()]", "[false,-1]")
}

func TestActorsBeyondTheNearestFiftyAreNotShown(t *testing.T) {
	h := harness.New(t, "for (let x = 60; x > 0; x--) CreateActor(9, x, 0, 0, 0);")
	h.Spawn("Ann", geom.Vec3{})
	h.Expect("[IsActorStreamedIn(9, 0), IsActorStreamedIn(10, 0)]", "[false,true]")
}

func TestActorDamagePassesTheGates(t *testing.T) {
	h := harness.New(t, recordEvents("OnPlayerGiveDamageActor")+`
		for (const x of [0, 0, 900]) SetActorInvulnerable(CreateActor(9, x, 0, 0, 0), false);
		SetActorInvulnerable(0);`)
	ann := h.Spawn("Ann", geom.Vec3{})
	for m, why := range map[protocol.DamageActor]player.Rejection{
		{Actor: 1, Amount: -1, Weapon: 24, BodyPart: 9}: player.OutOfRange,
		{Actor: 1, Amount: 5, Weapon: 20, BodyPart: 9}:  player.OutOfRange,
		{Actor: 2, Amount: 5, Weapon: 24, BodyPart: 9}:  player.NoSuchEntity,
		{Actor: 3, Amount: 5, Weapon: 24, BodyPart: 9}:  player.NoSuchEntity,
		{Actor: 0, Amount: 5, Weapon: 24, BodyPart: 9}:  player.NotAllowed,
	} {
		expectRejected(t, h, ann, &m, why)
	}
	ann.Send(&protocol.DamageActor{Actor: 1, Amount: 7.5, Weapon: 24, BodyPart: 9})
	h.Expect("[heard(), GetActorHealth(1)]", `["OnPlayerGiveDamageActor 0,1,7.5,24,9",100]`)
}
