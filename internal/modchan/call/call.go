// Package call is the server's end of calls: requests with one answer each,
// from mods to the gamemode and back.
package call

import (
	"bytes"
	"slices"
	"time"

	"knight/internal/config"
	"knight/internal/machine/owner"
	"knight/internal/machine/timer"
	"knight/internal/modchan"
	"knight/internal/samp/mod/exchange"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Calls holds the calls that are under way, and the gamemode's handlers.
type Calls struct {
	*modchan.Handlers[func(*Request)]

	channel  *modchan.Channel
	players  *player.Roster
	timers   *timer.Queue
	settings config.Mods
	peers    player.Table[peer]
}

type peer struct {
	serving []*Request
	callers map[*modchan.Mod]*exchange.Caller
}

// Request is a call from a mod. Only its first answer counts.
type Request struct {
	modchan.Incoming
	Payload []byte

	calls    *Calls
	id       uint32
	deadline *timer.Timer
	owned    *owner.Entry
	ended    bool
}

// New returns calls with no handlers.
func New(channel *modchan.Channel, players *player.Roster, timers *timer.Queue, settings config.Mods) *Calls {
	c := &Calls{modchan.NewHandlers[func(*Request)](channel), channel, players, timers, settings, player.NewLastingTable[peer](players)}
	modchan.Handle(channel, c.serve)
	modchan.Handle(channel, func(in modchan.Incoming, f *wire.Result) modchan.Reason {
		return c.settle(in, f.ID, f.Payload, nil)
	})
	modchan.Handle(channel, func(in modchan.Incoming, f *wire.Failure) modchan.Reason {
		return c.settle(in, f.ID, nil, new(f.Why))
	})
	channel.Ended.Listen(func(m *modchan.Mod, ending modchan.Ending) {
		why, tell := ending.Failure(m)
		c.failAll(m, why, tell)
		delete(c.peers.Of(m.Player).callers, m)
	})
	return c
}

func (c *Calls) serve(in modchan.Incoming, f *wire.Call) modchan.Reason {
	refuse := func(why modchan.Reason) modchan.Reason {
		c.channel.Send(in.Mod, &wire.Failure{ID: f.ID, Why: why.Failure()}, protocol.Essential)
		return why
	}
	peer := c.peers.Of(in.Player)
	if len(peer.serving) >= c.settings.CallsInFlight {
		return refuse(modchan.Busy)
	}
	h, why := c.Admit(in, f.Name, int64(len(f.Payload)))
	if why != modchan.Accepted {
		return refuse(why)
	}
	r := &Request{Incoming: in, Payload: bytes.Clone(f.Payload), calls: c, id: f.ID}
	peer.serving = append(peer.serving, r)
	h.Run(r)
	if !r.ended {
		r.owned = h.Owner.OnDrop(func() { r.Fail(modchan.Reloaded) })
		r.deadline = c.timers.After(c.settings.CallTimeout, func() {
			c.channel.Drop(r.Player, wire.OpCall, modchan.Reason(exchange.Timeout.Code))
			r.Fail(exchange.Timeout)
		})
	}
	return modchan.Accepted
}

// Answer sends the result.
func (r *Request) Answer(payload []byte) {
	if r.ended {
		return
	}
	sent := r.calls.channel.Send(r.Mod, &wire.Result{ID: r.id, Payload: payload}, protocol.Ordered)
	if sent {
		r.end()
	} else {
		r.Fail(exchange.QueueFull)
	}
}

// Fail sends a failure.
func (r *Request) Fail(why wire.Error) {
	if !r.ended {
		r.calls.channel.Send(r.Mod, &wire.Failure{ID: r.id, Why: why}, protocol.Essential)
		r.end()
	}
}

func (r *Request) end() {
	r.ended = true
	r.deadline.Stop()
	r.owned.Release()
	peer := r.calls.peers.Of(r.Player)
	peer.serving = slices.DeleteFunc(peer.serving, func(other *Request) bool { return other == r })
}

// Call calls a mod. done runs once, perhaps before Call returns. The call
// fails when o is dropped.
func (c *Calls) Call(o *owner.Owner, m *modchan.Mod, name string, payload []byte, timeout time.Duration, done exchange.Answered) {
	peer, waiting := c.peers.Of(m.Player), 0
	for _, caller := range peer.callers {
		waiting += caller.Len()
	}
	if waiting >= c.settings.CallsInFlight {
		c.channel.Count(modchan.Busy)
		done(0, nil, new(modchan.Busy.Failure()))
		return
	}
	if peer.callers == nil {
		peer.callers = map[*modchan.Mod]*exchange.Caller{}
	}
	if peer.callers[m] == nil {
		peer.callers[m] = &exchange.Caller{Link: c.channel.Link(m)}
	}
	var sentID uint32
	caller := peer.callers[m]
	owned := o.OnDrop(func() { caller.Settle(sentID, nil, new(modchan.Reloaded)) })
	sentID = caller.Call(name, payload, timeout, func(id uint32, result []byte, failure *wire.Error) {
		owned.Release()
		if failure == &exchange.Timeout {
			c.channel.Count(modchan.Reason(failure.Code))
		}
		done(id, result, failure)
	})
}

func (c *Calls) settle(in modchan.Incoming, id uint32, payload []byte, failure *wire.Error) modchan.Reason {
	caller := c.peers.Of(in.Player).callers[in.Mod]
	settled := caller != nil && caller.Settle(id, payload, failure)
	if !settled {
		c.channel.Count(modchan.Late)
	}
	return modchan.Accepted
}

func (c *Calls) failAll(m *modchan.Mod, why wire.Error, tell bool) {
	peer := c.peers.Of(m.Player)
	for _, r := range slices.Clone(peer.serving) {
		switch {
		case r.Mod != m:
		case tell:
			r.Fail(why)
		default:
			r.end()
		}
	}
	if caller := peer.callers[m]; caller != nil {
		caller.FailAll(why)
	}
}
