package knightd

import (
	"bytes"
	"fmt"
	"net/netip"
	"regexp"
	"strings"
	"sync"
)

const keptLines, tailLines = 100_000, 40

var listeningLine = regexp.MustCompile(`listening.*address=([\d.]+:\d+)`)

// Log keeps the end of what a server prints.
type Log struct {
	mu        sync.Mutex
	partial   []byte
	lines     []string
	firstBug  []string
	listening chan<- netip.AddrPort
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
	if n := len(l.firstBug); n > 0 && n < tailLines || n == 0 && strings.Contains(line, "internal error") {
		l.firstBug = append(l.firstBug, line)
	}
	if l.listening == nil {
		return
	}
	if match := listeningLine.FindStringSubmatch(line); match != nil {
		l.listening <- netip.MustParseAddrPort(match[1])
		l.listening = nil
	}
}

// Take returns the lines since the last Take.
func (l *Log) Take() (lines []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	lines, l.lines = l.lines, nil
	return lines
}

// Tail is the latest lines.
func (l *Log) Tail() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.lines[max(0, len(l.lines)-tailLines):], "\n")
}

func (l *Log) bug() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.firstBug == nil {
		return nil
	}
	return fmt.Errorf("knightd logged a Go panic:\n%s", strings.Join(l.firstBug, "\n"))
}
