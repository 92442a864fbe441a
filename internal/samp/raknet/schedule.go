package raknet

import (
	"container/heap"
	"time"
)

// schedule is a heap of connections, by when each next needs a flush. The
// times lie in it, so that sifting reads no connection.
type schedule []scheduled

type scheduled struct {
	// order is wake as a number, which compares faster.
	order time.Duration
	conn  *Conn
}

func (s *schedule) move(c *Conn, wake time.Time) {
	if !wake.Equal(c.slot.wake) {
		c.slot.wake = wake
		(*s)[c.slot.index].order = wake.Sub(c.endpoint.epoch)
		heap.Fix(s, c.slot.index)
	}
}

func (s schedule) Len() int           { return len(s) }
func (s schedule) Less(i, j int) bool { return s[i].order < s[j].order }

func (s schedule) Swap(i, j int) {
	s[i], s[j] = s[j], s[i]
	s[i].conn.slot.index, s[j].conn.slot.index = i, j
}

func (s *schedule) Push(item any) {
	c := item.(*Conn)
	c.slot.index = len(*s)
	*s = append(*s, scheduled{c.slot.wake.Sub(c.endpoint.epoch), c})
}

func (s *schedule) Pop() any {
	last := len(*s) - 1
	c := (*s)[last].conn
	(*s)[last], *s = scheduled{}, (*s)[:last]
	return c
}
