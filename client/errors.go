package client

import (
	"errors"
	"fmt"
	"strings"

	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// Why a bot could not act.
var (
	ErrNotJoined  = errors.New("the bot has not joined yet")
	ErrNotSpawned = errors.New("the bot has not spawned, or is dead or spectating")
	ErrBusy       = errors.New("the bot has too much that the server has yet to acknowledge")
)

// Why a bot was refused, or its connection ended. Test with [errors.Is].
var (
	ErrNoServer = raknet.ErrNoServer
	ErrPassword = raknet.ErrPassword
	ErrFull     = raknet.ErrFull
	ErrBanned   = raknet.ErrBanned
	ErrName     = errors.New("the server refused the name: it is in use, or is not 3 to 24 of the characters A-Z a-z 0-9 [ ] ( ) . _ $ = @")
	ErrVersion  = errors.New("the server refused this version of the client")
	ErrClosed   = raknet.ErrClosed
	ErrTimeout  = raknet.ErrTimeout
	ErrLeft     = errors.New("the bot has left")
)

// chatBoxLines is what the game's chat box shows.
const chatBoxLines = 10

// explain adds the reason that a gamemode gave for refusing the join.
func (b *Bot) explain(end error) error {
	if b.id >= 0 || len(b.lastLines) == 0 {
		return end
	}
	return fmt.Errorf("%w, saying %q", end, strings.Join(b.lastLines, "\n"))
}

func rejection(code uint8) error {
	switch code {
	case protocol.RejectName:
		return ErrName
	case protocol.RejectVersion, protocol.RejectMod:
		return ErrVersion
	case protocol.RejectFull:
		return ErrFull
	}
	return fmt.Errorf("the server refused the bot with the unknown code %d", code)
}
