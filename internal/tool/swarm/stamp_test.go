package swarm

import (
	"math"
	"testing"
	"time"

	"knight/internal/capture"
	"knight/internal/capture/traffic"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

func stampOf(pos geom.Vec3) uint32 {
	return math.Float32bits(pos.X)&0xFF | math.Float32bits(pos.Y)&0xFF<<8 | math.Float32bits(pos.Z)&0xFF<<16
}

// agrees reports whether body is a sync, and fails the test if readSync and the codec disagree.
func agrees(t *testing.T, body []byte, bits int) bool {
	player, stamp, ok := readSync(body, bits)
	var codec protocol.Codec
	frame, err := codec.Parse(body, bits)
	if err != nil || frame.Kind.ID != body[0] {
		return false
	}
	var onFoot protocol.RelayedOnFootSync
	var driver protocol.RelayedDriverSync
	wantPlayer, wantPos := &onFoot.Player, &onFoot.Pos
	if codec.Decode(&driver, frame, protocol.Dialect{}) == nil {
		wantPlayer, wantPos = &driver.Player, &driver.Pos
	} else if codec.Decode(&onFoot, frame, protocol.Dialect{}) != nil {
		return false
	}
	if !ok || player != *wantPlayer || stamp != stampOf(*wantPos) {
		t.Errorf("%x: got player %d, stamp %x, %v; want %d, %x", body, player, stamp, ok, *wantPlayer, stampOf(*wantPos))
	}
	return true
}

func TestReadsTheSyncThatOpenMPRelayed(t *testing.T) {
	seen := map[byte]int{}
	for _, recording := range capture.All() {
		for _, m := range traffic.Messages(recording) {
			if !m.ToServer && agrees(t, m.Body, m.Bits) {
				seen[m.Body[0]]++
			}
		}
	}
	if seen[200] == 0 || seen[207] == 0 {
		t.Errorf("compared only %v", seen)
	}
}

func FuzzReadSync(f *testing.F) {
	var s swarm
	s.routes = newRoutes(OneSpot, 10)
	sizes := map[int]bool{}
	for i := range 2 * len(gaits) {
		var relayed protocol.Message
		switch m := s.pose(&bot{index: i, vehicle: uint16(i / len(gaits))}, time.Minute).(type) {
		case *protocol.OnFootSync:
			relayed = &protocol.RelayedOnFootSync{Player: 777, OnFootSync: *m}
		case *protocol.DriverSync:
			relayed = &protocol.RelayedDriverSync{Player: 777, DriverSync: *m}
		}
		body, _ := new(protocol.Codec).Encode(relayed, protocol.Dialect{})
		sizes[len(body)] = true
		f.Add(body)
	}
	if len(sizes) < 5 {
		f.Errorf("the bots' syncs have only the sizes %v", sizes)
	}
	f.Fuzz(func(t *testing.T, body []byte) { agrees(t, body, 8*len(body)) })
}

func TestAStampOutlastsItsRangeAndBarelyMovesABot(t *testing.T) {
	pos := geom.Vec3{X: 2999.9, Y: -2999.9, Z: 0}
	for _, sent := range []moment{0, 167 * time.Second, 168 * time.Second, 9 * time.Hour} {
		moved := stamped(pos, tickOf(sent))
		between(t, "the shift", float64(moved.Sub(pos).Length()), 0, 0.1)
		for _, age := range []moment{-time.Millisecond, 0, 2 * time.Minute} {
			if got := sentAt(stampOf(moved), sent+age).moment(); got != sent {
				t.Errorf("sent at %v and %v old: got %v", sent, age, got)
			}
		}
	}
}

func TestPercentiles(t *testing.T) {
	var h histogram
	for n := range 100_000 {
		h.add(time.Duration(n+1) * time.Microsecond)
	}
	p := h.percentiles()
	for want, got := range map[float64]float64{50: p.P50, 90: p.P90, 99: p.P99, 99.9: p.P999, 100: p.Max} {
		between(t, "a percentile", got, want*0.996, want*1.004)
	}
	h.add(never)
	h.add(-1)
	between(t, "the least", int64(h.quantile(1e-9)), 0, 0)
}
