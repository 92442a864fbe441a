package logging

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

func TestSpoolNeverWaitsForItsReader(t *testing.T) {
	r, w := io.Pipe()
	s := NewSpool(w)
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
		if _, err := fmt.Sscanf(line, "[%d log entries were lost", &n); err == nil {
			next += n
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
	s := NewSpool(w)
	_, _ = io.WriteString(s, "last\n")
	s.Close(0)
	got := make([]byte, 5)
	if _, err := io.ReadFull(r, got); err != nil || string(got) != "last\n" {
		t.Errorf("got %q, %v", got, err)
	}
}
