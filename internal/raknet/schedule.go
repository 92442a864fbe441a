package raknet

import (
	"container/heap"
	"time"
)

// schedule is a heap of connections, by when each next needs a flush.
type schedule []*Conn

func (s *schedule) move(c *Conn, wake time.Time) {
	if !wake.Equal(c.slot.wake) {
		c.slot.wake = wake
		heap.Fix(s, c.slot.index)
	}
}

func (s schedule) Len() int           { return len(s) }
func (s schedule) Less(i, j int) bool { return s[i].slot.wake.Before(s[j].slot.wake) }

func (s schedule) Swap(i, j int) {
	s[i], s[j] = s[j], s[i]
	s[i].slot.index, s[j].slot.index = i, j
}

func (s *schedule) Push(item any) {
	c := item.(*Conn)
	c.slot.index = len(*s)
	*s = append(*s, c)
}

func (s *schedule) Pop() any {
	last := len(*s) - 1
	c := (*s)[last]
	(*s)[last], *s = nil, (*s)[:last]
	return c
}
