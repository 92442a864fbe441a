package timer_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"knight/internal/machine/timer"
)

var start = time.Unix(1000, 0)

type rig struct {
	*timer.Queue
	now time.Time
	ran []int
}

func newRig() *rig {
	r := &rig{now: start}
	r.Queue = timer.NewQueue(func() time.Time { return r.now })
	return r
}

func (r *rig) note(n int) func() { return func() { r.ran = append(r.ran, n) } }

// expect moves the clock to a time since the start, and runs what is due.
func (r *rig) expect(t *testing.T, at time.Duration, want ...int) {
	t.Helper()
	r.now, r.ran = start.Add(at), nil
	for more := true; more; {
		more = r.RunOne(r.now)
	}
	if !slices.Equal(r.ran, want) {
		t.Errorf("at %v: ran %v, want %v", at, r.ran, want)
	}
}

func TestOrderIsByTimeThenCreation(t *testing.T) {
	r, random := newRig(), rand.New(rand.NewPCG(1, 2))
	var want [10][]int
	var doomed []*timer.Timer
	for n := range 300 {
		delay := random.IntN(len(want))
		if added := r.After(time.Duration(delay), r.note(n)); n%3 == 0 {
			doomed = append(doomed, added)
		} else {
			want[delay] = append(want[delay], n)
		}
	}
	for _, d := range doomed {
		d.Stop()
	}
	for at, due := range want {
		if next := r.Next().Sub(start); next != time.Duration(at) {
			t.Errorf("the next is at %v, want %d", next, at)
		}
		r.expect(t, time.Duration(at), due...)
	}
	if !r.Next().IsZero() {
		t.Error("an empty queue wants a wake-up")
	}
}

func TestEveryKeepsItsBeatAndSkipsMissedTurns(t *testing.T) {
	r := newRig()
	r.Every(10, r.note(1))
	r.expect(t, 9)
	r.expect(t, 13, 1)
	r.expect(t, 20, 1)
	r.expect(t, 95, 1)
	r.expect(t, 99)
	r.expect(t, 100, 1)
}

func TestStopAtAnyMoment(t *testing.T) {
	r := newRig()
	var never, repeating, next *timer.Timer
	never.Stop()
	once := r.After(5, r.note(1))
	repeating = r.Every(10, func() {
		r.note(2)()
		repeating.Stop()
		next.Stop()
	})
	next = r.After(10, r.note(3))
	last := r.After(50, r.note(4))
	r.expect(t, 10, 1, 2)
	once.Stop()
	if never.Pending() || once.Pending() || repeating.Pending() || !last.Pending() {
		t.Error("only the last should be pending")
	}
	r.expect(t, 100, 4)
}

func TestStallsExtendADeadline(t *testing.T) {
	const ms = time.Millisecond
	// Each stall uses up one step of 50 ms.
	for name, c := range map[string]struct {
		stalls [][2]time.Duration
		due    time.Duration
	}{
		"none":                {nil, 1000 * ms},
		"over before the end": {[][2]time.Duration{{100 * ms, 950 * ms}}, 1800 * ms},
		"across the end":      {[][2]time.Duration{{900 * ms, 1200 * ms}}, 1250 * ms},
		"two":                 {[][2]time.Duration{{0, 300 * ms}, {400 * ms, 800 * ms}}, 1600 * ms},
		"longer than it is":   {[][2]time.Duration{{0, 5000 * ms}}, 5950 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig()
			r.Deadline(time.Second, r.note(1))
			for at := time.Duration(0); at < c.due; at += ms {
				if !slices.ContainsFunc(c.stalls, func(s [2]time.Duration) bool { return s[0] < at && at < s[1] }) {
					r.expect(t, at)
				}
			}
			r.expect(t, c.due, 1)
			r.expect(t, time.Minute)
		})
	}
}

func TestADeadlinesExtensionIsBounded(t *testing.T) {
	r := newRig()
	r.Deadline(2*time.Second, r.note(1))
	// Calls of a second each, one after another: 12 of them use up what is given back.
	for turn := range time.Duration(12) {
		r.expect(t, (turn+1)*time.Second)
	}
	r.expect(t, 13*time.Second, 1)
}

func TestADeadlineEndsOnALoopThatIsAlwaysLate(t *testing.T) {
	r := newRig()
	r.Deadline(time.Second, r.note(1))
	r.expect(t, time.Minute)
	r.expect(t, 2*time.Minute, 1)
}
