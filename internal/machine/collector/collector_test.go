package collector

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

const mib = 1 << 20

func TestRoomFollowsTheRateOfAllocation(t *testing.T) {
	for _, c := range []struct {
		name                  string
		room, live, allocated int
		took                  time.Duration
		want                  int
	}{
		{"an idle server", 0, 5 * mib, 5 * mib, time.Minute, 0},
		{"one burst only doubles", 0, 5 * mib, 5 * mib, 0, 10 * mib},
		{"a steady rate", 16 * mib, 5 * mib, 10 * mib, time.Second, 20 * mib},
		{"the bound", 40 * mib, 5 * mib, 40 * mib, time.Millisecond, maxRoom},
		{"a large heap has room enough", 0, 100 * mib, 100 * mib, time.Millisecond, 0},
		{"idle again", maxRoom, 5 * mib, mib, 10 * time.Second, 0},
	} {
		if got := nextRoom(c.room, c.live, c.allocated, c.took); got != c.want {
			t.Errorf("%s: room for %d bytes, want %d", c.name, got, c.want)
		}
	}
}

func percent() int {
	sample := [...]metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample[:])
	return int(sample[0].Value.Uint64())
}

var garbage []byte

func TestPaceGivesRoomAndTakesItBack(t *testing.T) {
	t.Setenv("GOGC", "")
	Pace()
	until := func(what string, done func() bool, step func()) {
		for deadline := time.Now().Add(time.Minute); !done(); step() {
			if time.Now().After(deadline) {
				t.Fatalf("%s: the percentage is %d", what, percent())
			}
		}
	}
	until("busy", func() bool { return percent() > relaxedPercent }, func() { garbage = make([]byte, mib) })
	until("idle", func() bool { return percent() == usualPercent }, func() {
		takeRoomBack()
		runtime.GC()
		time.Sleep(time.Millisecond)
	})

	collect := Defer()
	runtime.GC()
	time.Sleep(10 * time.Millisecond)
	if percent() != relaxedPercent {
		t.Errorf("the percentage is %d during a deferred task", percent())
	}
	collect()
	if percent() != usualPercent {
		t.Errorf("the percentage is %d after it", percent())
	}
}
