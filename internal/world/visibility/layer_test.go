package visibility

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/playertest"
	"knight/internal/samp/geom"
	"knight/internal/world/player"
)

// street has entities along the x axis, and one viewer.
type street struct {
	*playertest.Room
	t        *testing.T
	streamer *Updater
	layer    *Layer[int]
	nodes    []Node[int]
	viewer   *player.Player
	told     []string
	// handler stands for the script's, after each message.
	handler func(message string)
}

func newStreet(t *testing.T, rules Rules[int], xs ...float32) *street {
	s := &street{Room: playertest.NewRoom(), t: t, nodes: make([]Node[int], len(xs)), handler: func(string) {}}
	tell := func(sign string) func(*player.Player, int) {
		return func(_ *player.Player, id int) {
			s.told = append(s.told, fmt.Sprint(sign, id))
			s.handler(fmt.Sprint(sign, id))
		}
	}
	rules.In, rules.Out = tell("+"), tell("-")
	s.streamer = New(s.Roster, s.Timers, 200, time.Second)
	s.layer, s.viewer = NewLayer(s.streamer, rules), s.Join(t)
	for id, x := range xs {
		s.layer.Add(&s.nodes[id], id, id, geom.Vec3{X: x})
	}
	return s
}

func (s *street) expect(want string) {
	s.t.Helper()
	if got := strings.Join(s.told, " "); got != want {
		s.t.Errorf("the viewer was told %q, want %q", got, want)
	}
	s.told = nil
}

func (s *street) look(x float32, world int32, want string) {
	s.t.Helper()
	s.streamer.Hurry(s.viewer)
	s.streamer.Update(s.viewer, geom.Vec3{X: x}, world)
	s.expect(want)
}

func TestTheNearestAreShownAtTheLimit(t *testing.T) {
	s := newStreet(t, Rules[int]{Limit: 3}, 150, 40, -10, 100, -100, 201)
	s.look(0, 0, "+1 +2 +3") // 3 and 4 tie, and the lower id wins
	s.look(0, 0, "")
	s.look(190, 0, "-1 -2 +0 +5") // room is made first
	s.nodes[4].Show(s.viewer)
	s.expect("-5 +4")
}

func TestWorldsHeightAndRulesHideEntities(t *testing.T) {
	s := newStreet(t, Rules[int]{Limit: 9, AnyWorld: true, Visible: func(_ *player.Player, id int) bool { return id != 4 }}, 0, 0, 0, 0, 0)
	s.nodes[1].World, s.nodes[2].World = 7, AnyWorld
	s.nodes[3].Move(geom.Vec3{Z: 201})
	s.look(0, 0, "+0 +2")
	s.look(0, 7, "-0 +1")

	flat := newStreet(t, Rules[int]{Limit: 9, Flat: true}, 0, 0)
	flat.nodes[0].Move(geom.Vec3{Z: 900})
	flat.nodes[1].World = AnyWorld
	flat.look(0, 0, "+0")
}

func TestAKeptEntityStaysAndTakesUpRoom(t *testing.T) {
	s := newStreet(t, Rules[int]{Limit: 2, Keeps: func(_ *player.Player, id int) bool { return id == 0 }}, 0, 1000, 1010)
	s.look(0, 0, "+0")
	s.look(1000, 0, "+1")
	s.nodes[2].Show(s.viewer)
	s.expect("-1 +2")
}

func TestUpdatesWaitForTheirInterval(t *testing.T) {
	s := newStreet(t, Rules[int]{Limit: 9}, 0)
	s.look(0, 0, "+0")
	for _, want := range []string{"", "-0"} {
		s.Now = s.Now.Add(time.Second / 2)
		s.streamer.Update(s.viewer, geom.Vec3{X: 900}, 0)
		s.expect(want)
	}
}

func TestHandlersMayRemoveEntitiesDuringAPass(t *testing.T) {
	s := newStreet(t, Rules[int]{Limit: 9}, 1, 2, 3)
	s.handler = func(message string) {
		if message == "+0" {
			s.nodes[0].Remove()
			s.nodes[1].Remove()
		}
	}
	s.look(0, 0, "+0 -0 +2")
	s.look(0, 0, "")
}

func TestALeaverSeesNothing(t *testing.T) {
	s := newStreet(t, Rules[int]{Limit: 9}, 1)
	s.look(0, 0, "+0")
	s.Part(s.viewer)
	s.nodes[0].Remove()
	if s.nodes[0].SeenBy(s.viewer) {
		t.Error("the leaver still sees it")
	}
	s.expect("")
}

func TestByDistanceSortsAndFilters(t *testing.T) {
	s := newStreet(t, Rules[int]{Limit: 1}, 500, -20, 20, 5, 501, 0)
	got := s.layer.ByDistance(geom.Vec3{}, 500, func(n *Node[int]) bool { return n.Item != 5 })
	if !slices.Equal(got, []int{3, 1, 2, 0}) {
		t.Errorf("got %v", got)
	}
}
