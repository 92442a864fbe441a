package client

import (
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/rpc"
)

// Packet is a custom packet: one whose id neither RakNet nor SA-MP uses.
type Packet struct {
	ID      uint8
	Payload []byte
	// Bits is the exact length of the payload.
	Bits int
}

func (Packet) event() {}

// SendPacket is [Bot.SendRPC] for a packet id, which must be free.
func (b *Bot) SendPacket(id uint8, payload []byte) error {
	return b.sendPacket(id, payload, rpc.MaxPayload, protocol.Ordered)
}

// SendUnreliablePacket is [Bot.SendUnreliableRPC] for a packet id, which must be free.
func (b *Bot) SendUnreliablePacket(id uint8, payload []byte) error {
	return b.sendPacket(id, payload, rpc.MaxUnreliable, protocol.Unreliable)
}

func (b *Bot) sendPacket(id uint8, payload []byte, limit int, how protocol.Delivery) error {
	if err := rpc.CheckPacketID(int(id)); err != nil {
		return err
	}
	if err := checkSize(payload, limit); err != nil {
		return err
	}
	return b.act(func() { b.transmit(link.Wrap(nil, protocol.Packet(id), payload, how).ToServer()) })
}
