package players

import (
	"fmt"
	"maps"
	"reflect"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// sceneScript notes the events in heard, and refuses those that are set in refuse.
const sceneScript = `
Object.assign(globalThis, { heard: [], refuse: {} });
for (const name of ["RequestClass", "RequestSpawn", "Spawn", "Death", "StateChange", "KeyStateChange", "InteriorChange",
  "StreamIn", "StreamOut", "ClickMap", "ClickPlayer", "WeaponShot", "TakeDamage", "GiveDamage"])
  globalThis["OnPlayer" + name]((...args) => { heard.push(name + "(" + args + ")"); return !refuse[name]; });
OnPlayerUpdate(() => !refuse.Update);
`

// scene has Ann and Bob, with ids 0 and 1, in each other's sight. They
// send only what a test makes them.
type scene struct {
	*harness.Harness
	t        *testing.T
	ann, bob *harness.Bot
}

func newScene(t *testing.T, script string, options ...harness.Option) *scene {
	s := &scene{Harness: harness.New(t, sceneScript+script, options...), t: t}
	s.ann, s.bob = s.Spawn("Ann", geom.Vec3{X: 10}), s.Spawn("Bob", geom.Vec3{X: 20})
	s.ann.StandAt(geom.Vec3{X: 10})
	s.forget()
	return s
}

func (s *scene) join(name string, dl bool) *harness.Bot {
	return s.JoinAs(client.Options{Name: name, DL: dl})
}

func (s *scene) forget() {
	s.Eval("heard.length = 0")
	s.ann.Forget()
	s.bob.Forget()
}

func (s *scene) heard(want string) {
	s.t.Helper()
	s.Expect(`heard.splice(0).join(" ")`, `"`+want+`"`)
}

// told checks and forgets the RPCs that a 0.3.7 bot has got, the clock aside.
func (s *scene) told(b *harness.Bot, want ...protocol.Message) {
	s.t.Helper()
	var got []protocol.Message
	var codec protocol.Codec
	for _, frame := range b.Frames() {
		if frame.Kind.RPC && frame.Kind != (&protocol.UpdateTime{}).Kind() {
			m := protocol.FromServer(frame.Kind)
			harness.Must(s.t, codec.Decode(m, frame, protocol.Dialect{}))
			got = append(got, m)
		}
	}
	b.Forget()
	if !reflect.DeepEqual(got, want) {
		s.t.Errorf("player %d\n got %s\nwant %s", b.ID(), showMessages(got), showMessages(want))
	}
}

func showMessages(messages []protocol.Message) (text string) {
	for _, m := range messages {
		text += fmt.Sprintf("%T%+v ", m, m)
	}
	return text
}

// rejects checks that a message is counted under one reason, and reaches neither script nor players.
func (s *scene) rejects(b *harness.Bot, m protocol.Message, why player.Rejection) {
	s.t.Helper()
	s.forget()
	want := s.World.Players.Rejected()
	want[why]++
	b.Send(m)
	if got := s.World.Players.Rejected(); !maps.Equal(got, want) {
		s.t.Errorf("%T%+v: the counts are %v, want %v", m, m, got, want)
	}
	s.heard("")
	if frames := append(s.ann.Frames(), s.bob.Frames()...); len(frames) > 0 {
		s.t.Errorf("%T%+v was followed by %v", m, m, frames[0].Kind)
	}
}

func onFoot(change func(*protocol.OnFootSync)) *protocol.OnFootSync {
	m := &protocol.OnFootSync{Pos: geom.Vec3{X: 10}, Rot: geom.Quat{W: 1}, Health: 100}
	change(m)
	return m
}

func at(x, y, z float32) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: z} }
