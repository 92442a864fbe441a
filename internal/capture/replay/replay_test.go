package replay

import (
	"encoding/hex"
	"math"
	"slices"
	"testing"
	"time"

	"knight/internal/capture/analyser"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
	"knight/internal/text/codepage"
)

func TestMessagesAreInTheOrderThatTheServerHandledThem(t *testing.T) {
	r := &reader{Recording: &Recording{}, newest: map[analyser.Delivery]uint16{}}
	const ordered, sequenced = raknet.ReliableOrdered, raknet.UnreliableSequenced
	for i, d := range []analyser.Delivery{
		{Reliability: ordered, Order: 65534},
		{Reliability: ordered, Order: 0},
		{Reliability: sequenced, Order: 9},
		{Reliability: raknet.ReliableSequenced, Order: 8},
		{Reliability: ordered, Order: 65535},
		{Reliability: sequenced, Order: 1, Channel: 1},
		{Reliability: raknet.Reliable},
	} {
		d.Number = uint16(i)
		r.insert(step{at: time.Duration(i), sent: &message{delivery: d}})
	}
	var got [][2]int
	for _, s := range r.steps {
		got = append(got, [2]int{int(s.sent.delivery.Number), int(s.at)})
	}
	if want := [][2]int{{0, 0}, {2, 2}, {4, 4}, {1, 4}, {5, 5}, {6, 6}}; !slices.Equal(got, want) {
		t.Errorf("the numbers and times are %v, want %v", got, want)
	}
}

func TestChangingAnIDKeepsAllOtherBits(t *testing.T) {
	p := (&Recording{}).Play(time.Time{}, Setup{PlayerCodepage: func() *codepage.Page { return nil }})
	nan := float32(math.NaN())
	for name, messages := range map[string][2]protocol.Message{
		"refused":   {&protocol.DriverSync{Vehicle: 3, Pos: geom.Vec3{X: nan}, Health: 9}, &protocol.DriverSync{Vehicle: 300, Pos: geom.Vec3{X: nan}, Health: 9}},
		"mended":    {&protocol.BulletSync{HitKind: 1, HitID: 3, Origin: geom.Vec3{X: nan}}, &protocol.BulletSync{HitKind: 1, HitID: 300, Origin: geom.Vec3{X: nan}}},
		"unaligned": {&protocol.Damage{Taken: true, Player: 3, Amount: nan}, &protocol.Damage{Taken: true, Player: 300, Amount: nan}},
	} {
		f, want := encode(messages[0], protocol.Dialect{}), encode(messages[1], protocol.Dialect{})
		m, _ := p.recording.decode(f)
		got := p.patch(f, m, func() { changeIDs(m, func(id ID) int { return 100 * id.Number }) })
		if !slices.Equal(got.Payload, want.Payload) {
			t.Errorf("%s: got %s, want %x", name, hex.EncodeToString(got.Payload), want.Payload)
		}
	}
}
