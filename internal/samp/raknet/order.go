package raknet

import (
	"bytes"
	"time"

	"knight/internal/machine"
)

const (
	maxOrderAhead = 1024
	maxHeldBytes  = 256 << 10
)

// ordering tracks each channel, and holds ordered messages that came early.
type ordering struct {
	channels [channels]channel
	held     map[heldKey]Incoming
	bytes    int
}

type channel struct {
	ordered, sequenced uint16 // the indexes expected next
	held               int
	expires            time.Time // of the gap, while any are held
}

type heldKey struct {
	channel uint8
	order   uint16
}

// newest reports whether a sequenced message is the latest so far.
func (o *ordering) newest(m *Message) bool {
	ch := &o.channels[m.Channel]
	if m.Order-ch.sequenced >= halfRange {
		return false
	}
	ch.sequenced = m.Order + 1
	return true
}

// ahead is how many ordered messages must be delivered before m.
func (o *ordering) ahead(m *Message) uint16 { return m.Order - o.channels[m.Channel].ordered }

// hasRoom never refuses the expected message, which alone can free the rest.
func (o *ordering) hasRoom(ahead uint16) bool {
	return ahead == 0 || (ahead <= maxOrderAhead && o.bytes < maxHeldBytes)
}

func (o *ordering) hold(at time.Time, m *Message) {
	key := heldKey{m.Channel, m.Order}
	if _, taken := o.held[key]; taken {
		return
	}
	if o.held == nil {
		o.held = map[heldKey]Incoming{}
	}
	o.held[key] = m.incoming(at, bytes.Clone(m.Body))
	o.bytes += len(m.Body) + entryCost
	ch := &o.channels[m.Channel]
	ch.held++
	if ch.held == 1 {
		o.progress(at, m.Channel)
	}
}

// progress gives the gap on a channel its full time again.
func (o *ordering) progress(at time.Time, channel uint8) {
	o.channels[channel].expires = at.Add(peerTimeout)
}

// advance counts one message as delivered, and releases the next if it is held.
func (o *ordering) advance(at time.Time, channel uint8) (Incoming, bool) {
	ch := &o.channels[channel]
	ch.ordered++
	if ch.held == 0 {
		return Incoming{}, false
	}
	o.progress(at, channel)
	key := heldKey{channel, ch.ordered}
	next, ok := o.held[key]
	if ok {
		delete(o.held, key)
		ch.held--
		o.bytes -= len(next.Body) + entryCost
	}
	return next, ok
}

// deadline is when the oldest gap has lasted too long.
func (o *ordering) deadline() (first time.Time) {
	if o.bytes == 0 {
		return first
	}
	for i := range o.channels {
		if ch := &o.channels[i]; ch.held > 0 {
			first = machine.Earliest(first, ch.expires)
		}
	}
	return first
}
