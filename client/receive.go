package client

import (
	"bytes"

	"knight/internal/logging"
	"knight/internal/protocol"
	"knight/internal/raknet"
	"knight/rpc"
)

func (b *Bot) warn(message string, attrs ...any) {
	if ok, skipped := b.skipLog.Allow(b.link.Now()); ok {
		b.options.Log.Warn(message, append(attrs, logging.Skipped(skipped))...)
	}
}

func (b *Bot) handle(in raknet.Incoming) {
	const skipped = "skipped a malformed message from the server"
	if b.options.Trace != nil {
		b.options.Trace(in.Body, in.Bits)
	}
	frame, err := b.codec.Parse(in.Body, in.Bits)
	if err != nil {
		b.warn(skipped, "error", err)
		return
	}
	if frame.Kind.RPC && rpc.IsFree(int(frame.Kind.ID)) {
		b.emit(RPC{ID: frame.Kind.ID, Payload: bytes.Clone(frame.Payload), Bits: frame.Bits})
		return
	}
	m := protocol.FromServer(frame.Kind)
	if m == nil {
		return
	}
	if err := b.codec.Decode(m, frame, b.dialect); err != nil {
		b.warn(skipped, "message", frame.Kind, "error", err)
		return
	}
	b.obey(m)
}

// obey does what a game client would.
func (b *Bot) obey(m protocol.Message) {
	switch m := m.(type) {
	case *protocol.ConnectionRejected:
		b.fail(rejection(m.Reason))
	case *protocol.InitGame:
		b.stage, b.id = playing, int(m.Player)
		b.spawner = spawner{}
		b.requestClass(0)
		b.inbox.signal()
	case *protocol.ClassResponse:
		b.classAnswered(m)
	case *protocol.SpawnResponse:
		b.spawnAnswered(m)
	case *protocol.ClientMessage:
		b.emit(Message{Colour: uint32(m.Colour), Text: m.Text})
	case *protocol.PlayerChat:
		b.emit(Chat{Player: int(m.Player), Text: m.Text})
	case *protocol.ServerJoin:
		b.emit(PlayerJoined{Player: int(m.Player), Name: m.Name})
	case *protocol.ServerQuit:
		b.emit(PlayerLeft{Player: int(m.Player), Reason: int(m.Reason)})
	}
}
