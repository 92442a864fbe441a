package exchange

import (
	"maps"
	"slices"
	"time"

	"knight/internal/machine/timer"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// Caller matches answers to the calls that one end has made.
type Caller struct {
	Link    Link
	waiting map[uint32]waitingCall
}

// Answered gets the end of a call. The payload is valid only meanwhile.
type Answered func(id uint32, payload []byte, failure *wire.Error)

type waitingCall struct {
	done     Answered
	deadline *timer.Timer
}

// Len is how many calls are unanswered.
func (c *Caller) Len() int { return len(c.waiting) }

// Call sends a call, and returns its id. done runs once, perhaps before that.
func (c *Caller) Call(name string, payload []byte, timeout time.Duration, done Answered) uint32 {
	c.Link.IDs.call++
	id := c.Link.IDs.call
	if !c.Link.Send(&wire.Call{ID: id, Name: name, Payload: payload}, protocol.Ordered) {
		done(id, nil, &QueueFull)
		return id
	}
	if c.waiting == nil {
		c.waiting = map[uint32]waitingCall{}
	}
	c.waiting[id] = waitingCall{done, c.Link.Timers.After(timeout, func() { c.Settle(id, nil, &Timeout) })}
	return id
}

// Settle ends a call, and reports whether it was still waiting.
func (c *Caller) Settle(id uint32, payload []byte, failure *wire.Error) bool {
	call, ok := c.waiting[id]
	if ok {
		delete(c.waiting, id)
		call.deadline.Stop()
		call.done(id, payload, failure)
	}
	return ok
}

// FailAll ends every call, oldest first.
func (c *Caller) FailAll(why wire.Error) {
	for _, id := range slices.Sorted(maps.Keys(c.waiting)) {
		c.Settle(id, nil, &why)
	}
}
