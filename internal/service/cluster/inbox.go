package cluster

import (
	"time"

	"knight/internal/machine/timer"
)

// inbox holds messages and requests for the gamemode. It is emptied on the
// game's timers, so what arrives during a reload waits for the next version.
type inbox struct {
	waiting      []arrival
	waitingBytes int
	draining     *timer.Timer
}

type arrival struct {
	*frame
	at time.Time
}

func (n *Node) enqueue(f *frame) {
	a, paused := arrival{f, n.background.Now()}, n.host.Paused()
	switch {
	case n.idTaken:
	case f.kind == request && f.instance == n.instance && paused:
		// The pause waits for system.start or system.stop, which may be awaiting this request.
		n.serve(a)
	case f.kind == publish && !paused && n.subscribers[f.topic] == nil:
	case len(n.waiting) >= maxQueued || n.waitingBytes+len(f.value) > maxQueuedBytes:
		n.warn("dropped a message from the cluster: too many wait for the gamemode", "topic", f.topic, "from", f.server, "waiting", len(n.waiting))
		if f.kind == request {
			n.refuse(f, failure(Busy, "too many messages wait on %s", n.id))
		}
	default:
		n.waiting = append(n.waiting, a)
		n.waitingBytes += len(f.value)
		if !n.draining.Pending() {
			n.draining = n.game.After(0, n.deliver)
		}
	}
}

// deliver hands over one message at a time, so that the loop serves players in between.
func (n *Node) deliver() {
	a := n.waiting[0]
	n.waiting[0], n.waiting = arrival{}, n.waiting[1:]
	n.waitingBytes -= len(a.value)
	if len(n.waiting) > 0 {
		n.draining = n.game.After(0, n.deliver)
	}
	if a.kind == request {
		n.serve(a)
	} else if listeners := n.subscribers[a.topic]; listeners != nil {
		for hear := range listeners.All() {
			hear(n.message(a.frame))
		}
	}
}

func (n *Node) message(f *frame) Message {
	return Message{Topic: f.topic, Server: f.server, Self: f.instance == n.instance, Value: f.value}
}
