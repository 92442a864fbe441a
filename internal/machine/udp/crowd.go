package udp

import (
	"encoding/binary"
	"math/bits"
	"net/netip"
	"time"
)

const (
	// gathering is the longest that a crowd's datagrams wait to be read.
	gathering = 2 * time.Millisecond
	// A crowd is counted anew this often.
	census = 100 * time.Millisecond
	// So many of the 256 marks take about 75 senders. It ends at half as many.
	crowdMarks = 64
)

// crowd tells when so many peers are sending that waking for each datagram
// would cost more than handling it. It counts senders and not datagrams, so a
// few peers that wait for each answer are never one, however fast they ask.
type crowd struct {
	present bool
	marks   [4]uint64 // a bit for each hash of an address
	ends    time.Time
}

func (c *crowd) hear(from netip.AddrPort) {
	ip := from.Addr().As16()
	key := uint64(binary.BigEndian.Uint32(ip[12:]))<<16 | uint64(from.Port())
	hash := key * 0x9e3779b97f4a7c15 >> 56
	c.marks[hash/64] |= 1 << (hash % 64)
}

// count ends a census that is due, and reports whether present has changed.
func (c *crowd) count(now time.Time) (changed bool) {
	if now.Before(c.ends) {
		return false
	}
	marks, needed, was := 0, crowdMarks, c.present
	for _, word := range c.marks {
		marks += bits.OnesCount64(word)
	}
	if was {
		needed /= 2
	}
	// A census that ends late may be of a crowd that is long gone.
	*c = crowd{present: marks >= needed && now.Sub(c.ends) < census, ends: now.Add(census)}
	return c.present != was
}
