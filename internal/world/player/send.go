package player

import (
	"bytes"
	"iter"
	"slices"

	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// The ordering channels. The game needs all RPCs on one, and open.mp's numbers
// are known to work. Unreliable custom RPCs have their own, so that newer sync
// does not outdate them.
const (
	SyncChannel       = 1
	RPCChannel        = 2
	UnreliableChannel = 3
)

type sender struct{ codec protocol.Codec }

func (s *sender) encode(m protocol.Message, d protocol.Dialect, recipients int) raknet.Outgoing {
	body, bits := s.codec.Encode(m, d)
	return raknet.Outgoing{
		Body: bytes.Clone(body), Bits: bits, Recipients: recipients,
		Reliability: raknet.ReliableOrdered, Channel: RPCChannel, Essential: true,
	}
}

// Send queues a stock RPC for him, reliably and in order.
func (p *Player) Send(m protocol.Message) { p.Conn.Send(p.roster.encode(m, p.Dialect, 1)) }

// Broadcast sends a stock RPC to everyone.
func (r *Roster) Broadcast(m protocol.Message) { r.SendTo(r.All(), m) }

// SendTo sends a stock RPC to several players, encoded once for each dialect.
func (r *Roster) SendTo(players iter.Seq[*Player], m protocol.Message) {
	recipients := slices.Collect(players)
	encoded := map[protocol.Dialect]raknet.Outgoing{}
	for _, p := range recipients {
		out, ok := encoded[p.Dialect]
		if !ok {
			out = r.encode(m, p.Dialect, len(recipients))
			encoded[p.Dialect] = out
		}
		p.Conn.Send(out)
	}
}

// Others yields everyone but p.
func (r *Roster) Others(p *Player) iter.Seq[*Player] {
	return func(yield func(*Player) bool) {
		for _, other := range r.listed {
			if other != p && !yield(other) {
				return
			}
		}
	}
}
