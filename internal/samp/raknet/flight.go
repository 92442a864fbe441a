package raknet

import (
	"sort"
	"time"

	"knight/internal/machine"
)

const (
	// New messages wait while the oldest unacked one is this far back, or this
	// old, so that a peer with little room spends it on the oldest.
	maxFlight    = maxOrderAhead
	maxFlightLag = 2 * time.Second
	// unprovenResends limits the resends on a timer to an address that has never acked.
	unprovenResends = 3
)

// flight holds the reliable messages that have left, from the oldest unacked on.
type flight struct {
	pacing
	sent     ring[sentMessage] // by number
	load     int               // window cost of the unacked
	bulkLoad int               // the part of that which is bulk
	resendAt time.Time         // no resend is due earlier
	deferred bool              // some lie beyond the window, and have no timer
	proven   bool              // the peer has shown that it receives our datagrams
}

type sentMessage struct {
	Message
	charge      charge
	first, last time.Time
	resends     int
	acked, bulk bool
}

// promptLoad leaves bulk out, so that bulk never closes the window for the rest.
func (f *flight) promptLoad() int { return f.load - f.bulkLoad }

func (f *flight) hasRoom(now time.Time) bool {
	return f.sent.len == 0 ||
		(f.promptLoad() < f.window && f.sent.len < maxFlight && now.Sub(f.sent.at(0).first) < maxFlightLag)
}

func (f *flight) add(now time.Time, m *Message, paid charge, bulk bool) {
	f.sent.push(sentMessage{Message: *m, charge: paid, first: now, last: now, bulk: bulk})
	f.load += windowCost(m)
	if bulk {
		f.bulkLoad += windowCost(m)
	}
	f.resendAt = machine.Earliest(f.resendAt, now.Add(f.timeout(0)))
}

// deadline is when the oldest message has gone unacked for too long.
func (f *flight) deadline() time.Time {
	if f.sent.len == 0 {
		return time.Time{}
	}
	return f.sent.at(0).first.Add(peerTimeout)
}

// acknowledge subtracts the acked messages from the queue's charge, and reports
// whether there were any. Each range is found by a binary search, and the work
// for one datagram is limited, so that overlapping ranges stay cheap.
func (f *flight) acknowledge(at time.Time, acks []Range, charged *charge) bool {
	if f.sent.len == 0 {
		return false
	}
	base, before, work := f.sent.at(0).Number, f.load, 2*f.sent.len
	offset := func(i int) int { return int(f.sent.at(i).Number - base) }
	var newest time.Time
	withoutBulk := f.bulkLoad == 0
	settle := func(from, to int) {
		i := sort.Search(f.sent.len, func(i int) bool { return offset(i) >= from })
		for ; i < f.sent.len && offset(i) <= to && work > 0; i, work = i+1, work-1 {
			m := f.sent.at(i)
			if m.acked {
				continue
			}
			if m.resends == 0 { // otherwise it is unknown which copy was acked
				newest = m.first
			}
			f.load -= windowCost(&m.Message)
			f.acked(windowCost(&m.Message))
			if m.bulk {
				f.bulkAcked(at, m)
			}
			charged.subtract(m.charge)
			m.acked, m.Body = true, nil
		}
	}
	for _, ack := range acks {
		from, to := int(ack.First-base), int(ack.Last-base)
		if from > to { // it spans the oldest
			settle(0, to)
			to = 1 << 16
		}
		settle(from, to)
	}
	if f.load == before {
		return false
	}
	if !newest.IsZero() {
		if withoutBulk { // measure the path anew, or bulk would take a longer route for its own queue
			f.fastest = maxTimeout
		}
		f.sample(at.Sub(newest))
	}
	for f.sent.len > 0 && f.sent.at(0).acked {
		f.sent.pop()
	}
	if f.sent.len == 0 {
		f.resendAt, f.deferred = time.Time{}, false
	} else if f.deferred || !f.proven {
		f.resendAt = at
	}
	f.proven = true
	return true
}

// resend repeats overdue messages among the oldest that fit the window, and
// returns their count. An unproven peer gets them along with any ack instead
// of on a timer, or it might stop asking before it has the answer.
func (f *flight) resend(now time.Time, p *packer, acking bool) (count int) {
	asked := acking && !f.proven
	if !asked && !due(f.resendAt, now) {
		return 0
	}
	f.resendAt, f.deferred = time.Time{}, false
	var promptLoad, bulkLoad int
	for i := range f.sent.len {
		m := f.sent.at(i)
		if m.acked || (!f.proven && !asked && m.resends >= unprovenResends) {
			continue
		}
		load := &promptLoad
		if m.bulk {
			load = &bulkLoad
		}
		if *load >= f.window {
			f.deferred = true
			if m.bulk {
				continue
			}
			break
		}
		*load += windowCost(&m.Message)
		if asked || due(m.last.Add(f.timeout(m.resends)), now) {
			p.add(&m.Message)
			m.last = now
			m.resends++
			count++
		}
		f.resendAt = machine.Earliest(f.resendAt, m.last.Add(f.timeout(m.resends)))
	}
	if count > 0 {
		f.lost(now)
	}
	return count
}
