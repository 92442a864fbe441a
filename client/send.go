package client

import (
	"bytes"
	"fmt"
	"strings"

	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
	"knight/rpc"
)

// maxQueued is where sending starts to fail with [ErrBusy].
const maxQueued = 4 << 20

// maxRaw is the most bytes of a whole message.
const maxRaw = 2 * rpc.MaxPayload

// chatBoxSize is the most bytes that a PC lets a player type.
const chatBoxSize = 128

// act runs what a caller asked for, if the bot is in the game and has room.
func (b *Bot) act(do func()) error {
	return b.try(func() error {
		do()
		return nil
	})
}

// try is act for what may turn out to be impossible.
func (b *Bot) try(do func() error) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case b.err != nil:
		return b.err
	case b.stage != playing:
		return ErrNotJoined
	case b.dialer.Conn().Stats().Queued > maxQueued:
		return ErrBusy
	}
	defer b.wake()
	return do()
}

// transmit is the bot's one way out.
func (b *Bot) transmit(out raknet.Outgoing) bool { return b.dialer.Conn().Send(out) }

func (b *Bot) send(m protocol.Message) { b.sendAs(m, protocol.Ordered) }

func (b *Bot) sendAs(m protocol.Message, how protocol.Delivery) {
	if b.cheats.silent && b.cheats.stepping && !m.Spec().Join {
		return
	}
	if b.options.Game != "" {
		b.sendAsGame(m)
		return
	}
	b.transmit(b.encode(m, how).ToServer())
}

func checkSize(payload []byte, limit int) error {
	if len(payload) > limit {
		return fmt.Errorf("the payload has %d bytes, and the most is %d", len(payload), limit)
	}
	return nil
}

func (b *Bot) sendRPC(id uint8, payload []byte, limit int, how protocol.Delivery) error {
	if err := checkSize(payload, limit); err != nil {
		return err
	}
	return b.try(func() error {
		id, payload, err := b.security.sealRPC(id, payload, how)
		if err == nil {
			b.transmit(link.Wrap(nil, protocol.RPC(id), payload, how).ToServer())
		}
		return err
	})
}

// SendRPC sends a copy of payload, reliably and in order. Any id will do, so
// that a test can send what no mod should.
func (b *Bot) SendRPC(id uint8, payload []byte) error {
	return b.sendRPC(id, payload, rpc.MaxPayload, protocol.Ordered)
}

// SendUnreliableRPC sends at most 512 bytes, which may be lost but are never late.
func (b *Bot) SendUnreliableRPC(id uint8, payload []byte) error {
	return b.sendRPC(id, payload, rpc.MaxUnreliable, protocol.Unreliable)
}

// SendRaw sends the first bits bits of body as a whole message, reliably and in
// order. It starts with its packet id, and need not be well formed.
func (b *Bot) SendRaw(body []byte, bits int) error {
	if bits < 1 || bits > 8*min(len(body), maxRaw) {
		return fmt.Errorf("cannot send %d bits of %d bytes; a message has from 1 bit to %d bytes", bits, len(body), maxRaw)
	}
	m := link.Message{Body: bytes.Clone(body[:(bits+7)/8]), Bits: bits, Delivery: protocol.Ordered}
	return b.act(func() { b.transmit(m.ToServer()) })
}

// Say types a line into the chat box. As there, one that starts with / is a command,
// and "/rcon ..." goes to the console.
func (b *Bot) Say(text string) error {
	limit := chatBoxSize
	if b.options.Game == Android {
		limit = protocol.MaxChat
	}
	if size := b.dialect.Page.Len(text); size > limit {
		return fmt.Errorf("the line has %d bytes, and a chat box takes %d", size, limit)
	}
	if command, ok := strings.CutPrefix(text, "/rcon "); ok {
		return b.act(func() { b.send(&protocol.RconCommand{Text: command}) })
	}
	if len(text) > 0 && text[0] == '/' {
		return b.act(func() { b.send(&protocol.Command{Text: text}) })
	}
	return b.act(func() { b.send(&protocol.Chat{Text: text}) })
}

// Unacknowledged is roughly how many bytes the bot has sent reliably that the
// server has yet to acknowledge.
func (b *Bot) Unacknowledged() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	if conn := b.dialer.Conn(); conn != nil && b.stage != over {
		return conn.Stats().Queued
	}
	return 0
}
