package luamod

import (
	"errors"
	"strconv"
	"strings"

	"knight/client"
	"knight/internal/samp/mod/wire"
	"knight/internal/text/codepage"
)

// The numbers of SAMPFUNCS. Its reliabilities follow the first in RakNet's order.
const (
	lowPriority      = 3
	firstReliability = 6
	firstReliable    = 8
)

// take acts on one report of host.lua.
func (g *Game) take(word string, args []string) {
	const mostArguments = 5
	args = append(args, make([]string, mostArguments)...) // a script may have left some out
	switch word {
	case "rpc":
		g.sendRPC(number(args[0]), []byte(args[1]), number(args[2]), number(args[3]), number(args[4]))
	case "packet":
		g.sendPacket([]byte(args[0]), number(args[1]))
	case "said":
		g.send(func(b *client.Bot) error { return b.Say(g.decode(args[0])) })
	case "chat":
		g.options.Chat(g.decode(args[0]))
	case "log":
		g.print(args[0])
	case "error":
		g.options.Failed(g.trimTrace(args[0]))
	case "file":
		if !strings.HasPrefix(args[0], g.lua.library) {
			g.options.Loaded(args[0])
		}
	case "convert":
		g.convert(args[0], args[1], args[2])
	case "value":
		g.value = args[0]
	case "refused":
		g.refusal = args[0]
	}
}

// number returns -1 for what is no number.
func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		return -1
	}
	return n
}

// print tells errors from other lines. The module knight catches an error in a handler, and prints it.
func (g *Game) print(text string) {
	if strings.HasPrefix(text, "knight: ") && strings.Contains(text, "\nstack traceback:") {
		g.options.Failed(g.trimTrace(text))
	} else {
		g.options.Log(g.decode(text))
	}
}

// trimTrace leaves out the lines of a stack that are not the author's.
func (g *Game) trimTrace(text string) string {
	var kept []string
	for line := range strings.Lines(text) {
		internal := strings.Contains(line, "standin") || strings.Contains(line, "[C]:") || strings.Contains(line, "stack traceback:")
		if len(kept) == 0 || !internal {
			kept = append(kept, strings.TrimRight(line, "\n"))
		}
	}
	return strings.ToValidUTF8(strings.Join(kept, "\n"), "?")
}

// send sends through the bot. As in the game, what is sent outside a connection is lost.
func (g *Game) send(do func(*client.Bot) error) {
	if g.Bot == nil || g.Bot.Err() != nil {
		return
	}
	err := do(g.Bot)
	if err != nil && !errors.Is(err, client.ErrNotJoined) && !errors.Is(err, client.ErrLeft) {
		g.options.Failed(err.Error())
	}
}

func (g *Game) sendRPC(id int, payload []byte, priority, reliability, channel int) {
	var hello wire.Hello
	if id == wire.RPC && len(payload) > 0 && wire.Op(payload[0]) == wire.OpHello && wire.Decode(payload, &hello) == nil {
		// A secure mod would do the same for the other mods of its player.
		var ids []uint8
		for _, d := range hello.Definitions {
			ids = append(ids, d.ID)
		}
		g.send(func(b *client.Bot) error { return b.LeavePlain(ids...) })
	}
	g.send(func(b *client.Bot) error {
		if id != int(uint8(id)) || reliability < firstReliability {
			return errors.New("raknetSendRpcEx takes an id from 0 to 255, and a reliability from 6 to 10")
		}
		return b.SendRawRPC(client.RawRPC{
			ID: uint8(id), Payload: payload, LowPriority: priority == lowPriority,
			Reliability: uint8(reliability - firstReliability), Channel: uint8(channel),
		})
	})
}

func (g *Game) sendPacket(packet []byte, reliability int) {
	g.send(func(b *client.Bot) error {
		switch {
		case len(packet) == 0:
			return errors.New("raknetSendBitStreamEx got an empty bit stream")
		case reliability < firstReliable:
			return b.SendUnreliablePacket(packet[0], packet[1:])
		}
		return b.SendPacket(packet[0], packet[1:])
	})
}

// convert answers the library "encoding", in which one side is always UTF-8.
func (g *Game) convert(to, from, text string) {
	name := from
	if strings.EqualFold(from, "UTF-8") {
		name = to
	}
	page, err := codepage.Lookup(name)
	switch {
	case strings.EqualFold(to, from):
		g.lua.write("converted", text)
	case err != nil:
		g.lua.write("refused", err.Error())
	case name == to:
		g.lua.write("converted", string(page.Encode(nil, text, maxLine)))
	default:
		g.lua.write("converted", page.Decode([]byte(text)))
	}
}
