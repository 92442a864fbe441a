// Package terminal reads console commands from standard input.
package terminal

import (
	"bufio"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// Stdin returns standard input. If that is a terminal it never ends: a read
// that fails, as it does in the background of a shell, is tried again.
func Stdin() io.Reader {
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		return os.Stdin
	}
	surviveBackground()
	return patient{os.Stdin}
}

type patient struct{ io.Reader }

func (p patient) Read(b []byte) (int, error) {
	for {
		if n, err := p.Reader.Read(b); n > 0 || err == nil {
			return n, nil
		}
		time.Sleep(time.Second)
	}
}

// ReadLines calls each for every line until the input ends. A line of more
// than limit bytes is handed over cut short, but still longer than limit.
func ReadLines(input io.Reader, limit int, each func(line string)) {
	const mark = "\uFEFF" // PowerShell starts a pipe with it
	r := bufio.NewReaderSize(input, limit+len(mark+"\r\n")+1)
	for {
		data, more, err := r.ReadLine()
		if err != nil {
			return
		}
		line := strings.TrimPrefix(string(data), mark)
		for more {
			_, more, _ = r.ReadLine() // an error ends the line, and is met again above
		}
		each(line)
	}
}
