package client

import (
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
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
	return b.sendPacket(id, payload, rpc.MaxPayload, raknet.ReliableOrdered)
}

// SendUnreliablePacket is [Bot.SendUnreliableRPC] for a packet id, which must be free.
func (b *Bot) SendUnreliablePacket(id uint8, payload []byte) error {
	return b.sendPacket(id, payload, rpc.MaxUnreliable, raknet.UnreliableSequenced)
}

func (b *Bot) sendPacket(id uint8, payload []byte, limit int, reliability raknet.Reliability) error {
	if err := rpc.CheckPacketID(int(id)); err != nil {
		return err
	}
	if err := checkSize(payload, limit); err != nil {
		return err
	}
	body, bits := protocol.AppendPacket(nil, id, payload, 8*len(payload))
	return b.act(func() { b.queue(body, bits, reliability) })
}
