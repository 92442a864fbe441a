// Package terminal is the server's standard input and output: a prompt with
// line editing where both are a terminal, and plain lines elsewhere.
package terminal

import (
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// retryDelay is how soon a terminal is read again after a failure.
const retryDelay = 250 * time.Millisecond

// Completer returns the words that could replace the end of a line, from start on.
type Completer func(line string) (start int, words []string)

// Terminal writes to standard output, above the prompt if there is one.
type Terminal struct {
	in, out *os.File
	editor  *editor // nil without a prompt
}

// Open returns standard input and output. It changes nothing before [Terminal.ReadLines].
func Open() *Terminal {
	t := &Terminal{in: os.Stdin, out: os.Stdout}
	if isTerminal(t.in) && isTerminal(t.out) && os.Getenv("TERM") != "dumb" {
		t.editor = newEditor(t.in, t.out)
	}
	return t
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// HasPrompt reports whether a person is typing and reading.
func (t *Terminal) HasPrompt() bool { return t.editor != nil }

// File is where the output goes.
func (t *Terminal) File() *os.File { return t.out }

// Write takes whole lines.
func (t *Terminal) Write(lines []byte) (int, error) {
	if t.editor != nil {
		return t.editor.Write(lines)
	}
	return t.out.Write(lines)
}

// ReadLines calls each for every line until the input ends, which a terminal's
// never does. A line of more than limit bytes may be cut short, but stays longer than limit.
func (t *Terminal) ReadLines(limit int, complete Completer, each func(line string)) {
	if !isTerminal(t.in) {
		readLines(t.in, limit, each)
		return
	}
	ignoreBackgroundSignals()
	if t.editor == nil {
		readLines(retryingReader{t.in, func() {}}, limit, each)
		return
	}
	t.editor.run(complete, each)
}

// Release takes the prompt away for good, and leaves the terminal as it was
// found. Writing goes on. It may be called often, on any goroutine.
func (t *Terminal) Release() {
	if t.editor != nil {
		t.editor.release()
	}
}

// retryingReader repeats a read that fails, as reads do in the background of a shell.
type retryingReader struct {
	io.Reader
	beforeRetry func()
}

func (p retryingReader) Read(b []byte) (int, error) {
	for {
		if n, err := p.Reader.Read(b); n > 0 || err == nil {
			return n, nil
		}
		time.Sleep(retryDelay)
		p.beforeRetry()
	}
}
