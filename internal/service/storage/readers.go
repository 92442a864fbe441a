package storage

import (
	"slices"
	"time"
)

// readers run reads on a few connections, of which only as many open as are needed at once.
type readers struct {
	storage *Storage
	idle    []*link
	queue   []*job
	// taken are the reads that are under way.
	taken  []*job
	outage outage
}

func (r *readers) add(j *job) {
	r.queue = append(r.queue, j)
	r.startNext()
}

func (r *readers) startNext() {
	s := r.storage
	for len(r.queue) > 0 && len(r.idle) > 0 && (s.stop.timeUp || !r.outage.retry.Pending()) {
		j := r.queue[0]
		r.queue[0], r.queue = nil, r.queue[1:]
		switch {
		case s.abandoned(j):
			s.finish(j, errAbandoned)
		case s.stop.timeUp:
			// It would not see the writes that are only in the spool.
			s.finish(j, errTimeUp)
		default:
			r.run(j)
		}
	}
}

func (r *readers) run(j *job) {
	s, l := r.storage, r.idle[len(r.idle)-1]
	r.idle = r.idle[:len(r.idle)-1]
	r.outage.beforeTry(s.env.Now())
	r.taken = append(r.taken, j)
	var err error
	s.useLink(l, true, func(l *link) { err = j.run(l) }, func(unreachable error) {
		r.idle = append(r.idle, l)
		r.taken = slices.DeleteFunc(r.taken, func(other *job) bool { return other == j })
		switch {
		case unreachable != nil:
			// Fail the waiting reads too. Each would take as long to fail by itself.
			waiting := r.queue
			r.queue = nil
			r.failed(append([]*job{j}, waiting...), unreachable)
		case isTemporary(err), CodeOf(err) == Timeout && j.statement == nil:
			r.failed([]*job{j}, err)
		default:
			r.outage.since = time.Time{}
			s.logRecovery()
			s.finish(j, err)
		}
		r.startNext()
	})
}

// failed ends reads that met an outage, except those that a save needs.
func (r *readers) failed(jobs []*job, cause error) {
	s := r.storage
	var again []*job
	for _, j := range jobs {
		if j.caller != nil && (j.caller.Saving || s.stop.begun) && (isTemporary(cause) || CodeOf(cause) == Timeout) {
			again = append(again, j)
		} else {
			s.finish(j, cause)
		}
	}
	if len(again) > 0 {
		r.queue = slices.Concat(again, r.queue)
		r.outage.failed(s.timers, r.startNext)
	}
}

func (r *readers) stalled() bool {
	return !r.outage.since.IsZero() && len(r.taken)+len(r.queue) > 0
}
