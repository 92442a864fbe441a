package raknet

import "time"

// EndKind says who or what ended a connection.
type EndKind uint8

// The ways in which a connection ends.
const (
	Left     EndKind = iota + 1 // the peer said goodbye
	TimedOut                    // it stopped answering, or never joined
	Dropped                     // it flooded, passed a bound or broke the protocol
	Closed                      // by Close
)

// End tells why a connection ended.
type End struct {
	Kind  EndKind
	Cause string // in plain words, with the peer as the subject
}

// Close discards the inbox and all later input. Messages already sent get a
// few seconds to be acked, and only then is the peer told, because the disconnect
// message could overtake them.
func (c *Conn) Close(cause string) {
	c.inbox = inbox{}
	if c.state < draining {
		c.stop(End{Closed, cause})
		c.state, c.deadline = draining, time.Time{}
		c.host.changed(c)
	}
}

// stop records the first reason to end, and frees what can no longer be delivered.
func (c *Conn) stop(end End) {
	if c.end.Kind == 0 {
		c.end = end
	}
	c.ordering, c.splits = ordering{}, reassembly{}
}

// disconnect discards all other messages, and repeats one last message for a while.
func (c *Conn) disconnect(id byte) {
	last := Outgoing{Body: []byte{id}, Bits: 8, Reliability: Reliable}
	if id == IDDisconnect && c.out.idle() { // otherwise it might wait behind a discarded message
		last.Reliability = ReliableOrdered
	}
	c.out.discard()
	c.out.addReliable(&last, last.cost())
	c.state, c.deadline = disconnecting, time.Time{}
}

// drop ends the connection at once, and frees all that it holds.
func (c *Conn) drop(cause string) {
	c.inbox = inbox{}
	if c.state < disconnecting {
		c.stop(End{Dropped, cause})
		c.disconnect(IDDisconnect)
	}
	c.host.changed(c)
}

// finish ends the connection, and sends nothing more but its last acks.
func (c *Conn) finish(end End) {
	c.stop(end)
	c.out.discard()
	c.state = gone
}

// timeOut sends one disconnect message, in case the peer still receives.
func (c *Conn) timeOut(cause string) {
	if c.state == handshaking {
		c.finish(End{TimedOut, cause})
		return
	}
	c.stop(End{TimedOut, cause})
	c.disconnect(IDDisconnect)
}

// expire acts on the deadlines of a live connection.
func (c *Conn) expire(now time.Time) {
	switch {
	case due(c.deadline, now) && c.state == handshaking:
		c.timeOut("did not finish the handshake")
	case due(c.deadline, now):
		c.timeOut("did not join in time")
	case due(c.out.flight.deadline(), now):
		c.timeOut("left a message unacknowledged for 10 s")
	case due(c.ordering.deadline(), now):
		c.timeOut("held back an ordered message for 10 s")
	case c.splits.expire(now):
		c.timeOut("left a split message unfinished for 10 s")
	}
}
