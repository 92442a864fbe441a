package rpc

import "time"

// Reason is why a packet was dropped.
type Reason uint8

// The reasons.
const (
	Malformed Reason = iota // its frame did not parse
	NotJoined               // its sender has not joined
	ClientMod               // only a handler for mods would have taken it
	Unhandled               // no handler fits
	MaxSize                 // larger than its owner allows
	RateLimit               // its bucket was full
	QueueFull               // no room in the recipient's queue
	Vetoed                  // an outgoing handler returned false
	Invalid                 // its owner's Valid refused it
	NotSecure               // only a handler of sealed packets would have taken it, or a secure send skipped the player
	reasonCount
)

// String returns the name that scripts and the log use.
func (r Reason) String() string {
	return nameOf(r, "malformed", "not_joined", "client_mod", "unhandled", "max_size", "rate_limit", "queue_full", "vetoed", "invalid", "not_secure")
}

// Drop sums up the packets of one player and id that were dropped for one
// reason since the last report.
type Drop struct {
	// Peer is nil for all who have not joined.
	Peer   *Peer
	ID     uint8
	Reason Reason
	// Limit is the max_size or rate_limit that the last of them exceeded, and
	// Size is that one's payload in bytes. Either is 0 where there is none.
	Count, Limit, Size int
}

// Drop counts a packet that was refused before Receive. The peer is nil if
// the sender has not joined.
func (r *Router) Drop(at time.Time, peer *Peer, id uint8, why Reason) {
	p := &Packet{Peer: peer, ID: id}
	if why == NotSecure { // only Receive gives this reason to an incoming packet
		p.Direction = Outgoing
	}
	r.drop(at, p, why, 0, r.trace(p))
}

func (r *Router) drop(at time.Time, p *Packet, why Reason, limit int, tr *trace) {
	if tr != nil {
		tr.finish(why.String(), limit)
	}
	r.routes[p.ID].dropped[why]++
	l := &r.notJoined
	if p.Peer != nil {
		l = &p.Peer.ledger
	}
	t := l.tally(at, p.ID, why)
	if t == nil {
		return
	}
	t.limit, t.size = int32(limit), int32(len(p.Payload))
	t.count++
	if t.count == 1 {
		l.peer = p.Peer
		r.waiting.add(l, l.dueTime(t))
	}
}

// Report hands fn the drops that are due: for each player, id and reason the
// first at once, and then a sum at most once a second. It returns when the
// next is due, or the zero time if none is waiting. fn may use the router.
//
// A player's drops beyond 128 pairs of id and reason within a second show in
// Stats alone.
func (r *Router) Report(now time.Time, fn func(Drop)) (next time.Time) {
	if r.waiting.first == nil || now.Before(r.waiting.due) {
		return r.waiting.due
	}
	// Drops that fn causes go on a new list, so this loop ends.
	l := r.waiting.first
	r.waiting = ledgers{}
	for l != nil {
		following := l.next
		l.next, l.listed = nil, false
		if now.Before(l.due) {
			r.waiting.add(l, l.due)
		} else {
			r.report(l, now, fn)
		}
		l = following
	}
	r.waiting.prune()
	return r.waiting.due
}

func (r *Router) report(l *ledger, now time.Time, fn func(Drop)) {
	offset := l.clock.offset(now)
	for i := range l.used {
		switch t := &l.tallies[i]; {
		case t.count == 0:
		case offset < t.due:
			r.waiting.add(l, l.dueTime(t))
		default:
			t.due = offset + time.Second
			fn(l.take(i))
		}
	}
}

// Leave forgets a peer. fn, unless nil, gets the peer's drops that have not
// been reported yet, even if the last report was less than a second ago.
func (r *Router) Leave(peer *Peer, fn func(Drop)) {
	l := &peer.ledger
	l.closed = true
	if l.listed {
		r.waiting.prune()
	}
	for i := range l.used {
		if drop := l.take(i); drop.Count > 0 && fn != nil {
			fn(drop)
		}
	}
}
