package watch

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fsnotify/fsnotify"

	"knight/internal/dev/testfile"
	"knight/scripting/internal/bundle"
)

const deadline = time.Minute

// longGrace keeps a save that a busy machine delays from counting as an emptied file.
var longGrace = timing{settle: 10 * time.Millisecond, grace: time.Hour, fallback: 10 * time.Millisecond}

// project is a gamemode that is rebuilt on every change, as the server does.
type project struct {
	*testing.T
	dir     string
	builder *bundle.Builder
	watcher *Watcher
	changes chan struct{}
	log     bytes.Buffer
}

func newProject(t *testing.T) *project {
	p := &project{T: t, dir: t.TempDir(), changes: make(chan struct{}, 100)}
	p.write("mode/main.js", `import "./lib/a.js"`)
	p.write("mode/lib/a.js", "log(0)")
	p.builder = bundle.New(bundle.Source{Path: p.path("mode")}, bundle.Options{})
	t.Cleanup(p.builder.Close)
	return p
}

func (p *project) watch(poll time.Duration, t timing, open func() (notifier, error)) {
	p.watcher = start(Options{
		Poll:    poll,
		Changed: func() { p.changes <- struct{}{} },
		Log:     slog.New(slog.NewTextHandler(&p.log, nil)),
	}, t, open)
	p.Cleanup(p.watcher.Close)
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) write(name, text string) {
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o755))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o644))
}

func (p *project) rename(from, to string) { testfile.Rename(p.T, p.path(from), p.path(to)) }

func (p *project) link(name, target string) {
	testfile.Symlink(p.T, target, p.path("link.tmp"))
	p.rename("link.tmp", name)
}

func (p *project) rebuild() error {
	_, err := p.builder.Build()
	p.watcher.Set(p.builder.Inputs())
	return err
}

// pause lets the watcher act on what has happened. If it is too short on a
// busy machine, a test proves less, but does not fail.
func pause() { time.Sleep(5 * longGrace.settle) }

func (p *project) wantChange() {
	p.Helper()
	select {
	case <-p.changes:
	case <-time.After(deadline):
		p.Fatal("the change went unnoticed")
	}
}

func (p *project) wantQuiet() {
	p.Helper()
	pause()
	if n := len(p.changes); n > 0 {
		p.Fatalf("%d changes too many", n)
	}
}

func openSilent() (notifier, error) { return silent{}, nil }

// eitherWay runs a test with notifications alone, and with polling alone.
func eitherWay(t *testing.T, name string, test func(*project)) {
	t.Run(name+"/notified", func(t *testing.T) {
		t.Parallel()
		p := newProject(t)
		p.watch(0, longGrace, openSystemNotifier)
		test(p)
	})
	t.Run(name+"/polled", func(t *testing.T) {
		t.Parallel()
		p := newProject(t)
		p.watch(5*time.Millisecond, longGrace, openSilent)
		test(p)
	})
}

func TestOneSaveIsOneChange(t *testing.T) {
	const a = "mode/lib/a.js"
	inPlace := func(p *project, text string) { p.write(a, text) }
	for name, c := range map[string]struct {
		prepare func(*project)
		save    func(p *project, text string)
	}{
		"in place": {save: inPlace},
		"truncate, pause, write": {save: func(p *project, text string) {
			p.write(a, "")
			pause()
			p.write(a, text)
		}},
		"rename over": {save: func(p *project, text string) {
			p.write(a+".tmp", text)
			p.rename(a+".tmp", a)
		}},
		"move away, create": {save: func(p *project, text string) {
			p.rename(a, a+"~")
			pause()
			p.write(a, text)
			p.must(os.Remove(p.path(a + "~")))
		}},
		"folder made anew": {save: func(p *project, text string) {
			err := os.RemoveAll(p.path("mode"))
			if err != nil && runtime.GOOS == "windows" && os.Getenv("WINEPREFIX") != "" {
				p.Skip("Wine lacks POSIX deletion, so a watched folder stays:", err)
			}
			p.must(err)
			pause()
			p.write("mode/main.js", `import "./lib/a.js"`)
			p.write(a, text)
		}},
		"folder swapped": {save: func(p *project, text string) {
			p.write("next/a.js", text)
			p.rename("mode/lib", "old"+text)
			p.rename("next", "mode/lib")
		}},
		"linked file": {
			prepare: func(p *project) { p.write("else/a.js", "log(0)"); p.link(a, "../../else/a.js") },
			save: func(p *project, text string) {
				p.write("else/tmp", text)
				p.rename("else/tmp", "else/a.js")
			},
		},
		"linked folder": {
			prepare: func(p *project) { p.rename("mode/lib", "else"); p.link("mode/lib", p.path("else")) },
			save:    inPlace,
		},
		"link pointed elsewhere": {
			prepare: func(p *project) { p.rename("mode", "first"); p.link("mode", "first") },
			save: func(p *project, text string) {
				p.write(text+"/main.js", `import "./lib/a.js"`)
				p.write(text+"/lib/a.js", text)
				p.link("mode", text)
			},
		},
	} {
		eitherWay(t, name, func(p *project) {
			if c.prepare != nil {
				c.prepare(p)
			}
			for i := range 2 {
				p.must(p.rebuild())
				p.wantQuiet()
				c.save(p, fmt.Sprintf("log(%d)", i+1))
				p.wantChange()
			}
			p.wantQuiet()
		})
	}
}

