package terminal

import (
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/term"
)

const (
	prompt = "knight> "
	// erase clears from the start of the cursor's row to the end of the screen.
	erase = "\r\x1b[J"
	// eraseTimeout is how long suspend waits for a terminal that takes no output.
	eraseTimeout = 200 * time.Millisecond
)

// editor shows the prompt while the process is in the foreground.
type editor struct {
	in, out *os.File
	line    *term.Terminal

	// mode is never held over a write, which may block, so that the terminal can
	// always be restored.
	mode     sync.Mutex
	restore  func() // set while the terminal hands over each key
	released bool

	// screen orders what is written around the prompt.
	screen sync.Mutex
	shown  atomic.Bool
}

func newEditor(in, out *os.File) *editor {
	e := &editor{in: in, out: out}
	e.line = term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{newKeys(retryingReader{in, e.resume}), drawing{e}}, prompt)
	e.line.History = &history{}
	return e
}

// drawing passes on what the line editor draws, while the prompt is shown.
type drawing struct{ *editor }

func (d drawing) Write(b []byte) (int, error) {
	if len(b) == 0 || !d.shown.Load() {
		return len(b), nil
	}
	return d.out.Write(b)
}

// Write puts lines above the prompt.
func (e *editor) Write(lines []byte) (int, error) {
	e.screen.Lock()
	defer e.screen.Unlock()
	if !e.shown.Load() {
		return e.out.Write(lines)
	}
	// The line editor clears only up to the cursor, and counts wide characters as narrow.
	if _, err := e.line.Write(append([]byte(erase), lines...)); err != nil {
		return 0, err
	}
	return len(lines), nil
}

func (e *editor) say(text string) { _, _ = io.WriteString(e, text+"\n") } // there is nowhere to report it

func (e *editor) run(complete Completer, each func(string)) {
	// A crash then ends in a signal, after which a shell restores the terminal.
	if os.Getenv("GOTRACEBACK") == "" {
		debug.SetTraceback("crash")
	}
	e.line.AutoCompleteCallback = func(line string, pos int, key rune) (string, int, bool) {
		switch key {
		case '\t':
			head, choices := completed(line[:pos], complete)
			if len(choices) > 0 {
				e.say(listing(choices))
			}
			return head + line[pos:], len(head), true
		case keyEndOfInput:
			if line == "" {
				e.say("The server runs on. To stop it, type exit or press Ctrl+C.")
			}
			_, size := utf8.DecodeRuneInString(line[pos:])
			return line[:pos] + line[pos+size:], pos, true
		}
		return "", 0, false
	}
	followJobControl(e)
	e.resume()
	for {
		line, err := e.line.ReadLine()
		if err == nil {
			each(line)
		}
	}
}

// resume shows the prompt, if the process is in the foreground.
func (e *editor) resume() {
	if !e.takeKeys() {
		return
	}
	e.resize()
	e.screen.Lock()
	defer e.screen.Unlock()
	e.mode.Lock()
	e.shown.Store(e.restore != nil)
	e.mode.Unlock()
	_, _ = e.line.Write([]byte(erase)) // draws the prompt
}

func (e *editor) takeKeys() bool {
	e.mode.Lock()
	defer e.mode.Unlock()
	if e.released || !inForeground(e.in) {
		// The shell has set its own terminal mode, so there is nothing to restore.
		e.restore = nil
		e.shown.Store(false)
		return false
	}
	restore, err := readKeys(e.in, e.out)
	if e.restore == nil {
		e.restore = restore
	}
	return err == nil
}

func (e *editor) resize() {
	if width, height, err := term.GetSize(int(e.out.Fd())); err == nil && width > 0 {
		_ = e.line.SetSize(width, height) // it fails only to draw
	}
}

// suspend takes the prompt away, and restores the terminal.
func (e *editor) suspend() {
	e.mode.Lock()
	if e.restore != nil {
		e.restore()
		e.restore = nil
	}
	e.mode.Unlock()
	erased := make(chan struct{})
	go func() {
		defer close(erased)
		e.screen.Lock()
		defer e.screen.Unlock()
		if e.shown.Swap(false) {
			_, _ = io.WriteString(e.out, erase)
		}
	}()
	select {
	case <-erased:
	case <-time.After(eraseTimeout):
	}
}

func (e *editor) release() {
	e.mode.Lock()
	e.released = true
	e.mode.Unlock()
	e.suspend()
}

// history keeps the last lines, without empty and repeated ones.
type history struct{ lines []string }

func (h *history) Add(line string) {
	const most = 500
	if strings.TrimSpace(line) != "" && (h.Len() == 0 || h.At(0) != line) {
		h.lines = append(h.lines[max(0, len(h.lines)+1-most):], line)
	}
}

func (h *history) Len() int           { return len(h.lines) }
func (h *history) At(back int) string { return h.lines[len(h.lines)-1-back] }
