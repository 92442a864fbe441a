package wire

import "knight/internal/samp/raknet"

// Delivery is how a frame travels.
type Delivery uint8

// The ways to travel.
const (
	// Ordered arrives, in order with all other RPCs, unless the queue is full.
	Ordered Delivery = iota
	// Essential is Ordered for what the other end must not miss. A peer that
	// leaves too much of it unacknowledged is dropped.
	Essential
	// Unreliable may be lost, and is never late.
	Unreliable
	// Bulk is reliable, has an order of its own, and waits for all other traffic.
	Bulk
	// Unordered may be lost or late, so that no frame outdates another.
	Unordered
)

// The ordering channels. The first two are those of custom RPCs.
const (
	orderedChannel    = 2
	unreliableChannel = 3
	bulkChannel       = 4
)

// Reliable reports whether the transport keeps a frame, to send it again.
func (d Delivery) Reliable() bool { return d != Unreliable && d != Unordered }

// Outgoing is a message for the transport that travels in this way.
func (d Delivery) Outgoing(body []byte, bits int) raknet.Outgoing {
	out := raknet.Outgoing{Body: body, Bits: bits, Reliability: raknet.ReliableOrdered, Channel: orderedChannel}
	switch d {
	case Essential:
		out.Essential = true
	case Unreliable:
		out.Reliability, out.Channel = raknet.UnreliableSequenced, unreliableChannel
	case Unordered:
		out.Reliability, out.Channel = raknet.Unreliable, 0
	case Bulk:
		out.Channel, out.Bulk = bulkChannel, true
	}
	return out
}
