package logging

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

func TestSpoolNeverWaitsForItsReader(t *testing.T) {
	r, w := io.Pipe()
	s := NewSpool(w, JSON)
	const entries, size = 3 * maxSpooled / 16384, 16384
	for i := range entries {
		_, _ = fmt.Fprintf(s, "%4d%s\n", i, strings.Repeat(" ", size-5))
	}
	go func() {
		s.Close(time.Minute)
		_ = w.Close()
	}()
	all, err := io.ReadAll(r)
	if err != nil || len(all) > 2*(maxSpooled+size) {
		t.Fatalf("read %d bytes, error %v", len(all), err)
	}
	next := 0
	for line := range strings.Lines(string(all)) {
		line = strings.TrimSpace(line)
		var n int
		var lost struct{ Count int }
		if json.Unmarshal([]byte(line), &lost) == nil {
			next += lost.Count
		} else if _, err := fmt.Sscan(line, &n); err == nil && n == next {
			next++
		} else {
			t.Fatalf("want entry %d, got %q", next, line)
		}
	}
	if next != entries {
		t.Errorf("%d of %d entries were written or counted", next, entries)
	}
}

func TestSpoolClosesWithoutAReader(t *testing.T) {
	r, w := io.Pipe()
	s := NewSpool(w, Text)
	_, _ = io.WriteString(s, "last\n")
	s.Close(0)
	got := make([]byte, 5)
	if _, err := io.ReadFull(r, got); err != nil || string(got) != "last\n" {
		t.Errorf("got %q, %v", got, err)
	}
}
