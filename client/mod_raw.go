package client

import (
	"fmt"

	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
	"knight/rpc"
)

// RawRPC is an RPC of a mod that runs outside the bot, with the choices that it gave to RakNet.
type RawRPC struct {
	ID      uint8
	Payload []byte
	// Reliability is 0 for unreliable, 1 for unreliable and sequenced, 2 for reliable,
	// 3 for reliable and ordered, and 4 for reliable and sequenced.
	Reliability uint8
	// Channel is the ordering channel, from 0 to 31.
	Channel uint8
	// LowPriority makes a reliable and ordered RPC wait for all other traffic.
	LowPriority bool
}

// SendRawRPC sends an RPC exactly as it is given, and so never sealed.
func (b *Bot) SendRawRPC(r RawRPC) error {
	if err := checkSize(r.Payload, rpc.MaxPayload); err != nil {
		return err
	}
	out := raknet.Outgoing{Reliability: raknet.Reliability(r.Reliability), Channel: r.Channel}
	out.Bulk = r.LowPriority && out.Reliability == raknet.ReliableOrdered
	out.Body, out.Bits = protocol.AppendRPC(nil, r.ID, r.Payload, 8*len(r.Payload))
	return b.try(func() error {
		sent := b.transmit(out)
		if !sent {
			return fmt.Errorf("cannot send %d bytes with the reliability %d on channel %d", len(r.Payload), r.Reliability, r.Channel)
		}
		return nil
	})
}
