package rpc

import (
	"slices"
	"testing"
	"time"
)

func wantReport(t *testing.T, r *Router, now, wantNext time.Time, want ...Drop) {
	t.Helper()
	var got []Drop
	if next := r.Report(now, func(d Drop) { got = append(got, d) }); !slices.Equal(got, want) || !next.Equal(wantNext) {
		t.Errorf("report is %+v, next %v; want %+v, next %v", got, next, want, wantNext)
	}
}

var never time.Time

func TestFirstDropAtOnceThenSums(t *testing.T) {
	r, a, b := NewRouter(), &Peer{ID: 1}, &Peer{ID: 2}
	chain(t, r, 200, pass, Options{MaxSize: 4, RateLimit: 1})
	wantReport(t, r, ms(0), never)
	r.Receive(ms(0), packet(a, 200, 5))
	wantReport(t, r, ms(0), never, Drop{a, 200, MaxSize, 1, 4, 5})

	r.Receive(ms(10), packet(a, 200, 6))
	r.Receive(ms(10), packet(a, 200, 7))
	r.Receive(ms(10), packet(a, 200, 1))
	r.Receive(ms(10), packet(a, 200, 2))
	r.Receive(ms(10), packet(b, 200, 5))
	r.Receive(ms(10), packet(nil, 200, 5))
	wantReport(t, r, ms(10), ms(1000),
		Drop{a, 200, RateLimit, 1, 1, 2}, Drop{b, 200, MaxSize, 1, 4, 5}, Drop{nil, 200, NotJoined, 1, 0, 0})
	wantReport(t, r, ms(999), ms(1000))
	wantReport(t, r, ms(1000), never, Drop{a, 200, MaxSize, 2, 4, 7})
}

func TestLeaveHandsOverTheRest(t *testing.T) {
	r, peer := NewRouter(), &Peer{}
	want := Drop{Peer: peer, ID: 25, Reason: Malformed, Count: 1}
	r.Drop(ms(0), peer, 25, Malformed)
	wantReport(t, r, ms(0), never, want)
	r.Drop(ms(1), peer, 25, Malformed)
	var got []Drop
	r.Leave(peer, func(d Drop) { got = append(got, d) })
	if !slices.Equal(got, []Drop{want}) {
		t.Errorf("Leave gave %+v", got)
	}
	r.Drop(ms(2), peer, 25, Malformed)
	wantReport(t, r, ms(2), never)
	wantStats(t, r, 25, 0, 0, map[Reason]uint64{Malformed: 3})
}

func TestListenerMayKickAndCauseDrops(t *testing.T) {
	r, peers := NewRouter(), []*Peer{{ID: 0}, {ID: 1}, {ID: 2}}
	for _, peer := range peers {
		r.Drop(start, peer, 200, Unhandled)
		r.Drop(start, peer, 201, Unhandled)
	}
	var heard, left []int
	onLeave := func(d Drop) { left = append(left, d.Peer.ID) }
	next := r.Report(start, func(d Drop) {
		heard = append(heard, d.Peer.ID)
		r.Leave(peers[0], onLeave)
		r.Leave(peers[1], onLeave)
		r.Drop(start, d.Peer, d.ID, d.Reason)
	})
	if !slices.Equal(heard, []int{0, 2, 2}) || !slices.Equal(left, []int{0, 1, 1}) || !next.Equal(ms(1000)) {
		t.Errorf("heard of %v, on leaving of %v, next at %v", heard, left, next)
	}
}

func TestFloodOverAllIDsIsBounded(t *testing.T) {
	r, flooder, other := NewRouter(), &Peer{}, &Peer{}
	for id := range 256 {
		r.Receive(ms(0), packet(flooder, uint8(id), 0))
	}
	r.Receive(ms(0), packet(other, 255, 0))
	reports := map[*Peer]int{}
	r.Report(ms(0), func(d Drop) { reports[d.Peer]++ })
	if reports[flooder] != maxTallies || reports[other] != 1 {
		t.Errorf("%d reports of the flooder, %d of the other", reports[flooder], reports[other])
	}
	r.Receive(ms(999), packet(flooder, 255, 0))
	r.Receive(ms(1000), packet(flooder, 255, 0))
	wantReport(t, r, ms(1000), never, Drop{Peer: flooder, ID: 255, Reason: Unhandled, Count: 1})
	wantStats(t, r, 255, 0, 0, map[Reason]uint64{Unhandled: 4})
}
