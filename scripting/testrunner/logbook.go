package testrunner

import (
	"log/slog"
	"strings"

	"knight/internal/logging"
)

const maxLogLines = 10_000

// logBook keeps the latest lines of a log, and its first errors.
type logBook struct {
	logger        *slog.Logger
	lines, errors []string
}

func newLogBook() *logBook {
	book := &logBook{lines: []string{}, errors: []string{}}
	book.logger = logging.New(book, slog.LevelInfo)
	return book
}

// Write takes one record. It drops the time stamp, which is in real time.
func (b *logBook) Write(record []byte) (int, error) {
	const stampWords = 2
	words := strings.SplitN(strings.TrimRight(string(record), "\n"), " ", stampWords+1)
	line := words[len(words)-1]
	if text, isError := strings.CutPrefix(line, "ERR "); isError && len(b.errors) < maxLogLines {
		b.errors = append(b.errors, text)
	}
	b.lines = append(b.lines[max(0, len(b.lines)-maxLogLines+1):], line)
	return len(record), nil
}

// text returns the last lines, as many as are worth printing.
func (b *logBook) text() string {
	const shown = 50
	return strings.Join(b.lines[max(0, len(b.lines)-shown):], "\n")
}
