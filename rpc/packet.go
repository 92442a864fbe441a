package rpc

import (
	"strconv"
	"time"
)

// Direction is the way that a packet goes, as the server sees it.
type Direction uint8

// The directions. Only a handler can have Both.
const (
	Incoming Direction = iota
	Outgoing
	Both
)

// String returns the name that scripts use.
func (d Direction) String() string { return nameOf(d, "incoming", "outgoing", "both") }

func nameOf[T ~uint8](value T, names ...string) string {
	if int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}

// Packet is one custom RPC or custom packet, from or to one player.
type Packet struct {
	Peer      *Peer
	ID        uint8
	Direction Direction
	// Direct makes an outgoing packet skip the handlers.
	Direct bool
	// Payload is valid only during the call that it is passed to.
	Payload []byte
	// Bits is the payload's exact length.
	Bits int
	// Secure is whether it came sealed in a secure session, or will leave so.
	Secure bool
	// Plain makes an outgoing packet not count as secure, because it leaves unencrypted for another mod.
	Plain bool
}

// Peer is a player's connection. The player's counters are part of it, so they
// outlive any handler, and counting needs no allocation. Do not copy one that is in use.
type Peer struct {
	ID      int
	Session uint64
	// Mod is whether the client announced +knight-rpc, or one of its mods has said hello.
	Mod bool
	// Secure is whether the player has a secure session, and Identity is who it
	// has proved them to be, if anyone.
	Secure   bool
	Identity string
	// Sealed is whether their custom RPCs are encrypted. That begins with the
	// first session, and goes on after it has expired.
	Sealed bool

	counters counters
	ledger   ledger
}

// clock lets a peer's tables keep times as offsets: a third of the size, and
// no pointer for the collector to follow.
type clock struct {
	origin  time.Time
	started bool
}

func (c *clock) offset(t time.Time) time.Duration {
	if !c.started {
		c.origin, c.started = t, true
	}
	return t.Sub(c.origin)
}
