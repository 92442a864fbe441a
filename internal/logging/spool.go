package logging

import (
	"bytes"
	"io"
	"log/slog"
	"sync"
	"time"
)

// maxSpooled is how many bytes of log may wait for their reader.
const maxSpooled = 4 << 20

// Spool writes on its own goroutine. A pager, a paused terminal or a stuck log collector then
// loses lines of the log, but never delays the game.
type Spool struct {
	w    io.Writer
	form Format
	done chan struct{}

	mu      sync.Mutex
	news    sync.Cond
	waiting []byte
	lost    int
	closed  bool
}

// NewSpool returns a spool that writes to w until it is closed. It reports lost entries in the
// given format.
func NewSpool(w io.Writer, form Format) *Spool {
	s := &Spool{w: w, form: form, done: make(chan struct{})}
	s.news.L = &s.mu
	go s.drain()
	return s
}

// Write takes one entry, or counts it as lost. It never waits or fails.
func (s *Spool) Write(entry []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.waiting) >= maxSpooled {
		s.lost++
	} else {
		s.waiting = append(s.waiting, entry...)
		s.news.Signal()
	}
	return len(entry), nil
}

func (s *Spool) drain() {
	defer close(s.done)
	for batch := s.take(); len(batch) > 0; batch = s.take() {
		_, _ = s.w.Write(batch) // there is nowhere to report it
	}
}

// take waits for entries, and returns none once the spool is closed and empty.
func (s *Spool) take() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.waiting) == 0 && !s.closed {
		s.news.Wait()
	}
	batch := s.waiting
	if s.lost > 0 {
		note := bytes.NewBuffer(batch)
		s.form.New(note, slog.LevelWarn).Warn("log entries were lost, because the output was not read in time", "count", s.lost)
		batch = note.Bytes()
	}
	s.waiting, s.lost = nil, 0
	return batch
}

// Close waits at most limit for all entries to be written, and reports whether they were.
func (s *Spool) Close(limit time.Duration) (finished bool) {
	s.mu.Lock()
	s.closed = true
	s.news.Signal()
	s.mu.Unlock()
	select {
	case <-s.done:
		return true
	case <-time.After(limit):
		return false
	}
}
