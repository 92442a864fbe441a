// Package customrpc joins the routers of custom RPCs and custom packets to the
// players: it sends payloads, and reports the packets that were dropped.
package customrpc

import (
	"bytes"
	"fmt"
	"log/slog"
	"slices"

	"knight/internal/logging"
	"knight/internal/machine/event"
	"knight/internal/machine/timer"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/world/order"
	"knight/internal/world/player"
	"knight/rpc"
)

// RPCs is the traffic between the gamemode and client mods.
type RPCs struct {
	*rpc.Router
	// Dropped is raised at most once a second for each player, id and reason.
	Dropped event.List[func(p *player.Player, id int, reason rpc.Reason, count int)]
	// Sealer is nil for custom packets, which are never sealed.
	Sealer Sealer
	// ErrorTrace is set by the tracer as each packet begins, and is nil for one that
	// it does not follow. A handler takes it before it runs any script.
	ErrorTrace *ErrorTrace

	variant variant
	players *player.Roster
	timers  *timer.Queue
	log     *slog.Logger
	limiter *logging.Limiter
	// pendingDrops have been logged, and wait for Dropped to be raised.
	pendingDrops []rpc.Drop
	tracer       func(rpc.Packet) func(rpc.Fate)
}

// Sealer encrypts custom RPCs for the players who have keys.
type Sealer interface {
	// LeavesPlain reports whether the player's secure mod has left an id to their other mods.
	LeavesPlain(p *player.Player, id uint8) bool
	// SendSealed queues a packet, and reports whether it fitted.
	SendSealed(p *player.Player, packet rpc.Packet, reliable bool) bool
}

// variant holds the differences between custom RPCs and custom packets.
type variant struct {
	// dropped and idKey are the log's words.
	dropped, idKey string
	peer           func(*player.Player) *rpc.Peer
	class          link.Class
}

// New returns a router with no handlers.
func New(players *player.Roster, timers *timer.Queue, log *slog.Logger) *RPCs {
	peer := func(p *player.Player) *rpc.Peer { return &p.Peer }
	return newRPCs(rpc.NewRouter(), variant{"custom RPC dropped", "rpc", peer, link.CustomRPC}, players, timers, log)
}

// Peer returns a player as this router knows them, or nil for nil.
func (c *RPCs) Peer(p *player.Player) *rpc.Peer {
	if p == nil {
		return nil
	}
	return c.variant.peer(p)
}

func newRPCs(router *rpc.Router, f variant, players *player.Roster, timers *timer.Queue, log *slog.Logger) *RPCs {
	c := &RPCs{Router: router, variant: f, players: players, timers: timers, log: log, limiter: logging.NewLimiter(1, 10)}
	// The gamemode has seen the player disconnect, so their last drops are only logged.
	players.Gone.ListenAt(order.LogLastDrops, func(p *player.Player, _ player.Reason) {
		c.Leave(c.Peer(p), func(d rpc.Drop) { c.logDrop(p, d) })
	})
	players.Route(f.class, c.receive)
	return c
}

func (c *RPCs) receive(in player.Incoming) {
	peer := c.Peer(in.Player)
	if in.Malformed {
		c.Drop(in.At, peer, in.Kind.ID, rpc.Malformed)
		return
	}
	c.Receive(in.At, rpc.Packet{Peer: peer, ID: in.Kind.ID, Direction: rpc.Incoming, Payload: in.Payload, Bits: in.Bits})
}

// OnlySecure takes out of recipients those who are not secure, and counts a
// drop for each.
func (c *RPCs) OnlySecure(recipients []*player.Player, id uint8) []*player.Player {
	return slices.DeleteFunc(recipients, func(p *player.Player) bool {
		if !p.Secure {
			c.Drop(c.timers.Now(), &p.Peer, id, rpc.NotSecure)
		}
		return !p.Secure
	})
}

// Delivery says how a payload is sent.
type Delivery struct {
	Reliable bool
	// Direct passes no outgoing handler.
	Direct bool
	// Secure seals it even on an id that is left to the player's other mods.
	Secure bool
}

// SendTo queues one copy of payload for all recipients. An outgoing handler may
// leave any of them out. It returns for how many the payload was queued.
func (c *RPCs) SendTo(recipients []*player.Player, id uint8, payload []byte, how Delivery) (int, error) {
	if !how.Reliable && len(payload) > rpc.MaxUnreliable {
		return 0, fmt.Errorf("an unreliable payload has at most %d bytes, and this one has %d", rpc.MaxUnreliable, len(payload))
	}
	// Copy the payload, because a handler could change the script's array between two recipients.
	packet := rpc.Packet{ID: id, Direction: rpc.Outgoing, Direct: how.Direct, Payload: bytes.Clone(payload), Bits: 8 * len(payload)}
	delivery := protocol.Unreliable
	if how.Reliable {
		delivery = protocol.Ordered
	}
	out := link.Wrap(nil, protocol.Kind{RPC: c.variant.class == link.CustomRPC, ID: id}, payload, delivery)
	out.Recipients = len(recipients)

	queued, now := 0, c.timers.Now()
	for _, p := range recipients {
		hasKeys := p.Sealed && c.Sealer != nil
		packet.Peer, packet.Plain = c.Peer(p), hasKeys && !how.Secure && c.Sealer.LeavesPlain(p, id)
		if c.Send(now, packet, func() bool {
			if hasKeys && !packet.Plain {
				return c.Sealer.SendSealed(p, packet, how.Reliable)
			}
			return p.Transmit(&out)
		}) {
			queued++
		}
	}
	return queued, nil
}
