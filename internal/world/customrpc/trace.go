package customrpc

import (
	"knight/internal/world/player"
	"knight/rpc"
)

// Trace is [rpc.Router.SetTracer], but the tracer also sees the packets of [RPCs.Withhold].
func (c *RPCs) Trace(begin func(rpc.Packet) (end func(rpc.Fate))) {
	c.tracer, c.ErrorTrace = begin, nil
	c.SetTracer(begin)
}

// Withhold shows a tracer a packet that was not sent to a player, and why. The
// gamemode chose that, so it does not count as a drop.
func (c *RPCs) Withhold(p *player.Player, id uint8, payload []byte, why string) {
	if c.tracer == nil {
		return
	}
	end := c.tracer(rpc.Packet{Peer: c.Peer(p), ID: id, Direction: rpc.Outgoing, Payload: payload, Bits: 8 * len(payload)})
	if end != nil {
		end(rpc.Fate{Dropped: why})
	}
}

// ErrorTrace receives the errors of the handler that took one traced packet,
// including those that come after an await.
type ErrorTrace struct{ Failed func(text string) }
