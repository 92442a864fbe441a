package cluster

import (
	"time"

	"knight/internal/machine/timer"
)

// Everyone addresses every server of the network, the sender included.
const Everyone = 0

// Link carries frames between nodes, at most once each, and those of one
// sender in order. It calls back on the node's goroutine, but never from Send.
type Link interface {
	// Send addresses one instance or [Everyone]. done may be nil.
	Send(to uint64, frame []byte, done func(error))
	// Close sends what is queued, if it can.
	Close(done func())
}

// localDelay is the delay of an answer that crosses no network. It keeps calls
// asynchronous, and keeps a loop of calls from stopping a virtual clock.
const localDelay = time.Millisecond

// loopback is the link of a server that is alone.
type loopback struct {
	timers *timer.Queue
	node   *Node
}

func (l *loopback) Send(_ uint64, frame []byte, done func(error)) {
	l.timers.After(localDelay, func() {
		l.node.Receive(frame)
		if done != nil {
			done(nil)
		}
	})
}

func (*loopback) Close(done func()) { done() }