func TestOnlyContentOfInputsCounts(t *testing.T) {
	eitherWay(t, "", func(p *project) {
		p.must(p.rebuild())
		for _, name := range []string{"server.log", "players.json", ".main.js.swp", "unused.js", "data/a.db"} {
			p.write("mode/"+name, "1")
		}
		p.must(os.Chtimes(p.path("mode/main.js"), time.Now(), time.Now().Add(time.Hour)))
		p.write("mode/lib/a.js", "log(0)")
		p.wantQuiet()
		p.write("mode/lib/a.js", "log(1)")
		p.wantChange()
	})
}

func TestMissingFileAppears(t *testing.T) {
	for specifier, name := range map[string]string{
		"./b":            "b.ts",
		"./new/deep/dir": "new/deep/dir/index.js",
		"package":        "node_modules/package/package.json",
	} {
		eitherWay(t, specifier, func(p *project) {
			p.write("mode/main.js", fmt.Sprintf("import %q", specifier))
			if p.rebuild() == nil {
				p.Fatal("the build succeeded")
			}
			p.write("mode/unrelated.js", "1")
			p.wantQuiet()
			p.write("mode/"+name, "{}")
			p.wantChange()
		})
	}
}

func TestChangeBetweenReadingAndSet(t *testing.T) {
	p := newProject(t)
	p.watch(0, longGrace, openSilent)
	_, err := p.builder.Build()
	p.must(err)
	p.write("mode/lib/a.js", "log(1)")
	p.watcher.Set(p.builder.Inputs())
	p.wantChange()
}

type refusing struct{ silent }

func (refusing) Add(string) error { return errors.New("too many watches") }

func TestPollsWhenNotificationsFail(t *testing.T) {
	for _, open := range []func() (notifier, error){
		func() (notifier, error) { return nil, errors.New("too many watches") },
		func() (notifier, error) { return refusing{}, nil },
	} {
		p := newProject(t)
		p.watch(0, longGrace, open)
		p.must(p.rebuild())
		p.wantQuiet()
		p.write("mode/lib/a.js", "log(1)")
		p.wantChange()
		p.watcher.Close()
		if log := p.log.String(); strings.Count(log, "polling instead") != 1 || !strings.Contains(log, "too many watches") {
			t.Errorf("logged %q", log)
		}
	}
}

// scripted is a notifier whose events a test makes up.
type scripted struct {
	silent
	events   chan fsnotify.Event
	failures chan error
}

func (s scripted) channels() (<-chan fsnotify.Event, <-chan error) { return s.events, s.failures }

// inVirtualTime runs a test that depends on exact times.
func inVirtualTime(t *testing.T, poll time.Duration, test func(*project, scripted)) {
	built := newProject(t)
	_, err := built.builder.Build()
	built.must(err)
	synctest.Test(t, func(t *testing.T) {
		p := &project{T: t, dir: built.dir, changes: make(chan struct{}, 100)}
		s := scripted{events: make(chan fsnotify.Event), failures: make(chan error)}
		p.watch(poll, timing{settle: 30 * time.Millisecond, grace: time.Second}, func() (notifier, error) { return s, nil })
		p.watcher.Set(built.builder.Inputs())
		p.wantQuiet()
		test(p, s)
	})
}

func (p *project) notify(s scripted, name string) {
	path, err := filepath.EvalSymlinks(p.path(name))
	p.must(err)
	s.events <- fsnotify.Event{Name: path, Op: fsnotify.Write}
	synctest.Wait()
}

func TestWritesSettle(t *testing.T) {
	inVirtualTime(t, 0, func(p *project, s scripted) {
		for i := range 10 {
			p.write("mode/main.js", strings.Repeat("log(1);", i+1))
			p.notify(s, "mode/main.js")
			time.Sleep(20 * time.Millisecond)
		}
		p.wantChange()
		p.wantQuiet()
	})
}

func TestFileThatStaysEmptyIsReported(t *testing.T) {
	inVirtualTime(t, 0, func(p *project, s scripted) {
		p.write("mode/main.js", "")
		p.notify(s, "mode/main.js")
		p.wantQuiet()
		p.wantChange()
	})
}

func TestLostNotifications(t *testing.T) {
	inVirtualTime(t, 0, func(p *project, s scripted) {
		p.write("mode/main.js", "log(1)")
		p.wantQuiet()
		s.failures <- fsnotify.ErrEventOverflow
		p.wantChange()
	})
}

func TestPollingSeesAnEditWithTheSameSizeAndTime(t *testing.T) {
	inVirtualTime(t, time.Second, func(p *project, _ scripted) {
		before, err := os.Stat(p.path("mode/lib/a.js"))
		p.must(err)
		p.write("mode/lib/a.js", "log(1)")
		p.must(os.Chtimes(p.path("mode/lib/a.js"), time.Time{}, before.ModTime()))
		p.wantChange()
	})
}

func TestPollingGoesOnWhenIdle(t *testing.T) {
	inVirtualTime(t, time.Second, func(p *project, _ scripted) {
		time.Sleep(time.Minute + time.Second/2)
		p.write("mode/lib/a.js", "log(12)")
		p.wantChange()
	})
}
