// Package logtail keeps the last lines of the log for the admin page.
package logtail

import (
	"log/slog"
	"strings"
	"sync"
	"time"

	"knight/internal/logging"
)

const (
	maxLines = 500
	maxText  = 4096
)

// Line is one entry, whose detail follows on further lines of Text.
type Line struct {
	At time.Time `json:"at"`
	// Level is as in the log, such as INF, or empty for a command's answer.
	Level string `json:"level"`
	Text  string `json:"text"`
}

// Tail is a ring of lines. It is safe for concurrent use, and its zero value is ready.
type Tail struct {
	mu    sync.Mutex
	ring  []Line
	count int
}

// Tee returns a logger that writes to log, and from level upwards to the tail.
func (t *Tail) Tee(log *slog.Logger, level slog.Level) *slog.Logger {
	return slog.New(slog.NewMultiHandler(log.Handler(), logging.New(entries{t}, level).Handler()))
}

// entries receives the printed log, one entry in each write, so that the page shows no more
// than a terminal would.
type entries struct{ *Tail }

func (e entries) Write(entry []byte) (int, error) {
	const stamp = len(time.DateTime + ".000 ")
	level, text, _ := strings.Cut(string(entry[min(stamp, len(entry)):]), " ")
	e.add(Line{time.Now(), level, strings.TrimSuffix(text, "\n")})
	return len(entry), nil
}

// Answer adds a line of a command's answer.
func (t *Tail) Answer(text string) { t.add(Line{At: time.Now(), Text: text}) }

func (t *Tail) add(line Line) {
	if len(line.Text) > maxText {
		line.Text = strings.ToValidUTF8(line.Text[:maxText], "") + "…"
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.ring) < maxLines {
		t.ring = append(t.ring, line)
	} else {
		t.ring[t.count%maxLines] = line
	}
	t.count++
}

// Batch is the lines that a viewer has not seen yet.
type Batch struct {
	// Skipped lines came before Lines, and are gone.
	Skipped int    `json:"skipped"`
	Lines   []Line `json:"lines,omitempty"`
	// Next is what to pass to [Tail.After] for those that follow.
	Next int `json:"next"`
}

// After returns the lines that follow the first seen lines.
func (t *Tail) After(seen int) Batch {
	t.mu.Lock()
	defer t.mu.Unlock()
	if seen < 0 || seen > t.count {
		seen = 0
	}
	first := max(seen, t.count-len(t.ring))
	batch := Batch{Skipped: first - seen, Next: t.count}
	for i := first; i < t.count; i++ {
		batch.Lines = append(batch.Lines, t.ring[i%maxLines])
	}
	return batch
}
