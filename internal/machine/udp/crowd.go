package udp

import (
	"math/bits"
	"net/netip"
	"time"
)

const (
	// usualReadDelay is the longest that a crowd's datagrams wait to be read. It is
	// doubled from largeCrowdMarks, which takes about 250 senders.
	usualReadDelay, largeCrowdMarks = time.Millisecond, 160
	// Senders and datagrams are counted again this often.
	countPeriod = 100 * time.Millisecond
	// A crowd begins with so many of the 256 marks, which takes about 75 senders,
	// and so many datagrams in and out in one period. It ends at two thirds of either.
	crowdMarks, crowdDatagrams = 64, 1500
)

// crowd tells when a socket is so busy that fewer wake-ups are worth a little
// latency. It counts senders as well as datagrams, so a
// few peers that wait for each answer never count as a crowd, however fast they ask.
type crowd struct {
	present   bool
	large     bool
	marks     [4]uint64 // a bit for each hash of an address
	datagrams int
	ends      time.Time
}

func (c *crowd) record(from netip.AddrPort) {
	hash := peerKey(from) * 0x9e3779b97f4a7c15 >> 56
	c.datagrams++
	c.marks[hash/64] |= 1 << (hash % 64)
}

// readDelay is how long after one read the next is due.
func (c *crowd) readDelay() time.Duration {
	if c.large {
		return 2 * usualReadDelay
	}
	return usualReadDelay
}

// count ends a counting period that is due, and reports whether present has changed.
func (c *crowd) count(now time.Time) (changed bool) {
	if now.Before(c.ends) {
		return false
	}
	marks, datagrams, was := 0, c.datagrams, c.present
	for _, word := range c.marks {
		marks += bits.OnesCount64(word)
	}
	large := marks >= largeCrowdMarks
	if was {
		marks, datagrams = marks*3/2, datagrams*3/2
	}
	// If the period ends late, its senders may have stopped long ago.
	present := marks >= crowdMarks && datagrams >= crowdDatagrams && now.Sub(c.ends) < countPeriod
	*c = crowd{present: present, large: large, ends: now.Add(countPeriod)}
	return c.present != was
}
