// Package work runs slow jobs off a machine's goroutine, within bounds.
package work

import (
	"fmt"

	"knight/internal/machine"
)

// Job runs elsewhere, and returns what is then to run on the machine.
type Job = func() (finish func())

// Lane starts jobs in the order given, a few at a time. It belongs to the
// machine's goroutine, and costs nothing while it is empty.
type Lane struct {
	env                machine.Env
	what               string
	parallel, capacity int

	running int
	waiting []Job
	onIdle  []func()
}

// NewLane returns a lane that runs parallel jobs at once while capacity more
// wait. What names them, in the plural, for the error of a full lane.
func NewLane(env machine.Env, what string, parallel, capacity int) *Lane {
	return &Lane{env: env, what: what, parallel: parallel, capacity: capacity}
}

// Go queues a job, or says that the lane is full. It never finishes the job itself.
func (l *Lane) Go(job Job) error {
	if l.Len() >= l.parallel+l.capacity {
		return fmt.Errorf("too many %s are waiting: the limit is %d", l.what, l.capacity)
	}
	l.waiting = append(l.waiting, job)
	l.start()
	return nil
}

// Try is [Try] for a job of this lane.
func (l *Lane) Try(fn func() error) error { return Try(l.env, fn) }

// Len counts the jobs that have not finished.
func (l *Lane) Len() int { return l.running + len(l.waiting) }

// Idle calls done once no job is left, which may be at once.
func (l *Lane) Idle(done func()) {
	if l.Len() == 0 {
		done()
		return
	}
	l.onIdle = append(l.onIdle, done)
}

func (l *Lane) start() {
	for l.running < l.parallel && len(l.waiting) > 0 {
		job := l.waiting[0]
		l.waiting[0], l.waiting = nil, l.waiting[1:]
		l.running++
		l.env.Go(func() func() {
			// A job that does not catch its own panic must not keep its place.
			finish := func() {}
			_ = l.Try(func() error {
				finish = job()
				return nil
			})
			return func() { l.finish(finish) }
		})
	}
}

func (l *Lane) finish(finish func()) {
	l.running--
	l.start()
	finish()
	for l.Len() == 0 && len(l.onIdle) > 0 {
		done := l.onIdle[0]
		l.onIdle = l.onIdle[1:]
		done()
	}
}
