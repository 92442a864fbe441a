package blob

import (
	"bytes"
	"slices"

	"knight/internal/samp/mod/exchange"
)

// store bounds the memory of all blobs, and holds the outgoing ones. A gamemode
// that sends one file to every player needs it only once.
type store struct {
	exchange.Memory
	held []*content
}

type content struct {
	data    []byte
	senders int
}

// keep returns a copy of data, or nil if there is no room for one.
func (s *store) keep(data []byte) *content {
	i := slices.IndexFunc(s.held, func(c *content) bool { return bytes.Equal(c.data, data) })
	if i < 0 {
		taken := s.Take(len(data))
		if !taken {
			return nil
		}
		i, s.held = len(s.held), append(s.held, &content{data: bytes.Clone(data)})
	}
	s.held[i].senders++
	return s.held[i]
}

func (s *store) release(c *content) {
	c.senders--
	if c.senders == 0 {
		s.Used -= len(c.data)
		s.held = slices.DeleteFunc(s.held, func(other *content) bool { return other == c })
	}
}
