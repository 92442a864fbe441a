package check

import (
	"bytes"
	"slices"

	"knight/rpc"
)

// shadows returns the earlier handlers that together take every packet of chain[i], or nil if
// it may get one. Limits do not matter: a packet over a handler's limit is dropped, not passed
// on.
func shadows(chain []*rpc.Handler, i int) []int {
	later := chain[i].Options()
	wanted := payloadsOf(later.Filter)
	var found []int
	for _, way := range []rpc.Direction{rpc.Incoming, rpc.Outgoing} {
		if !goes(later, way) {
			continue
		}
		j := slices.IndexFunc(chain[:i], func(h *rpc.Handler) bool {
			o := h.Options()
			return h.Enabled() && goes(o, way) && admitsSenders(o, later) && wanted.within(payloadsOf(o.Filter))
		})
		if j < 0 {
			return nil
		}
		found = append(found, j)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// admitsSenders reports whether earlier takes packets from everyone that later
// does. Only a mod can seal a packet.
func admitsSenders(earlier, later rpc.Options) bool {
	return later.Secure || (!earlier.Secure && (!earlier.ClientMod || later.ClientMod))
}

func goes(o rpc.Options, way rpc.Direction) bool {
	return o.Direction == way || o.Direction == rpc.Both
}

// payloads is the set that a filter matches: payloads with a size from shortest to longest, in
// which pattern starts at some position from first to last.
type payloads struct {
	pattern           []byte
	first, last       int
	shortest, longest int
}

func payloadsOf(f *rpc.Filter) payloads {
	if f == nil {
		return payloads{longest: rpc.MaxPayload}
	}
	size := len(f.Bytes)
	window := size
	if f.Length != nil {
		window = *f.Length
	}
	if f.Offset < 0 || window < size || window > rpc.MaxPayload-f.Offset || (f.Match == rpc.Exact && window != size) {
		return payloads{longest: -1}
	}
	p := payloads{pattern: f.Bytes, first: f.Offset, last: f.Offset, shortest: f.Offset + window, longest: rpc.MaxPayload}
	switch {
	case f.Match == rpc.Exact && f.Length == nil:
		p.longest = p.shortest
	case f.Match == rpc.Contains && f.Length == nil:
		p.last = rpc.MaxPayload - size
	case f.Match == rpc.Contains:
		p.last = p.shortest - size
	}
	return p
}

func (p payloads) none() bool { return p.longest < p.shortest }

// within reports whether every payload of p is also in q. Only p's pattern is known of such a
// payload. So at each of its possible positions, it must contain q's pattern at a position
// that q allows.
func (p payloads) within(q payloads) bool {
	if p.shortest < q.shortest || p.longest > q.longest {
		return false
	}
	if len(q.pattern) == 0 {
		return true
	}
	// Each occurrence of q's pattern in p's covers a range of p's positions. Going backwards gives
	// these ranges in rising order.
	unsettled := p.first
	for at := len(p.pattern) - len(q.pattern); at >= 0; at-- {
		if q.first-at <= unsettled && bytes.HasPrefix(p.pattern[at:], q.pattern) {
			unsettled = max(unsettled, q.last-at+1)
		}
	}
	return unsettled > p.last
}
