package raknet

import "time"

// After one lost datagram, the game client's duplicate window stands still for 10 s.
// The client acks and discards any message numbered 32768 or more past the lost one,
// which blocks an ordered channel for ever. So the use of message numbers is limited.
const (
	maxNumbers = 31000 // in any 10 s
	slotTime   = 100 * time.Millisecond
	slots      = int64(peerTimeout/slotTime) + 1

	// Unreliable messages are held to a rate that stays just under the cap, so
	// they are dropped evenly and reliable ones rarely have to wait.
	unreliableRate  = 3020
	unreliableBurst = 400
	// Batches leave this many numbers unused. Otherwise a crowd's sync would take those
	// of the shots that follow it, and of the 16 parts of a full server's markers.
	batchReserve = 32
)

// numbering hands out message numbers. Its times are ages of the connection.
type numbering struct {
	next   uint64 // never wraps; the wire has its low 16 bits
	age    time.Duration
	used   [slots]uint16
	recent int     // the sum of used
	spent  float64 // of unreliableBurst
	bulk   float64 // spent of bulkBurst

	lastBulk time.Duration
}

func (n *numbering) advance(age time.Duration) {
	if age <= n.age {
		return
	}
	from, to := int64(n.age/slotTime), int64(age/slotTime)
	for slot := max(from, to-slots) + 1; slot <= to; slot++ {
		n.recent -= int(n.used[slot%slots])
		n.used[slot%slots] = 0
	}
	n.spent = max(0, n.spent-(age-n.age).Seconds()*unreliableRate)
	n.bulk = max(0, n.bulk-(age-n.age).Seconds()*bulkRate)
	n.age = age
}

func (n *numbering) room() int { return maxNumbers - n.recent }

func (n *numbering) unreliableRoom() int { return min(n.room(), int(unreliableBurst-n.spent)) }

func (n *numbering) batchRoom() int { return n.unreliableRoom() - batchReserve }

// untilRefill is the time until room may next grow.
func (n *numbering) untilRefill() time.Duration { return slotTime - n.age%slotTime }

func (n *numbering) take() uint16 { return n.takeMany(1) }

// takeMany returns the first of count numbers.
func (n *numbering) takeMany(count int) uint16 {
	first := uint16(n.next)
	n.used[int64(n.age/slotTime)%slots] += uint16(count)
	n.recent += count
	n.spent = min(n.spent+float64(count), unreliableBurst)
	n.next += uint64(count)
	return first
}
