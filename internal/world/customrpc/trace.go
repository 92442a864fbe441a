package customrpc

import (
	"knight/internal/world/player"
	"knight/rpc"
)

// Trace is [rpc.Router.SetTracer], and also for what is withheld from the router.
func (c *RPCs) Trace(begin func(rpc.Packet) (end func(rpc.Fate))) {
	c.tracer, c.Witness = begin, nil
	c.SetTracer(begin)
}

// Withhold shows a tracer the copy that a send spared a player, and why. That is
// the gamemode's wish, and so counts as no drop.
func (c *RPCs) Withhold(p *player.Player, id uint8, payload []byte, why string) {
	if c.tracer == nil {
		return
	}
	if end := c.tracer(rpc.Packet{Peer: c.Peer(p), ID: id, Direction: rpc.Outgoing, Payload: payload, Bits: 8 * len(payload)}); end != nil {
		end(rpc.Fate{Dropped: why})
	}
}

// Witness hears of the errors of the handler that took one traced packet, also
// of those that come after an await.
type Witness struct{ Failed func(text string) }
