package throttle

import (
	"testing"
	"time"
)

var start = time.Unix(1000, 0)

func TestEachKeyHasItsOwnBucket(t *testing.T) {
	k := NewKeyed[string](1, 2)
	for i, step := range []struct {
		at   time.Duration
		key  string
		want bool
	}{
		{0, "a", true}, {0, "a", true}, {0, "a", false}, {0, "b", true},
		{time.Second, "a", true}, {time.Second, "a", false},
		// A clock that steps back earns nothing by going forward again.
		{5 * time.Second, "a", true}, {0, "a", true}, {5 * time.Second, "a", false},
	} {
		now := start.Add(step.at)
		if peek, got := k.Peek(now, step.key), k.Allow(now, step.key); peek != step.want || got != step.want {
			t.Errorf("step %d: Peek %v, Allow %v, want %v", i, peek, got, step.want)
		}
	}
}

func TestZeroRateLiftsTheLimit(t *testing.T) {
	k := NewKeyed[int](0, 0)
	for range 100 {
		if !k.Peek(start, 1) || !k.Allow(start, 1) {
			t.Fatal("refused")
		}
	}
}

func TestTableIsBoundedAndKeepsBusyKeys(t *testing.T) {
	k := NewKeyed[int](1, 1)
	k.Allow(start, -1)
	for key := range 5 * generationSize {
		k.Allow(start, key)
		if key%1000 == 0 && k.Allow(start, -1) {
			t.Fatalf("the busy key was forgotten after %d others", key)
		}
	}
	if n := len(k.young.full) + len(k.old.full); n > 2*generationSize {
		t.Errorf("%d keys are kept", n)
	}
}

func TestAFloodOfKeysIsForgottenOnceItsBucketsAreFull(t *testing.T) {
	k := NewKeyed[int](0.1, 1)
	for key := range generationSize + 1000 {
		k.Allow(start, key)
	}
	for second := range time.Duration(13) {
		now := start.Add(second * time.Second)
		k.Tidy(now)
		if got := k.Peek(now, 7); got != (second >= 10) {
			t.Errorf("after %d s, Peek is %v", second, got)
		}
	}
	if n := len(k.young.full) + len(k.old.full); n > smallSize {
		t.Errorf("%d keys are kept", n)
	}
}
