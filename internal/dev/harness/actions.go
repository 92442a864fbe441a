package harness

import (
	"encoding/hex"

	"knight/client"
	"knight/internal/samp/protocol"
)

// SendHex sends a custom RPC for each payload, given in hex, and settles after the last.
func (b *Bot) SendHex(id uint8, payloads ...string) {
	b.h.t.Helper()
	for _, text := range payloads {
		payload, err := hex.DecodeString(text)
		Must(b.h.t, err)
		Must(b.h.t, b.SendRPC(id, payload))
	}
	b.h.Settle()
}

// SendBurst sends a custom RPC n times at once, and settles.
func (b *Bot) SendBurst(id uint8, n int, payload ...byte) {
	b.h.t.Helper()
	for range n {
		Must(b.h.t, b.SendRPC(id, payload))
	}
	b.h.Settle()
}

// ExpectReply types a chat command, and fails the test unless the server answers with these lines.
func (b *Bot) ExpectReply(command string, want ...string) {
	b.h.t.Helper()
	b.Forget()
	b.Send(&protocol.Command{Text: command})
	Equal(b.h.t, b.Lines(), want...)
}

// Events takes all of a bot's unread events, and returns those of one type.
func Events[E client.Event](b *Bot) (all []E) {
	for event := b.Poll(); event != nil; event = b.Poll() {
		if e, ok := event.(E); ok {
			all = append(all, e)
		}
	}
	return all
}
