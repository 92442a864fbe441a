package cluster

import (
	"errors"
	"maps"
	"slices"

	"knight/internal/machine/owner"
	"knight/internal/machine/timer"
)

const (
	// MaxValue is the size of the largest value. NATS takes four times that by default.
	MaxValue = 256 << 10
	// maxQueued and maxQueuedBytes bound the calls under way, and likewise the messages that wait.
	maxQueued      = 4096
	maxQueuedBytes = 16 << 20
)

// call is something that the gamemode has asked for and awaits.
type call struct {
	serial uint64
	size   int
	start  func(*call)
	failed func(*Error)

	owned    *owner.Entry
	deadline *timer.Timer
	// asked are the instances whose answer is awaited.
	asked []uint64
	// A request sets replied. A search sets playerName and located.
	replied    func([]byte)
	playerName string
	located    func(*Sighting)
}

type calls struct {
	open      map[uint64]*call
	openBytes int
	serial    uint64
}

// begin starts a call, or has it wait during the warm-up. The call
// fails when o is dropped.
func (n *Node) begin(o *owner.Owner, c *call) {
	why := checkSize(c.size)
	if why == nil && (len(n.open) >= maxQueued || n.openBytes+c.size > maxQueuedBytes) {
		why = failure(Busy, "too many calls are under way: the limit is %d, with %d MiB of values", maxQueued, maxQueuedBytes>>20)
	}
	if failed := c.failed; why != nil {
		n.background.After(localDelay, func() { failed(why) })
		return
	}
	if n.open == nil {
		n.open = map[uint64]*call{}
	}
	n.serial++
	c.serial, n.open[n.serial] = n.serial, c
	n.openBytes += c.size
	c.owned = o.OnDrop(func() { n.fail(c, failure(Reloaded, "the gamemode has ended")) })
	if !n.warmUp.Pending() {
		n.launch(c)
	}
}

func checkSize(size int) *Error {
	if size > MaxValue {
		return ErrTooLarge
	}
	return nil
}

func (n *Node) launch(c *call) {
	start := c.start
	c.start = nil
	if why := n.unavailable(); why != nil {
		n.fail(c, why)
		return
	}
	// A server that gets this call must already know the handlers that were set before it.
	n.publishHandlers()
	start(c)
}

// release launches the calls that waited for the warm-up to end.
func (n *Node) release() {
	for _, c := range n.openCalls() {
		if c.start != nil {
			n.launch(c)
		}
	}
}

func (n *Node) openCalls() []*call {
	list := make([]*call, 0, len(n.open))
	for _, serial := range slices.Sorted(maps.Keys(n.open)) {
		list = append(list, n.open[serial])
	}
	return list
}

// end reports whether the call was still open.
func (n *Node) end(c *call) bool {
	if n.open[c.serial] != c {
		return false
	}
	delete(n.open, c.serial)
	n.openBytes -= c.size
	c.deadline.Stop()
	c.owned.Release()
	return true
}

// endSoon is for a result that needs no frame. Script code must not
// run inside its own call, nor while the node is in the middle of a change.
func (n *Node) endSoon(c *call, tell func()) {
	if n.end(c) {
		n.background.After(localDelay, tell)
	}
}

func (n *Node) fail(c *call, why *Error) { n.endSoon(c, func() { c.failed(why) }) }

func (n *Node) failCalls(why *Error, which func(*call) bool) {
	for _, c := range n.openCalls() {
		if which(c) {
			n.fail(c, why)
		}
	}
}

// failIfUnsent returns what the link is to call about a frame of c.
func (n *Node) failIfUnsent(c *call) func(error) {
	return func(err error) {
		if why, ok := errors.AsType[*Error](err); ok {
			n.fail(c, why)
		} else if err != nil {
			n.fail(c, failure(Unavailable, "the cluster cannot be reached: %v", err))
		}
	}
}
