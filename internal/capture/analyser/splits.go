package analyser

import (
	"bytes"
	"fmt"
	"slices"

	"knight/internal/samp/raknet"
)

const (
	maxParts      = 4096
	maxOpenSplits = 64 // of a connection
	maxSplitBytes = 32 << 20
)

// split is a message of which parts are missing.
type split struct {
	id    uint16
	total uint32
	last  Entry // of the latest part
	parts map[uint32]raknet.Message
	bytes int
}

func partFields(m *raknet.Message) Fields {
	return Fields{{"split", m.SplitID}, {"part", m.Part}, {"parts", m.Parts}}
}

func (a *analyser) part(c *connection, e Entry, m *raknet.Message) {
	i := slices.IndexFunc(c.splits, func(s *split) bool { return s.id == m.SplitID && s.last.ToServer == e.ToServer })
	if m.Parts > maxParts || m.Part >= m.Parts || (i >= 0 && c.splits[i].total != m.Parts) {
		a.damaged(e, fmt.Errorf("part %d of %d does not fit split message %d", m.Part, m.Parts, m.SplitID))
		return
	}
	if a.Acks {
		shown := e
		shown.Kind, shown.Name, shown.Fields = KindTransport, "Part", partFields(m)
		a.show(&shown)
	}
	if i < 0 {
		if len(c.splits) == maxOpenSplits {
			a.abandon(c)
		}
		i, c.splits = len(c.splits), append(c.splits, &split{id: m.SplitID, total: m.Parts, parts: map[uint32]raknet.Message{}})
	}
	s, cost := c.splits[i], len(m.Body)+entryCost
	s.last, s.parts[m.Part] = e, raknet.Message{Body: bytes.Clone(m.Body), Bits: m.Bits}
	s.bytes, a.splitBytes = s.bytes+cost, a.splitBytes+cost
	if len(s.parts) < int(s.total) {
		a.makeRoom()
		return
	}
	a.remove(c, i)
	var whole raknet.Message
	for n := range s.total {
		whole.Body, whole.Bits = append(whole.Body, s.parts[n].Body...), whole.Bits+s.parts[n].Bits
	}
	e.Delivery.Parts = s.total
	a.decode(c, e, whole.Body, whole.Bits)
}

func (a *analyser) makeRoom() {
	for place := a.recent.Front(); a.splitBytes > maxSplitBytes; place = place.Next() {
		for c := place.Value.(*connection); len(c.splits) > 0 && a.splitBytes > maxSplitBytes; {
			a.abandon(c)
		}
	}
}

// abandon gives up the oldest split of a connection.
func (a *analyser) abandon(c *connection) {
	s := c.splits[0]
	a.remove(c, 0)
	a.damaged(s.last, fmt.Errorf("split message %d has only %d of its %d parts", s.id, len(s.parts), s.total))
}

func (a *analyser) remove(c *connection, i int) {
	a.splitBytes -= c.splits[i].bytes
	c.splits = slices.Delete(c.splits, i, i+1)
}
