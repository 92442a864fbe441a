// Package luamod runs a MoonLoader script on the user's LuaJIT, in a stand-in for the game.
// A bot is the game's connection, so the script works over UDP and in virtual time alike.
package luamod

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"knight/client"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/text/codepage"
)

// FrameTime is the time between two frames of the game.
const FrameTime = 20 * time.Millisecond

// Options say which script runs, and who hears it. Every function must be set.
type Options struct {
	// Script is the mod's file. Setup, if set, runs before it with the same globals.
	Script, Setup string
	// Plain are the untyped custom RPCs that the script reads, in case the bot becomes secure.
	Plain []uint8
	// Chat gets what the script adds to the chat box, and Log what it prints.
	Chat, Log func(text string)
	// Failed gets each error of the script.
	Failed func(text string)
	// Loaded gets the path of each of the author's files, before the script reads it.
	Loaded func(path string)
}

// Game is one player's game with one script. Only its bot may run on another goroutine.
// A method's error means that the game cannot go on, except for [Game.Eval].
type Game struct {
	// Bot must be set before the first frame.
	Bot *client.Bot

	options Options
	lua     *process
	page    *codepage.Page
	// value and refusal answer the current request.
	value, refusal string
	joined, lost   bool

	mu      sync.Mutex // the bot fills arrived
	codec   protocol.Codec
	arrived []protocol.Frame
}

// Start loads the script, and changes a bot's options so that the bot serves it.
func Start(options Options, bot *client.Options) (*Game, error) {
	page, err := codepage.Lookup(cmp.Or(bot.Codepage, codepage.Default.Name()))
	if err != nil {
		return nil, err
	}
	lua, err := startProcess(windowsNumber(page))
	if err != nil {
		return nil, err
	}
	g := &Game{options: options, lua: lua, page: page}
	err = g.Reload()
	if err == nil {
		err = g.prepareJoin(bot)
	}
	if err != nil {
		g.Close()
		return nil, err
	}
	trace := bot.Trace
	bot.Trace = func(body []byte, bits int) {
		g.keep(body, bits)
		if trace != nil {
			trace(body, bits)
		}
	}
	return g, nil
}

func windowsNumber(page *codepage.Page) string {
	if page.Name() == "gbk" {
		return "936"
	}
	return strings.TrimPrefix(page.Name(), "windows-")
}

// prepareJoin shows the script a ClientJoin, and takes over its changes to the version and the trailing data.
func (g *Game) prepareJoin(bot *client.Options) error {
	version, text := uint32(protocol.Version037), "0.3.7"
	if bot.DL {
		version, text = protocol.Version03DL, "0.3.DL-R1"
	}
	text = cmp.Or(bot.Version, text)
	if bot.ClientMod {
		text += "+knight-rpc"
	}
	dialect, join := protocol.Dialect{DL: bot.DL, Page: g.page}, protocol.NewClientJoin(bot.Name, 0, version, text)
	stock := len(join.Trailer)
	frame, err := g.codec.Parse(g.codec.Encode(join, dialect))
	if err != nil {
		return err
	}
	if err := g.ask("join", string(frame.Payload)); err != nil || g.value == "" {
		return err
	}
	frame.Payload, frame.Bits = []byte(g.value), 8*len(g.value)
	if err := g.codec.Decode(join, frame, dialect); err != nil {
		return fmt.Errorf("the script has spoilt the ClientJoin: %w", err)
	}
	bot.Version, bot.ClientMod = join.ClientVersion, false
	bot.JoinData = append(bytes.Clone(join.Trailer[min(stock, len(join.Trailer)):]), bot.JoinData...)
	return nil
}

// keep holds a message from the server for the next frame.
func (g *Game) keep(body []byte, bits int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	frame, err := g.codec.Parse(body, bits)
	if err == nil && (frame.Kind.RPC || link.ClassOf(frame.Kind) == link.CustomPacket) {
		frame.Payload = bytes.Clone(frame.Payload)
		g.arrived = append(g.arrived, frame)
	}
}

// Frame gives the script what has arrived, and runs its threads. clock is the age of the game.
func (g *Game) Frame(clock time.Duration) (err error) {
	g.mu.Lock()
	arrived := g.arrived
	g.arrived = nil
	g.mu.Unlock()
	if !g.joined {
		g.joined = g.Bot.LeavePlain(g.options.Plain...) == nil
	}
	for _, frame := range arrived {
		if frame.Kind.RPC {
			err = g.ask("rpc", strconv.Itoa(int(frame.Kind.ID)), string(frame.Payload))
		} else {
			err = g.ask("packet", string(append([]byte{frame.Kind.ID}, frame.Payload...)))
		}
		if err != nil {
			return err
		}
	}
	if !g.lost && g.Bot.Err() != nil {
		g.lost = true
		return g.ask("lost")
	}
	return g.ask("frame", strconv.FormatFloat(clock.Seconds(), 'f', 3, 64))
}

// Reload ends the script, and starts it again from its files.
func (g *Game) Reload() error {
	return g.ask("load", g.options.Script, filepath.Dir(g.options.Script), g.options.Setup)
}

// Type enters a line into the chat box. Unless it is a command of the script, it goes to the server.
func (g *Game) Type(line string) error { return g.ask("type", g.encode(line)) }

// Eval runs a Lua expression or chunk with the script's globals, and returns its result as JSON.
func (g *Game) Eval(code string) (string, error) {
	if err := g.ask("eval", g.encode(code)); err != nil {
		return "", err
	}
	if g.refusal != "" {
		return "", errors.New(g.decode(g.refusal))
	}
	return g.decode(g.value), nil
}

// Close ends LuaJIT, and leaves the bot alone.
func (g *Game) Close() { g.lua.stop() }

func (g *Game) ask(word string, args ...string) error {
	g.value, g.refusal = "", ""
	return g.lua.ask(g.take, word, args...)
}

func (g *Game) encode(text string) string { return string(g.page.Encode(nil, text, maxLine)) }
func (g *Game) decode(text string) string { return g.page.Decode([]byte(text)) }
