package animation_test

import (
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/animation"
)

func TestTheFirstAnimationOfALibraryIsRepeated(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	for _, c := range []struct {
		library string
		sent    int
	}{{"BEACH", 2}, {"beach", 1}, {"SnM", 2}, {"PED", 1}} {
		g.Animations.Apply(ann.Player, protocol.Anim{Library: c.library}, animation.All)
		g.Wait(time.Second)
		wt.Equal(t, len(wt.Take[protocol.ApplyAnimation](ann)), c.sent)
	}
}

func TestAnAnimationThatHasEndedIsNotRepeated(t *testing.T) {
	for _, end := range []func(*wt.Game, *wt.Client){
		func(g *wt.Game, c *wt.Client) { g.Animations.Clear(c.Player, animation.All) },
		func(_ *wt.Game, c *wt.Client) { c.Do(&protocol.Death{Killer: protocol.None}) },
		func(_ *wt.Game, c *wt.Client) { c.Quit() },
	} {
		g := wt.New(t)
		ann, bob := g.Pair()
		g.Animations.Apply(ann.Player, protocol.Anim{Library: "BEACH"}, animation.All)
		end(g, ann)
		g.Wait(time.Second)
		wt.Equal(t, len(wt.Take[protocol.ApplyAnimation](bob)), 1)
	}
}

func TestReachDecidesWhoIsTold(t *testing.T) {
	const told = "ClearAnimations"
	g := wt.New(t)
	ann, bob := g.Pair()
	for reach, want := range map[animation.Reach][2]string{animation.Self: {told, ""}, animation.All: {told, told}, animation.Others: {"", told}} {
		g.Animations.Clear(ann.Player, reach)
		ann.ExpectRPCs(want[0])
		bob.ExpectRPCs(want[1])
	}
}
