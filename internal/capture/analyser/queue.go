package analyser

import (
	"bytes"
	"time"

	"knight/internal/samp/dump"
)

// A datagram between unknown ends waits for at most this much later traffic.
const (
	lookAhead      = 12 * time.Second // two pings
	lookAheadBytes = 8 << 20
	entryCost      = 192
)

// queue keeps the order of the file while its first datagram waits.
type queue struct {
	waiting []dump.Datagram
	bytes   int
}

func (q *queue) len() int             { return len(q.waiting) }
func (q *queue) first() dump.Datagram { return q.waiting[0] }

func (q *queue) push(d dump.Datagram) {
	d.Data = bytes.Clone(d.Data)
	q.waiting, q.bytes = append(q.waiting, d), q.bytes+len(d.Data)+entryCost
}

func (q *queue) pop() {
	q.bytes -= len(q.waiting[0].Data) + entryCost
	q.waiting[0], q.waiting = dump.Datagram{}, q.waiting[1:]
}

func (q *queue) overdue() bool {
	return q.bytes > lookAheadBytes || q.waiting[len(q.waiting)-1].Elapsed-q.waiting[0].Elapsed > lookAhead
}
