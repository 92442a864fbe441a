package protocol

// Delivery is how a message travels. Package link turns it into the transport's settings.
type Delivery uint8

// The deliveries.
const (
	// Ordered arrives, in order with all other RPCs, unless the queue is full.
	Ordered Delivery = iota
	// Essential is Ordered for what the other end must not miss. A peer that
	// leaves too much of it unacknowledged is dropped.
	Essential
	// Bulk arrives, has an order of its own, and waits for all other traffic.
	Bulk
	// Reliable arrives, in any order.
	Reliable
	// ReliableSequenced is resent until it arrives, but is dropped if a newer message came first.
	ReliableSequenced
	// Unreliable may be lost, and is dropped if a newer Unreliable message came first.
	Unreliable
	// Sync is Unreliable in a sequence of its own, so that it does not outdate custom messages.
	Sync
	// Unordered may be lost or late, so that no message outdates another.
	Unordered
)

// Reliable reports whether the transport keeps a message, to send it again.
func (d Delivery) Reliable() bool { return d < Unreliable }
