package rpc

import (
	"bytes"
	"time"
)

// maxTallies has room for every free RPC id at once, nearly twice over.
const maxTallies = 128

// tally sums drops of one id and reason between reports.
type tally struct {
	due         time.Duration // no report before this
	count       uint32
	limit, size int32
	reason      Reason
}

// ledger holds one peer's tallies, so that one peer's flood cannot hide the drops of another.
type ledger struct {
	peer   *Peer
	clock  clock
	closed bool

	listed bool
	next   *ledger
	due    time.Time // of the earliest tally, while listed

	used      int
	fullUntil time.Duration     // no tally is free before this, so a flood need not search
	ids       [maxTallies]uint8 // of each tally; apart, for a fast search
	tallies   [maxTallies]tally
}

// tally finds or opens the tally of id and why. It is nil if there is no room.
func (l *ledger) tally(at time.Time, id uint8, why Reason) *tally {
	if l.closed {
		return nil
	}
	for i := 0; ; i++ {
		skip := bytes.IndexByte(l.ids[i:l.used], id)
		if skip < 0 {
			break
		}
		i += skip
		if l.tallies[i].reason == why {
			return &l.tallies[i]
		}
	}
	now := l.clock.offset(at)
	i := l.freeTally(now)
	if i < 0 {
		return nil
	}
	l.ids[i], l.tallies[i] = id, tally{due: now, reason: why}
	return &l.tallies[i]
}

func (l *ledger) freeTally(now time.Duration) int {
	if l.used < maxTallies {
		l.used++
		return l.used - 1
	}
	if now < l.fullUntil {
		return -1
	}
	soonest := now + time.Second // an unreported tally stays in use at least that long
	for i := range l.tallies {
		switch t := &l.tallies[i]; {
		case t.count > 0:
		case t.due <= now:
			return i
		default:
			soonest = min(soonest, t.due)
		}
	}
	l.fullUntil = soonest
	return -1
}

func (l *ledger) dueTime(t *tally) time.Time { return l.clock.origin.Add(t.due) }

// take empties a tally.
func (l *ledger) take(i int) Drop {
	t := &l.tallies[i]
	drop := Drop{Peer: l.peer, ID: l.ids[i], Reason: t.reason, Count: int(t.count), Limit: int(t.limit), Size: int(t.size)}
	t.count = 0
	return drop
}

// ledgers lists those with drops to report, in the order of their first.
type ledgers struct {
	first, last *ledger
	due         time.Time // the earliest of them
}

// add lists l, so that Report looks at it no later than due.
func (s *ledgers) add(l *ledger, due time.Time) {
	if s.first == nil || due.Before(s.due) {
		s.due = due
	}
	if !l.listed || due.Before(l.due) {
		l.due = due
	}
	if l.listed {
		return
	}
	if s.first == nil {
		s.first = l
	} else {
		s.last.next = l
	}
	s.last, l.listed = l, true
}

// prune takes closed ledgers off the list, and computes its due time again.
func (s *ledgers) prune() {
	l := s.first
	*s = ledgers{}
	for l != nil {
		following := l.next
		l.next, l.listed = nil, false
		if !l.closed {
			s.add(l, l.due)
		}
		l = following
	}
}
