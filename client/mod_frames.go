package client

import (
	"knight/internal/samp/link"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// frameHandlers is filled as the package starts, by each part of the mod channel.
var frameHandlers [256]func(b *Bot, payload []byte) error

type frame[F any] interface {
	*F
	wire.Frame
}

// onFrame makes fn the handler of a kind of frame, whatever its slot. It runs
// under the bot's lock, and copies any bytes that it keeps.
func onFrame[F any, P frame[F]](fn func(b *Bot, slot uint8, f P)) {
	frameHandlers[P(new(F)).Op()] = func(b *Bot, payload []byte) error {
		f := P(new(F))
		err := wire.Decode(payload, f)
		if err == nil {
			fn(b, payload[1], f)
		}
		return err
	}
}

// onModFrame is onFrame for frames to a mod that has been welcomed.
func onModFrame[F any, P frame[F]](fn func(*Mod, P)) {
	onFrame(func(b *Bot, slot uint8, f P) {
		for _, m := range b.mods {
			if m.slot == slot && slot != wire.NoMod {
				fn(m, f)
				return
			}
		}
	})
}

// receiveFrame is the one way in for the payload of an RPC 254.
func (b *Bot) receiveFrame(payload []byte) {
	err := wire.ErrShort
	if len(payload) >= wire.HeaderSize {
		handle := frameHandlers[payload[0]]
		if handle == nil {
			return
		}
		err = handle(b, payload)
	}
	if err != nil {
		b.warn("skipped a malformed frame of the mod channel", "error", err)
	}
}

// send is the one way out for frames. The caller holds the bot's lock.
func (m *Mod) send(f wire.Frame, how protocol.Delivery) bool {
	payload := wire.Append(nil, m.slot, f)
	// The bot keeps its keys, so it can seal a hello too, which then needs no new handshake.
	if sealed := m.bot.security.newest(); sealed.covers(m) && (f.Op().Sealable() || f.Op() == wire.OpHello) {
		payload = sealed.wrap(wire.RPC, payload, how)
	}
	return m.bot.transmit(link.Wrap(nil, protocol.RPC(wire.RPC), payload, how).ToServer())
}
