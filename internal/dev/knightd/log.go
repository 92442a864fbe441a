package knightd

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
)

const keptLines, tailLines = 100_000, 40

// panicMark starts the entry that knightd logs when it recovers from a Go panic.
const panicMark = "internal error in Knight"

// Log keeps the last 100,000 lines that a process prints.
type Log struct {
	mu         sync.Mutex
	partial    []byte
	lines      []string
	firstPanic []string
}

func (l *Log) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.partial = append(l.partial, data...)
	for {
		line, rest, whole := bytes.Cut(l.partial, []byte("\n"))
		if !whole {
			return len(data), nil
		}
		l.add(string(line))
		l.partial = rest
	}
}

func (l *Log) add(line string) {
	l.lines = append(l.lines[max(0, len(l.lines)-keptLines+1):], line)
	if n := len(l.firstPanic); n > 0 && n < tailLines || n == 0 && strings.Contains(line, panicMark) {
		l.firstPanic = append(l.firstPanic, line)
	}
}

// Take removes the whole lines from the log, and returns them.
func (l *Log) Take() (lines []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lines, l.lines = l.lines, nil
	return lines
}

// Printed returns all that the log holds.
func (l *Log) Printed() string { return l.last(keptLines) }

// Tail returns the last few lines.
func (l *Log) Tail() string { return l.last(tailLines) }

func (l *Log) last(count int) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(slices.Concat(l.lines[max(0, len(l.lines)-count):], []string{string(l.partial)}), "\n")
}

func (l *Log) loggedPanic() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.firstPanic == nil {
		return nil
	}
	return fmt.Errorf("knightd logged a Go panic:\n%s", strings.Join(l.firstPanic, "\n"))
}
