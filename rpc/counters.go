package rpc

import "time"

// inlineBuckets is one for every free RPC id, and some for ids whose handlers
// differ in their limits. A peer who needs yet more takes them from the heap.
const inlineBuckets = 96

// bucket counts the packets delivered in one second, on one id under one limit.
type bucket struct {
	closes      time.Duration
	limit, used int32
	next        int32 // another bucket of the same id
}

// counters are one peer's buckets. They are numbered from 1, and 0 is none.
type counters struct {
	clock  clock
	extra  []bucket
	count  int32
	first  [255 - lastRakNetPacket]int32 // from the lowest id that either router has
	inline [inlineBuckets]bucket
}

// admit counts a packet on a free id, unless its bucket is full.
func (c *counters) admit(at time.Time, id uint8, limit int32) bool {
	now := c.clock.offset(at)
	first := &c.first[id-lastRakNetPacket-1]
	var closed *bucket
	for n := *first; n != 0; {
		b := c.bucket(n)
		switch {
		case now >= b.closes:
			closed = b
		case b.limit == limit && b.used == limit:
			return false
		case b.limit == limit:
			b.used++
			return true
		}
		n = b.next
	}
	if closed == nil {
		c.count++
		if c.count > inlineBuckets {
			c.extra = append(c.extra, bucket{})
		}
		closed = c.bucket(c.count)
		closed.next, *first = *first, c.count
	}
	closed.closes, closed.limit, closed.used = now+time.Second, limit, 1
	return true
}

func (c *counters) bucket(n int32) *bucket {
	if n <= inlineBuckets {
		return &c.inline[n-1]
	}
	return &c.extra[n-1-inlineBuckets]
}
