package link

import (
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// The server's ordering channels. The game needs all RPCs on one channel, and
// open.mp's numbers for sync and RPCs are known to work.
const (
	syncChannel       = 1
	rpcChannel        = 2
	unreliableChannel = 3
	bulkChannel       = 4
)

// transports has the transport's settings for each delivery.
var transports = [...]struct {
	reliability     raknet.Reliability
	channel         uint8
	essential, bulk bool
}{
	protocol.Ordered:           {reliability: raknet.ReliableOrdered, channel: rpcChannel},
	protocol.Essential:         {reliability: raknet.ReliableOrdered, channel: rpcChannel, essential: true},
	protocol.Bulk:              {reliability: raknet.ReliableOrdered, channel: bulkChannel, bulk: true},
	protocol.Reliable:          {reliability: raknet.Reliable},
	protocol.ReliableSequenced: {reliability: raknet.ReliableSequenced},
	protocol.Unreliable:        {reliability: raknet.UnreliableSequenced, channel: unreliableChannel},
	protocol.Sync:              {reliability: raknet.UnreliableSequenced, channel: syncChannel},
	protocol.Unordered:         {reliability: raknet.Unreliable},
}

// ToServer returns the message as a client hands it to its connection. A client
// sends all but bulk on channel 0, so that its messages keep their order.
func (m Message) ToServer() raknet.Outgoing {
	t := &transports[m.Delivery]
	out := raknet.Outgoing{Body: m.Body, Bits: m.Bits, Reliability: t.reliability, Essential: t.essential, Bulk: t.bulk}
	if t.bulk {
		out.Channel = t.channel
	}
	return out
}
