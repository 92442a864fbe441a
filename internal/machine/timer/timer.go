// Package timer runs functions at set times, on a clock that it is handed.
package timer

import (
	"container/heap"
	"time"
)

// Queue orders timers by their time, and equal ones by their creation.
type Queue struct {
	now     func() time.Time
	pending timers
	serial  uint64
}

// Timer is one function that waits in a queue.
type Timer struct {
	queue  *Queue
	fn     func()
	due    time.Time
	period time.Duration
	serial uint64
	index  int // in the heap, or -1
}

// NewQueue returns an empty queue that counts delays from now().
func NewQueue(now func() time.Time) *Queue { return &Queue{now: now} }

// Now is the time on the queue's clock.
func (q *Queue) Now() time.Time { return q.now() }

// New returns a timer for fn that does not run until it is set.
func (q *Queue) New(fn func()) *Timer { return &Timer{queue: q, fn: fn, index: -1} }

// Set makes the timer run next at due.
func (t *Timer) Set(due time.Time) {
	t.Stop()
	t.queue.push(t, due)
}

// After runs fn once, when d has passed.
func (q *Queue) After(d time.Duration, fn func()) *Timer {
	t := q.New(fn)
	t.Set(q.now().Add(d))
	return t
}

const (
	deadlineSteps = 20
	// maxExtension is the most that stalls can add to a deadline, so that a loop
	// that is always late cannot delay a shutdown for ever.
	maxExtension = 10 * time.Second
)

// Deadline is After for giving up on other work of the same loop. A stall of
// the loop delays that work too, so d is counted in steps, and a stall of any
// length uses only one step. Once stalls add up to maxExtension, further ones
// count in full.
func (q *Queue) Deadline(d time.Duration, fn func()) *Timer {
	step := max(d/deadlineSteps, 1)
	left := d - step
	var extension time.Duration
	t := q.After(step, nil)
	t.fn = func() {
		if late := q.now().Sub(t.due); extension < maxExtension {
			extension += late
		} else {
			left -= late
		}
		if left <= 0 {
			fn()
			return
		}
		t.Set(q.now().Add(min(left, step)))
		left -= step
	}
	return t
}

// Every runs fn each time the positive period has passed. Turns that a busy
// loop missed are skipped, not made up for.
func (q *Queue) Every(period time.Duration, fn func()) *Timer {
	t := q.After(period, fn)
	t.period = period
	return t
}

func (q *Queue) push(t *Timer, due time.Time) {
	q.serial++
	t.due, t.serial = due, q.serial
	heap.Push(&q.pending, t)
}

// Next is when the first timer is due, or the zero time.
func (q *Queue) Next() time.Time {
	if len(q.pending) == 0 {
		return time.Time{}
	}
	return q.pending[0].due
}

// RunOne runs the first timer if it was due by now, and reports whether it was.
func (q *Queue) RunOne(now time.Time) bool {
	if len(q.pending) == 0 || q.pending[0].due.After(now) {
		return false
	}
	t := q.pending[0]
	t.Stop()
	if t.period > 0 {
		turns := now.Sub(t.due)/t.period + 1
		q.push(t, t.due.Add(turns*t.period))
	}
	t.fn()
	return true
}

// Pending reports whether the timer has yet to run. A nil timer has not.
func (t *Timer) Pending() bool { return t != nil && t.index >= 0 }

// Stop cancels the timer. It does nothing to one that is nil or over.
func (t *Timer) Stop() {
	if t.Pending() {
		heap.Remove(&t.queue.pending, t.index)
	}
}

type timers []*Timer

func (h timers) Len() int { return len(h) }

func (h timers) Less(i, j int) bool {
	if order := h[i].due.Compare(h[j].due); order != 0 {
		return order < 0
	}
	return h[i].serial < h[j].serial
}

func (h timers) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *timers) Push(x any) {
	t := x.(*Timer)
	t.index = len(*h)
	*h = append(*h, t)
}

func (h *timers) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], t.index = nil, -1
	*h = (*h)[:last]
	return t
}
