// Package harness is for Go tests: the real server with real bots, on an
// in-memory network in virtual time.
package harness

import (
	"bytes"
	"io/fs"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/machine/sim"
	"knight/internal/operator/console"
	"knight/internal/server"
	"knight/internal/server/simulated"
)

// Addr is where the server listens.
var Addr = simulated.Addr

// Harness is one server and its network.
type Harness struct {
	*simulated.Server
	// Files holds the gamemode. Change it and call [Harness.Reload].
	Files fstest.MapFS
	// LivelyBots makes later bots sync, die and respawn by themselves.
	LivelyBots bool

	t             testing.TB
	log           bytes.Buffer
	evaluated     evaluation
	errorsAllowed bool
	bots          int
}

// Setup is what an [Option] may change before the server starts.
type Setup struct {
	server.Options
	Seed uint64
	// Modules are further files beside main.js.
	Modules map[string]string
	// BeforeStart, if set, gets the server before its first load.
	BeforeStart func(*simulated.Server)
}

// Option changes a server's setup.
type Option func(*Setup)

// Gamemode runs a folder of fsys in place of the script. Eval does not work then.
func Gamemode(fsys fs.FS, path string) Option {
	return func(s *Setup) { s.Files, s.Config.Server.Gamemode = fsys, path }
}

// New starts a server with script as its main.js. An error in its log fails
// the test, unless [Harness.AllowErrors] is called.
func New(t testing.TB, script string, options ...Option) *Harness {
	t.Helper()
	h, err := Try(t, script, options...)
	if err != nil {
		t.Fatalf("the gamemode did not load: %v", err)
	}
	return h
}

// Try is New for a gamemode that may fail to load.
func Try(t testing.TB, script string, options ...Option) (*Harness, error) {
	t.Helper()
	h := &Harness{t: t, Files: fstest.MapFS{}}
	setup := Setup{Seed: 1, Options: server.Options{Config: config.Default(), Files: h.Files}}
	setup.Config.Server.Gamemode = "main.js"
	setup.Config.Server.DataDir = t.TempDir()
	setup.Config.Passwords = setup.Config.Passwords.ForTests()
	// The watchdog runs in real time, and a busy machine must not set it off.
	setup.Config.Script.Timeout = 5 * time.Second
	setup.Log = slog.New(evalCatcher{logging.New(&h.log, slog.LevelDebug).Handler(), &h.evaluated})
	for _, option := range options {
		option(&setup)
	}
	h.Write("main.js", script+evalHook)
	for name, text := range setup.Modules {
		h.Write(name, text)
	}

	h.Server = simulated.New(sim.New(setup.Seed), setup.Options)
	t.Cleanup(h.cleanUp)
	if setup.BeforeStart != nil {
		setup.BeforeStart(h.Server)
	}
	failure := h.Await(h.Start)
	h.errorsAllowed = failure != nil
	return h, failure
}

func (h *Harness) cleanUp() {
	log := h.Log()
	if strings.Contains(log, "internal error") || (!h.errorsAllowed && strings.Contains(log, " ERR ")) {
		h.t.Error("the server logged an error")
	}
	if h.t.Failed() {
		h.t.Logf("the server's log:\n%s", log[max(0, len(log)-8000):])
	}
	// This ends the watchdog's goroutine. The test may have stopped the server already.
	_ = h.AwaitStop(h.Host.Stop)
	_ = h.AwaitStop(h.Services.Storage.Close)
	if bugs := h.World.Meters.InternalErrors; bugs > 0 {
		h.t.Errorf("the server survived %d Go panics; it logged this as it stopped:\n%s", bugs, h.Log()[len(log):])
	}
}

// AllowErrors says that the test makes the gamemode fail on purpose.
func (h *Harness) AllowErrors() { h.errorsAllowed = true }

// Write puts a file into the gamemode's folder.
func (h *Harness) Write(name, text string) { h.Files[name] = &fstest.MapFile{Data: []byte(text)} }

// Save replaces main.js and reloads.
func (h *Harness) Save(script string) {
	h.Write("main.js", script+evalHook)
	h.Reload()
}

// Reload asks for one, and gives it the time that it takes if nothing in it waits.
func (h *Harness) Reload() {
	h.Machine.Post(h.Host.Reload)
	h.Settle()
}

// Console runs a command as the terminal would, settles, and returns the answer.
func (h *Harness) Console(line string) []string {
	var answer []string
	caller := console.Caller{Name: "the test", Print: func(line string) { answer = append(answer, line) }}
	h.Machine.Post(func() { h.Operator.Console.Run(caller, line) })
	h.Settle()
	return answer
}

// Settle lets a few round trips pass on a good network.
func (h *Harness) Settle() { h.Net.Run(50 * time.Millisecond) }

// Until runs until cond holds, and fails the test if a minute does not suffice.
func (h *Harness) Until(what string, cond func() bool) {
	h.t.Helper()
	if !h.Net.RunUntil(time.Minute, cond) {
		h.t.Fatalf("waited a minute in vain for %s", what)
	}
}
