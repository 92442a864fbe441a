package object_test

import (
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/object"
	"knight/internal/world/player"
)

func create(g *wt.Game, owner *player.Player) *object.Object {
	return wt.Must(g.Objects.Create(owner, object.Spec{Model: 1337}))
}

func TestGlobalAndOwnObjectsShareAClientsIDs(t *testing.T) {
	g := wt.New(t)
	ann, bob := g.Pair()
	var ids []int
	for _, owner := range []*player.Player{nil, ann.Player, bob.Player, nil, ann.Player} {
		ids = append(ids, create(g, owner).ID)
	}
	wt.Equal(t, ids, []int{1, 2, 2, 3, 4})
}

func TestAGlideFollowsTheClock(t *testing.T) {
	g := wt.New(t)
	gate := create(g, nil)
	g.Objects.Moved.Listen(func(o *object.Object) { g.Note("arrived at", o.Pos().X) })
	wt.Equal(t, gate.Move(geom.Vec3{X: 8}, 2, geom.Vec3{X: -1000, Y: -1000, Z: 80}), 4*time.Second)
	g.Wait(time.Second)
	wt.Equal(t, []geom.Vec3{gate.Pos(), gate.Rot()}, []geom.Vec3{{X: 2}, {Z: 20}})
	g.Wait(3 * time.Second)
	g.ExpectEvents("arrived at 8")
	gate.Move(geom.Vec3{}, 2, geom.Vec3{})
	gate.Destroy()
	g.Wait(time.Minute)
	g.ExpectEvents()
}

func TestAttachmentsCannotFormARing(t *testing.T) {
	g := wt.New(t)
	a, b, c := create(g, nil), create(g, nil), create(g, nil)
	attach := func(o, to *object.Object) bool { return o.AttachToObject(to, geom.Vec3{}, geom.Vec3{}, true) }
	wt.Equal(t, []bool{attach(a, a), attach(a, b), attach(b, c), attach(c, a)}, []bool{false, true, true, false})
	b.Destroy()
	wt.Equal(t, attach(c, a), true)
}

func TestWornObjectsGoAtASpawn(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	hat := protocol.Attachment{Model: 18645, Bone: 2}
	wt.Equal(t, []bool{g.Objects.Wear(ann.Player, 9, hat), g.Objects.Wear(ann.Player, 10, hat)}, []bool{true, false})
	g.Classes.Spawn(ann.Player)
	ann.Do(&protocol.Spawn{})
	wt.Equal(t, wt.Last[protocol.SetAttachedObject](ann), protocol.SetAttachedObject{Slot: 9})
}

func TestABuildingIsRemovedOnceAndAtMostAThousandAre(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	for i := range 2010 {
		wt.Equal(t, g.Objects.RemoveBuilding(ann.Player, protocol.RemoveBuilding{Radius: float32(i / 2)}), i < 2000)
	}
	wt.Equal(t, len(wt.Take[protocol.RemoveBuilding](ann)), 1000)
	wt.Equal(t, g.Logged("further removals are skipped"), 1)
}

func TestOnlyTheOfferedObjectCanBeEdited(t *testing.T) {
	g := wt.New(t)
	ann, offered := g.Spawn(0), create(g, nil)
	create(g, nil)
	g.Objects.Edit(ann.Player, offered)
	ann.Expect(&protocol.EditedObject{Object: 2, Response: 2}, player.NotAllowed)
	ann.Do(&protocol.EditedObject{Object: 1, Response: 2})
	ann.Do(&protocol.EditedObject{Object: 1, Response: 1})
	ann.Expect(&protocol.EditedObject{Object: 1, Response: 2}, player.NotAllowed)
}
