package testrunner

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/dop251/goja"

	"knight/internal/capture/replay"
	"knight/internal/text/codepage"
	"knight/scripting/internal/vm"
)

// recording is a file that js/replay.js replays, with the methods that js/bridge-replay.d.ts describes.
type recording struct {
	*replay.Recording
	trial *trial
	path  string
}

// ReadRecording reads outside the test's call, where the watchdog does not count the time.
func (b bridge) ReadRecording(path, player string, from, to float64, done goja.Value) {
	t, then := b.t, b.callback(done)
	const ms = float64(time.Millisecond)
	t.machine.Post(func() {
		r, err := t.readRecording(path, replay.Options{
			Player: player, From: time.Duration(from * ms), To: time.Duration(to * ms),
			Codepage: t.suite.config.Server.Codepage, Layouts: t.server.Mods.Messages.Layouts(),
		})
		t.callTest(then, failureText(err), r)
	})
}

func (t *trial) readRecording(path string, o replay.Options) (*recording, error) {
	r := &recording{trial: t, path: path}
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.suite.folder, path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot replay: %w", err)
	}
	defer file.Close()
	r.Recording, err = replay.Read(file, o)
	if err != nil {
		return nil, fmt.Errorf("cannot replay %s: %w", r.path, err)
	}
	for _, text := range r.Notes {
		r.note(text)
	}
	return r, nil
}

func (r *recording) note(text string) {
	r.trial.testLog.logger.Warn(filepath.Base(r.path) + ": " + text)
}

// Place moves the bot to where the recording starts. The server does it, as
// SetPlayerPos would, so that an anti-cheat does not take it for a teleport.
func (r *recording) Place(b *bot) {
	server, id := r.trial.server, b.ID()
	server.Machine.Post(func() {
		if p := server.World.Players.Get(id); p != nil {
			server.World.Movement.Teleport(p, r.Start().Pos)
		}
	})
}

// Run replays the recording. ids has, by kind and recorded id, the ids that the test chose.
func (r *recording) Run(b *bot, ids map[string]map[string]int, passwords []any, done goja.Value) error {
	t, then := r.trial, bridge{r.trial}.callback(done)
	setup := replay.Setup{Bot: b.Bot, IDs: map[replay.ID]int{}, Codepage: t.suite.config.Server.Codepage, Note: r.note}
	for kind, pairs := range ids {
		for key, live := range pairs {
			id, err := r.recordedID(replay.Kind(kind), key)
			if err != nil {
				return err
			}
			setup.IDs[id] = live
		}
	}
	setup.Passwords = make([]*string, len(passwords))
	for i, password := range passwords {
		if text, given := password.(string); given {
			setup.Passwords[i] = &text
		}
	}
	setup.PlayerCodepage = func() *codepage.Page {
		if p := t.server.World.Players.Get(b.ID()); p != nil {
			return p.Dialect.Page
		}
		return setup.Codepage
	}
	playback, timers := r.Play(t.machine.Now(), setup), t.script.World.Background
	var step func()
	step = func() {
		now := t.machine.Now()
		next, err := playback.Step(now)
		if next.IsZero() {
			t.script.Call(vm.During("a test"), then, t.script.Runtime.ToValue(failureText(err)))
		} else {
			timers.After(next.Sub(now), step)
		}
	}
	timers.After(0, step)
	return nil
}

func (r *recording) recordedID(kind replay.Kind, key string) (replay.ID, error) {
	number, err := strconv.Atoi(key)
	found := err == nil
	if !found && kind == replay.Player {
		number, found = r.PlayerNamed(key)
	}
	if !found {
		return replay.ID{}, fmt.Errorf("replay: %s has no %s %q; use the id that knightd inspect shows", r.path, kind, key)
	}
	return replay.ID{Kind: kind, Number: number}, nil
}
