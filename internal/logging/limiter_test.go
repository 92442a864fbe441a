package logging

import (
	"testing"
	"time"
)

func TestLimiter(t *testing.T) {
	l, start := NewLimiter(1, 2), time.Unix(1000, 0)
	for i, c := range []struct {
		second  time.Duration
		ok      bool
		skipped int
	}{
		{0, true, 0}, {0, true, 0}, {0, false, 0}, {0, false, 0},
		{1, true, 2}, {1, false, 0},
		{10, true, 1}, {5, true, 0}, {10, false, 0}, // a step back earns nothing
	} {
		if ok, skipped := l.Allow(start.Add(c.second * time.Second)); ok != c.ok || skipped != c.skipped {
			t.Errorf("call %d: got %v, %d; want %v, %d", i, ok, skipped, c.ok, c.skipped)
		}
	}
	if n := testing.AllocsPerRun(100, func() { l.Allow(start) }); n != 0 {
		t.Errorf("Allow allocates %v times", n)
	}
}
