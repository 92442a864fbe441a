package luamod

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"knight/client"
)

// ErrScriptFailed says that the script had an error, which has been printed.
var ErrScriptFailed = errors.New("the script had an error")

const (
	joinLimit = 15 * time.Second
	// Typed lines wait this long after the join, so that piped ones find the mod welcomed.
	settleTime = time.Second
	savePeriod = 250 * time.Millisecond
)

// Session is a script at play on a real server.
type Session struct {
	// Server is a host and a port.
	Server        string
	Bot           client.Options
	Script, Setup string
	// Spawn makes the player spawn with the first class.
	Spawn bool
	// Input has the lines that the player types. A line that starts with = is Lua.
	Input  io.Reader
	Output io.Writer

	// saved has the time of each file of the script, as it was loaded.
	saved  map[string]time.Time
	failed bool
}

// Play runs the script until ctx or the connection ends, and reloads it when one of its files is saved.
func (s *Session) Play(ctx context.Context) error {
	if _, err := os.Stat(s.Script); err != nil {
		return fmt.Errorf("there is no script %s", s.Script)
	}
	s.saved = map[string]time.Time{}
	g, err := Start(Options{
		Script: s.Script, Setup: s.Setup,
		Chat: func(text string) { s.show("chat", text) },
		Log:  func(text string) { s.show("log", text) },
		Failed: func(text string) {
			s.failed = true
			s.show("error", text)
		},
		Loaded: func(path string) { s.saved[path] = saveTime(path) },
	}, &s.Bot)
	if err != nil {
		return err
	}
	defer g.Close()
	joining, cancel := context.WithTimeout(ctx, joinLimit)
	defer cancel()
	g.Bot, err = client.Dial(joining, s.Server, s.Bot)
	if err != nil {
		return fmt.Errorf("could not join %s: %w", s.Server, err)
	}
	defer g.Bot.Close()
	s.show("joined", fmt.Sprintf("%s as %s, player %d", s.Server, s.Bot.Name, g.Bot.ID()))
	if s.Spawn {
		g.send(func(b *client.Bot) error { return b.Spawn(0) })
	}
	err = s.loop(ctx, g)
	switch {
	case err != nil && ctx.Err() == nil: // Ctrl+C also ends LuaJIT
		return err
	case s.failed:
		return ErrScriptFailed
	}
	return nil
}

func (s *Session) loop(ctx context.Context, g *Game) (err error) {
	began, frames, saves := time.Now(), time.Tick(FrameTime), time.Tick(savePeriod)
	settled := time.After(settleTime)
	var typed <-chan string
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-settled:
			typed = readLines(ctx, s.Input)
		case line := <-typed:
			err = s.enter(g, line)
		case <-saves:
			err = s.reloadIfSaved(g)
		case <-frames:
			ended := g.Bot.Err() // read first, so that the script sees all that came before
			s.showEvents(g.Bot)
			err = errors.Join(g.Frame(time.Since(began)), ended)
		}
	}
	return err
}

func readLines(ctx context.Context, input io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		for scanner := bufio.NewScanner(input); scanner.Scan(); {
			select {
			case lines <- strings.TrimPrefix(scanner.Text(), "\ufeff"):
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

func (s *Session) enter(g *Game, line string) error {
	code, isLua := strings.CutPrefix(line, "=")
	if isLua {
		result, err := g.Eval(code)
		if err != nil {
			result = err.Error()
		}
		s.show("lua", result)
	} else if line != "" {
		return g.Type(line)
	}
	return nil
}

// saveTime is zero for a file that is missing.
func saveTime(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func (s *Session) reloadIfSaved(g *Game) error {
	changed := false
	for path, loaded := range s.saved {
		s.saved[path] = saveTime(path)
		changed = changed || !s.saved[path].Equal(loaded)
	}
	if !changed {
		return nil
	}
	s.failed = false
	s.show("reloaded", s.Script)
	return g.Reload()
}

func (s *Session) showEvents(b *client.Bot) {
	for e := b.Poll(); e != nil; e = b.Poll() {
		if m, ok := e.(client.Message); ok {
			s.show("server", m.Text)
		}
	}
}

// show keeps control characters from the terminal, since the text may be a server's.
func (s *Session) show(source, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		fmt.Fprintf(s.Output, "%s: %s\n", source, strings.Map(printable, line))
	}
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}
