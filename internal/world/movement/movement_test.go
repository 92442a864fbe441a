package movement_test

import (
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestWhatWouldHarmViewersIsNotRelayed(t *testing.T) {
	type sync = protocol.OnFootSync
	g := wt.New(t)
	ann, bob := g.Pair()
	for _, c := range []struct{ sent, want sync }{
		{sync{Weapon: 24, Keys: 4 | 128}, sync{Weapon: 24, Keys: 4 | 128}},
		{sync{Weapon: 44, Keys: 4 | 8}, sync{Weapon: 44, Keys: 8}},
		{sync{Weapon: 40, Keys: 128 | 8}, sync{Weapon: 40, Keys: 8}},
		{sync{Weapon: 20, SpecialAction: 9, Animation: 9999}, sync{}},
		{sync{Velocity: geom.Vec3{X: 101}, UpDown: 9999}, sync{UpDown: 128}},
		{sync{SurfID: 7}, sync{}},
	} {
		ann.Do(&c.sent)
		g.Wait(time.Second)
		got := wt.Last[protocol.RelayedOnFootSync](bob).OnFootSync
		got.Rot = geom.Quat{}
		wt.Equal(t, got, c.want)
	}
	ann.Expect(wt.OnFoot(20_000), player.OutOfRange)
}

func TestAClickOnTheMapTeleportsOnlyWithPermission(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	for allowed, want := range map[bool]string{false: "", true: "SetPlayerPosFindZ"} {
		g.Movement.AllowTeleport(ann.Player, allowed)
		ann.Do(&protocol.ClickMap{})
		ann.ExpectRPCs(want)
	}
}
