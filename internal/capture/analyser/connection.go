package analyser

import (
	"container/list"

	"knight/internal/samp/dump"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
	"knight/internal/samp/secret"
)

const maxConnections = 4096

// connection is what earlier messages tell about later ones.
type connection struct {
	ends
	place *list.Element
	name  string

	dialect      protocol.Dialect
	dialectKnown bool
	up, down     window
	splits       []*split // oldest first

	dialogs secret.Dialogs
	// claims has the versions of typed messages that the player's mods listed.
	claims map[uint8]wire.Definition
}

func (a *analyser) connection(at ends) *connection {
	c := a.connections[at]
	if c != nil {
		a.recent.MoveToBack(c.place)
		return c
	}
	if len(a.connections) == maxConnections {
		a.forget(a.recent.Front().Value.(*connection))
	}
	c = &connection{ends: at, dialect: protocol.Dialect{Page: a.Codepage}}
	if a.header != nil {
		for _, listed := range a.header.Clients {
			if listed.Address == at.client {
				c.name, c.dialect.DL, c.dialectKnown = listed.Nick, listed.Protocol == dump.Protocol03DL, listed.Protocol != ""
			}
		}
	}
	a.Connections++
	a.connections[at], c.place = c, a.recent.PushBack(c)
	return c
}

func (a *analyser) forget(c *connection) {
	for len(c.splits) > 0 {
		a.abandon(c)
	}
	delete(a.connections, c.ends)
	a.recent.Remove(c.place)
}

// arrived takes a message, or a part of one, as it lay in a datagram.
func (a *analyser) arrived(c *connection, e Entry, m *raknet.Message) {
	e.Player, e.Delivery = c.name, &Delivery{Number: m.Number, Reliability: m.Reliability, Channel: m.Channel, Order: m.Order}
	seen := &c.down
	if e.ToServer {
		seen = &c.up
	}
	switch {
	case !seen.add(m.Number):
		a.resend(e, m)
	case m.Split:
		a.part(c, e, m)
	default:
		a.decode(c, e, m.Body, m.Bits)
	}
}

func (a *analyser) resend(e Entry, m *raknet.Message) {
	e.Kind, e.Name, e.Fields = KindTransport, "Resend", Fields{{"number", m.Number}}
	if m.Split {
		e.Fields = append(e.Fields, partFields(m)...)
	} else if frame, err := a.codec.Parse(m.Body, m.Bits); err == nil {
		e.Fields = append(e.Fields, Field{"of", a.nameOf(frame, e.ToServer)})
	}
	a.Resends++
	a.show(&e)
}

// window remembers which of the last 32768 message numbers it has seen.
type window struct {
	seen    [1 << 15 / 64]uint64
	next    uint16
	started bool
}

// add reports whether number is new.
func (w *window) add(number uint16) bool {
	word := func(n uint16) *uint64 { return &w.seen[int(n/64)%len(w.seen)] }
	if !w.started {
		w.started, w.next = true, number
	}
	for ahead := number - w.next; ahead < 1<<15; ahead = number - w.next {
		if w.next%64 == 0 && ahead >= 64 {
			*word(w.next), w.next = 0, w.next+64
		} else {
			*word(w.next) &^= 1 << (w.next % 64)
			w.next++
		}
	}
	fresh := *word(number)>>(number%64)&1 == 0
	*word(number) |= 1 << (number % 64)
	return fresh
}
