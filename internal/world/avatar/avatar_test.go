package avatar_test

import (
	"testing"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
)

func TestValidPositions(t *testing.T) {
	for pos, want := range map[geom.Vec3]bool{
		{X: 19_999, Y: -19_999, Z: 199_999}: true, {Z: -999}: true,
		{X: 20_000}: false, {Y: -20_000}: false, {Z: -1000}: false, {Z: 200_000}: false,
	} {
		if avatar.ValidPosition(pos) != want {
			t.Errorf("%v: want %t", pos, want)
		}
	}
}

func TestExtraKeysGetTheBitsThatScriptsKnow(t *testing.T) {
	for extra, want := range []int{8, 8 | 65536, 8 | 131072, 8 | 262144} {
		wt.Equal(t, avatar.ControlsOf(8, uint8(extra), 0, 0).Keys, want)
	}
}

func TestASyncRaisesItsEventsInOrder(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	g.Avatars.SetState(ann.Player, avatar.Spawned)
	g.Avatars.Updated.Listen(func(*player.Player) bool { g.Note("update"); return true })
	g.Avatars.StateChanged.Listen(func(_ *player.Player, state, old avatar.State) { g.Note("state", state, old) })
	g.Avatars.KeysChanged.Listen(func(_ *player.Player, keys, old int) { g.Note("keys", keys, old) })
	ann.Do(&protocol.OnFootSync{Keys: 4})
	ann.Do(&protocol.OnFootSync{Keys: 4})
	g.ExpectEvents("keys 4 0", "state 1 8", "update", "update")
}

func TestWhoIsSeenAndFound(t *testing.T) {
	for _, c := range []struct {
		state       avatar.State
		world       int32
		seen, found bool
	}{{avatar.OnFoot, 0, true, true}, {avatar.OnFoot, 1, false, false}, {avatar.Wasted, 0, true, false}, {avatar.Spectating, 0, false, false}} {
		g := wt.New(t)
		ann, bob := g.Pair()
		g.Avatars.SetState(bob.Player, c.state)
		g.Avatars.SetWorld(bob.Player, c.world)
		ann.StandAt(0)
		seen, found := g.Avatars.Seen(ann.Player, bob.Wire()) != nil, len(g.Avatars.InRange(geom.Vec3{}, 5, 0)) == 2
		if seen != c.seen || found != c.found {
			t.Errorf("%+v: seen %t, found %t", c, seen, found)
		}
	}
}
