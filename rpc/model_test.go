package rpc

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// model is the contract, written as plainly as can be.
type model struct {
	handlers []*modelHandler // in the order of registration
	windows  map[windowKey][]time.Time
	pending  map[dropKey]int
	reported map[dropKey]time.Time
}

type modelHandler struct {
	Options
	id              uint8
	plain, disabled bool
	real            *Handler
}

type windowKey struct {
	peer  *Peer
	id    uint8
	limit int
}

type dropKey struct {
	peer *Peer
	id   uint8
	why  Reason
}

// route returns the handler that is to run, if any.
func (m *model) route(now time.Time, p Packet) *modelHandler {
	var fitting []*modelHandler
	why := Unhandled
	for _, h := range m.handlers {
		switch {
		case h.id != p.ID || h.disabled || (h.Direction != Both && h.Direction != p.Direction) || !slowMatch(h.Filter, p.Payload):
		case h.ClientMod && !p.Peer.Mod:
			why = ClientMod
		default:
			fitting = append(fitting, h)
		}
	}
	if len(fitting) == 0 {
		if p.Direction == Incoming {
			m.pending[dropKey{p.Peer, p.ID, why}]++
		}
		return nil
	}
	rank := func(h *modelHandler) int {
		if h.plain {
			return -100
		}
		return h.Priority
	}
	owner := slices.MaxFunc(fitting, func(a, b *modelHandler) int { return cmp.Compare(rank(a), rank(b)) })
	if len(p.Payload) > owner.MaxSize {
		m.pending[dropKey{p.Peer, p.ID, MaxSize}]++
		return nil
	}
	if key := (windowKey{p.Peer, p.ID, owner.RateLimit}); p.Direction == Incoming && owner.RateLimit > 0 {
		if seen := m.windows[key]; len(seen) > 0 && now.Sub(seen[0]) >= time.Second {
			delete(m.windows, key)
		}
		if len(m.windows[key]) == owner.RateLimit {
			m.pending[dropKey{p.Peer, p.ID, RateLimit}]++
			return nil
		}
		m.windows[key] = append(m.windows[key], now)
	}
	return owner
}

func (m *model) report(now time.Time) (due map[dropKey]int, next time.Time) {
	due = map[dropKey]int{}
	for key, count := range m.pending {
		if at := m.reported[key].Add(time.Second); !at.After(now) {
			due[key], m.reported[key] = count, now
			delete(m.pending, key)
		} else if next.IsZero() || at.Before(next) {
			next = at
		}
	}
	return due, next
}

func randomBytes(rng *rand.Rand, most int) []byte {
	data := make([]byte, rng.IntN(most+1))
	for i := range data {
		data[i] = byte(rng.IntN(2))
	}
	return data
}

func randomHandler(rng *rand.Rand, id uint8) *modelHandler {
	h := &modelHandler{id: id, plain: rng.IntN(4) == 0, Options: Options{
		Direction: Direction(rng.IntN(3)), MaxSize: rng.IntN(8), RateLimit: rng.IntN(4), ClientMod: rng.IntN(3) == 0,
	}}
	if !h.plain {
		h.Priority = rng.IntN(3) - 1
		h.Filter = &Filter{Match: Match(rng.IntN(3)), Bytes: randomBytes(rng, 2), Offset: rng.IntN(4) - 1}
		if rng.IntN(3) == 0 {
			h.Filter.Length = new(rng.IntN(4) - 1)
		}
	}
	return h
}

func TestAgainstModel(t *testing.T) {
	outcomes := map[Reason]int{}
	for seed := range uint64(30) {
		checkAgainstModel(t, seed, outcomes)
	}
	for _, why := range []Reason{ClientMod, Unhandled, MaxSize, RateLimit} {
		if outcomes[why] < 100 {
			t.Errorf("only %d drops for %v were tried", outcomes[why], why)
		}
	}
}

func checkAgainstModel(t *testing.T, seed uint64, outcomes map[Reason]int) {
	rng, r, now := rand.New(rand.NewPCG(seed, 0)), NewRouter(), start
	m := &model{windows: map[windowKey][]time.Time{}, pending: map[dropKey]int{}, reported: map[dropKey]time.Time{}}
	peers := []*Peer{{}, {Mod: true}, {Mod: true}}
	var ran []*modelHandler
	for step := range 3000 {
		id, who := []uint8{firstFree, lastFree}[rng.IntN(2)], rng.IntN(len(peers))
		switch dice := rng.IntN(200); {
		case dice < 5:
			h := randomHandler(rng, id)
			fn := func(Packet) bool { ran = append(ran, h); return true }
			if h.plain {
				h.real, _, _ = r.Plain(int(id), fn, h.Options)
				m.handlers = slices.DeleteFunc(m.handlers, func(old *modelHandler) bool { return old.plain && old.id == id })
			} else {
				h.real = chain(t, r, int(id), fn, h.Options)
			}
			m.handlers = append(m.handlers, h)
		case dice < 8 && len(m.handlers) > 0:
			i := rng.IntN(len(m.handlers))
			m.handlers[i].real.Remove()
			m.handlers = slices.Delete(m.handlers, i, i+1)
		case dice < 10 && len(m.handlers) > 0:
			h := m.handlers[rng.IntN(len(m.handlers))]
			h.disabled = !h.disabled
			h.real.SetEnabled(!h.real.Enabled())
		case dice < 11:
			r.Leave(peers[who], nil)
			maps.DeleteFunc(m.pending, func(key dropKey, _ int) bool { return key.peer == peers[who] })
			peers[who] = &Peer{Mod: peers[who].Mod}
		case dice < 25:
			now = now.Add(time.Duration(rng.IntN(4)) * 100 * time.Millisecond)
		case dice < 45:
			got := map[dropKey]int{}
			next := r.Report(now, func(d Drop) {
				got[dropKey{d.Peer, d.ID, d.Reason}] = d.Count
				outcomes[d.Reason] += d.Count
			})
			if want, wantNext := m.report(now); !maps.Equal(got, want) || !next.Equal(wantNext) {
				t.Fatalf("seed %d, step %d: reported %v, next %v; want %v, next %v", seed, step, got, next, want, wantNext)
			}
		default:
			p := Packet{Peer: peers[who], ID: id, Payload: randomBytes(rng, 4)}
			ran = nil
			if rng.IntN(4) == 0 {
				p.Direction = Outgoing
				r.Send(now, p, fits)
			} else {
				r.Receive(now, p)
			}
			if want := m.route(now, p); (want == nil && len(ran) > 0) || (want != nil && !slices.Equal(ran, []*modelHandler{want})) {
				t.Fatalf("seed %d, step %d: %d handlers ran, want %+v", seed, step, len(ran), want)
			}
		}
	}
}
