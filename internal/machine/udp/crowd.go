package udp

import (
	"math/bits"
	"net/netip"
	"time"
)

const (
	// gathering is the longest that a crowd's datagrams wait to be read. It is
	// doubled from largeCrowdMarks, which takes about 250 senders.
	gathering, largeCrowdMarks = time.Millisecond, 160
	// A crowd is counted anew this often.
	census = 100 * time.Millisecond
	// A crowd begins with so many of the 256 marks, which takes about 75 senders,
	// and so many datagrams in and out in a census. It ends at two thirds of either.
	crowdMarks, crowdDatagrams = 64, 1500
)

// crowd tells when a socket is so busy that fewer wake-ups are worth a little
// latency. It counts senders as well as datagrams, so a
// few peers that wait for each answer are never one, however fast they ask.
type crowd struct {
	present   bool
	large     bool
	marks     [4]uint64 // a bit for each hash of an address
	datagrams int
	ends      time.Time
}

func (c *crowd) hear(from netip.AddrPort) {
	hash := peerKey(from) * 0x9e3779b97f4a7c15 >> 56
	c.datagrams++
	c.marks[hash/64] |= 1 << (hash % 64)
}

// patience is how long after one read the next is due.
func (c *crowd) patience() time.Duration {
	if c.large {
		return 2 * gathering
	}
	return gathering
}

// count ends a census that is due, and reports whether present has changed.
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
	// A census that ends late may be of a crowd that is long gone.
	present := marks >= crowdMarks && datagrams >= crowdDatagrams && now.Sub(c.ends) < census
	*c = crowd{present: present, large: large, ends: now.Add(census)}
	return c.present != was
}
