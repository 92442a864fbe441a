package rpc

import (
	"maps"
	"slices"
	"testing"
	"time"
	"unsafe"
)

var start = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)

func ms(n int) time.Time { return start.Add(time.Duration(n) * time.Millisecond) }

func pass(Packet) bool { return true }
func fits() bool       { return true }

func packet(peer *Peer, id uint8, size int) Packet {
	return Packet{Peer: peer, ID: id, Payload: make([]byte, size), Bits: 8 * size}
}

func chain(t testing.TB, r *Router, id int, fn Func, options Options) *Handler {
	t.Helper()
	h, err := r.Chain(id, fn, options)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func wantStats(t *testing.T, r *Router, id int, delivered, sent uint64, dropped map[Reason]uint64) {
	t.Helper()
	if s := r.Stats(id); s.Delivered != delivered || s.Sent != sent || !maps.Equal(s.Dropped, dropped) {
		t.Errorf("stats of %d are %+v, want %d delivered, %d sent, dropped %v", id, s, delivered, sent, dropped)
	}
}

func TestBurstAndReload(t *testing.T) {
	r, peer, options := NewRouter(), &Peer{}, Options{RateLimit: 20}
	chain(t, r, 200, pass, options)
	for range 100 {
		r.Receive(ms(500), packet(peer, 200, 0))
	}
	wantStats(t, r, 200, 20, 0, map[Reason]uint64{RateLimit: 80})

	r.Clear(200)
	h := chain(t, r, 200, pass, options)
	r.Receive(ms(1499), packet(peer, 200, 0))
	if h.Delivered() != 0 {
		t.Error("a new handler emptied the bucket")
	}
	r.Receive(ms(1499), packet(&Peer{}, 200, 0))
	r.Receive(ms(1500), packet(peer, 200, 0))
	if h.Delivered() != 2 {
		t.Errorf("%d delivered, want one of a new connection and one of a new bucket", h.Delivered())
	}
}

func TestOversizeDoesNotFallThrough(t *testing.T) {
	r, peer := NewRouter(), &Peer{}
	chain(t, r, 200, pass, Options{MaxSize: 2048, RateLimit: 2})
	roomy := chain(t, r, 200, pass, Options{MaxSize: MaxPayload})
	for _, size := range []int{2049, 600, 2048} {
		r.Receive(start, packet(peer, 200, size))
	}
	wantStats(t, r, 200, 2, 0, map[Reason]uint64{MaxSize: 1})
	if roomy.Delivered() != 0 {
		t.Error("padding steered a packet")
	}
}

func TestMoreLimitsThanInlineBuckets(t *testing.T) {
	r, peer := NewRouter(), &Peer{}
	for limit := 1; limit <= 2*inlineBuckets; limit++ {
		chain(t, r, 200, pass, Options{MaxSize: 1, RateLimit: limit, Filter: &Filter{Bytes: []byte{byte(limit)}}})
	}
	for range 2*inlineBuckets + 1 {
		for limit := 1; limit <= 2*inlineBuckets; limit++ {
			r.Receive(start, Packet{Peer: peer, ID: 200, Payload: []byte{byte(limit)}})
		}
	}
	for _, h := range r.Handlers(200) {
		if limit := h.Options().RateLimit; h.Delivered() != uint64(limit) {
			t.Errorf("a limit of %d let %d through", limit, h.Delivered())
		}
	}
}

func TestManagingHandlers(t *testing.T) {
	r := NewRouter()
	old, none, _ := r.Plain(230, pass, Options{Source: "a.js:1"})
	low := chain(t, r, 230, pass, Options{Priority: -1})
	first, second := chain(t, r, 230, pass, Options{}), chain(t, r, 230, pass, Options{})
	plain, replaced, _ := r.Plain(230, pass, Options{})
	if none != nil || replaced != old || old.Options().Source != "a.js:1" || old.Remove() {
		t.Error("the first plain handler was not replaced")
	}
	if !slices.Equal(r.Handlers(230), []*Handler{first, second, low, plain}) || !plain.Plain() || low.Plain() || low.ID() != 230 {
		t.Error("wrong list of handlers")
	}
	if !first.Remove() || first.Remove() {
		t.Error("Remove must succeed once")
	}
	got := []int{r.RemovePlain(230), r.RemovePlain(230), r.Clear(230 + 256), r.Clear(230), r.Clear(230), r.RemovePlain(-1)}
	if !slices.Equal(got, []int{1, 0, 0, 2, 0, 0}) || second.Remove() {
		t.Errorf("removed %v", got)
	}
}

func TestBadRegistrations(t *testing.T) {
	r := NewRouter()
	kept, _, _ := r.Plain(200, pass, Options{})
	for want, options := range map[string]Options{
		"got 65536": {MaxSize: 65536}, "max_size": {MaxSize: -1}, "rate_limit": {RateLimit: -1},
		"direction": {Direction: 3}, "match": {Filter: &Filter{Match: 3}}, "priority": {Priority: 1}, "filter": {Filter: &Filter{}},
	} {
		_, _, err := r.Plain(200, pass, options)
		wantError(t, err, want)
	}
	_, err := r.Chain(200+256, pass, Options{})
	wantError(t, err, "out of range")
	_, err = r.Chain(200, nil, Options{})
	wantError(t, err, "function")
	if !slices.Equal(r.Handlers(200), []*Handler{kept}) {
		t.Error("a refused registration changed the handlers")
	}
}

func TestFilterIsCopied(t *testing.T) {
	r, filter := NewRouter(), &Filter{Bytes: []byte{0}, Length: new(1)}
	h := chain(t, r, 200, pass, Options{MaxSize: 1, Filter: filter})
	filter.Bytes[0], *filter.Length, h.Options().Filter.Offset = 9, 9, 9
	r.Receive(start, packet(&Peer{}, 200, 1))
	wantStats(t, r, 200, 1, 0, nil)
}

func TestChangeInsideHandlerWaitsForNextPacket(t *testing.T) {
	r := NewRouter()
	var added *Handler
	chain(t, r, 200, func(Packet) bool {
		r.Clear(200)
		added = chain(t, r, 200, pass, Options{})
		return false
	}, Options{})
	for want := range uint64(2) {
		r.Receive(start, packet(&Peer{}, 200, 0))
		if added.Delivered() != want {
			t.Errorf("the new handler ran %d times, want %d", added.Delivered(), want)
		}
	}
}

func TestOutgoingHandler(t *testing.T) {
	r, peer := NewRouter(), &Peer{}
	h := chain(t, r, 201, func(p Packet) bool {
		if p.Direction != Outgoing || !r.Send(start, p, fits) {
			t.Error("wrong direction, or the handler's own copy was stopped")
		}
		return len(p.Payload) > 0
	}, Options{Direction: Both, MaxSize: 1, RateLimit: 1})
	got := []bool{
		r.Send(start, packet(peer, 201, 0), fits), r.Send(start, packet(peer, 201, 1), fits),
		r.Send(start, packet(peer, 201, 2), fits), r.Send(start, packet(peer, 201, 1), func() bool { return false }),
	}
	if !slices.Equal(got, []bool{false, true, false, false}) || h.Delivered() != 3 {
		t.Errorf("queued %v in %d calls", got, h.Delivered())
	}
	wantStats(t, r, 201, 0, 4, map[Reason]uint64{Vetoed: 1, MaxSize: 1, QueueFull: 1})

	chain(t, r, 202, func(p Packet) bool { r.Leave(p.Peer, nil); return true }, Options{Direction: Outgoing})
	if r.Send(start, packet(peer, 202, 0), fits) {
		t.Error("queued for a player whom the handler kicked")
	}
}

func TestPanicLeavesOutgoingHandlersWorking(t *testing.T) {
	r := NewRouter()
	h := chain(t, r, 201, func(Packet) bool { panic("bug") }, Options{Direction: Outgoing})
	for range 2 {
		func() {
			defer func() { _ = recover() }()
			r.Send(start, packet(&Peer{}, 201, 0), fits)
		}()
	}
	if h.Delivered() != 2 {
		t.Errorf("the handler ran %d times", h.Delivered())
	}
}

func TestNewPeersCostNoAllocation(t *testing.T) {
	const runs = 20
	r, peers, small, large := NewRouter(), make([]Peer, runs+1), []byte{1}, []byte{1, 2}
	for id := 200; id <= lastFree; id++ {
		chain(t, r, id, pass, Options{Direction: Both, MaxSize: 1, RateLimit: 1, Filter: &Filter{Match: Contains, Bytes: small}})
	}
	if n := testing.AllocsPerRun(runs, func() {
		peer := &peers[0]
		peers = peers[1:]
		queued := 0
		for id := range 256 {
			for _, payload := range [][]byte{small, small, large, nil} {
				p := Packet{Peer: peer, ID: uint8(id), Payload: payload}
				r.Receive(start, p)
				r.Send(start, p, func() bool { queued++; return queued%2 == 0 })
			}
			r.Drop(start, nil, uint8(id), NotJoined)
		}
		r.Report(start, func(Drop) {})
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
	if size := unsafe.Sizeof(Peer{}); size > 6400 {
		t.Errorf("a peer takes %d bytes", size)
	}
}

func BenchmarkReceive(b *testing.B) {
	for _, c := range []struct {
		name            string
		first, ids, len int
	}{
		{"delivered", 200, 1, 8}, {"rate_limit", 201, 1, 8}, {"max_size", 200, 1, 9},
		{"unhandled", 202, 1, 8}, {"every_id", 0, 256, 9},
	} {
		b.Run(c.name, func(b *testing.B) {
			r, p, now := NewRouter(), packet(&Peer{}, 0, c.len), time.Now()
			chain(b, r, 200, pass, Options{MaxSize: 8, RateLimit: 1<<31 - 1})
			chain(b, r, 201, pass, Options{MaxSize: 8, RateLimit: 1})
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				p.ID = uint8(c.first + i&(c.ids-1))
				r.Receive(now, p)
			}
		})
	}
}
