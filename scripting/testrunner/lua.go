package testrunner

import (
	"crypto/sha256"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"time"

	"knight/client"
	"knight/internal/machine/sim"
	"knight/internal/server/simulated"
	"knight/internal/tool/luamod"
	"knight/scripting/internal/bundle"
)

// luaGame is a bot's Lua mod, with the methods that js/bridge-lua.d.ts describes. It is a
// machine of its own, so that its frames do not count as something that the test waits for.
type luaGame struct {
	*luamod.Game
	trial     *trial
	options   luamod.Options
	began     time.Time
	chat, log []string
}

// PrepareLua makes the next bot that connects run a script. The paths start at the test file.
func (b bridge) PrepareLua(script, setup string, plain []byte) (*luaGame, error) {
	t := b.t
	g := &luaGame{trial: t, began: t.net.Now()}
	g.options = luamod.Options{
		Script: t.suite.beside(script), Setup: t.suite.beside(setup), Plain: plain,
		Chat: func(text string) { g.chat = keepLine(g.chat, text) },
		Log: func(text string) {
			g.log = keepLine(g.log, text)
			t.testLog.logger.Info(filepath.Base(script) + ": " + text)
		},
		Failed: g.fail, Loaded: t.suite.dependOn,
	}
	t.suite.dependOn(g.options.Script)
	if _, err := os.Stat(g.options.Script); err != nil {
		return nil, fmt.Errorf("there is no script %s; the path starts at the test file", g.options.Script)
	}
	t.nextLua = g
	return g, nil
}

// ForgetLua undoes PrepareLua.
func (b bridge) ForgetLua() { b.t.nextLua = nil }

func keepLine(lines []string, text string) []string {
	return append(lines[max(0, len(lines)-maxLogLines+1):], text)
}

// newClient makes a bot, with the script that PrepareLua has asked for, if any.
func (t *trial) newClient(machine *sim.Host, options client.Options) (bot *client.Bot, err error) {
	g := t.nextLua
	if g == nil {
		return client.New(machine, simulated.Addr, options)
	}
	t.nextLua = nil
	g.Game, err = luamod.Start(g.options, &options)
	if err != nil {
		return nil, err
	}
	frames := t.net.Host(netip.AddrPortFrom(machine.Addr().Addr(), machine.Addr().Port()+1))
	t.script.Running.OnDrop(func() {
		frames.Detach()
		g.Close()
	})
	g.Bot, err = client.New(machine, simulated.Addr, options)
	if err == nil {
		frames.Attach(g)
	}
	return g.Bot, err
}

// fail ends the test, as any error in its log does.
func (g *luaGame) fail(text string) {
	book := g.trial.testLog
	book.errors = keepLine(book.errors, "the mod failed: "+text)
}

func (*luaGame) Receive(time.Time, netip.AddrPort, []byte) {}

func (g *luaGame) Step(now time.Time) time.Time {
	if err := g.Frame(now.Sub(g.began)); err != nil {
		g.fail(err.Error())
		return time.Time{}
	}
	return now.Add(luamod.FrameTime)
}

// TakeChat returns the lines that have come since its last call.
func (g *luaGame) TakeChat() []string {
	lines := append([]string{}, g.chat...)
	g.chat = nil
	return lines
}

func (g *luaGame) Printed() []string { return append([]string{}, g.log...) }
func (g *luaGame) FrameTime() int64  { return luamod.FrameTime.Milliseconds() }

func (s *suite) beside(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.folder, path)
}

// dependOn makes -watch run the tests again when a file changes.
func (s *suite) dependOn(path string) {
	path, err := filepath.Abs(path)
	if err != nil {
		return
	}
	var hash bundle.Hash
	data, err := os.ReadFile(path)
	if err == nil {
		hash = sha256.Sum256(data)
	}
	s.luaFiles = append(s.luaFiles, bundle.Inputs{Files: []string{path}, Dirs: []string{filepath.Dir(path)}, Hashes: map[string]bundle.Hash{path: hash}})
}
