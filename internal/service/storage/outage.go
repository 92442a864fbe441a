package storage

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"knight/internal/machine/timer"
)

const (
	// outageWait is how long into an outage an awaited write waits, before its caller is told.
	outageWait = 20 * time.Second
	// The pause between two tries grows from the first to the second.
	shortestPause, longestPause = 50 * time.Millisecond, time.Second
	// A step that takes this long counts as slow.
	slowStep     = 500 * time.Millisecond
	warningPause = 10 * time.Second
)

// outage follows the failed tries of one queue.
type outage struct {
	// since is zero while the last try worked.
	since, lastTry time.Time
	retry          *timer.Timer
}

func (o *outage) failed(timers *timer.Queue, tryAgain func()) {
	now := timers.Now()
	if o.since.IsZero() {
		o.since = now
	}
	o.lastTry = now
	o.retry.Stop()
	o.retry = timers.After(min(max(now.Sub(o.since)/4, shortestPause), longestPause), tryAgain)
}

// beforeTry forgets an outage in which nothing has waited for long, since it may have ended unseen.
func (o *outage) beforeTry(now time.Time) {
	if now.Sub(o.lastTry) > outageWait {
		o.since = time.Time{}
	}
}

// passes reports whether a statement failed for the database's state, and not for what it says.
func passes(err error) bool { return isOutage(err) || isLocked(err) }

// IsOutage reports whether a call failed because the database is away, full or locked, which may pass.
func IsOutage(err error) bool { return passes(err) && !IsMisconfigured(err) }

// canRepeat reports whether a job that ran and failed should run again, which must be safe.
func (s *Storage) canRepeat(j *job, err error) bool {
	switch {
	case j.endless, j.statement == nil && j.caller != nil:
		// Knight's own statements are short, and do no harm twice.
		return passes(err) || CodeOf(err) == Timeout || CodeOf(err) == Conflict
	case j.statement != nil && j.statement.Changes:
		return passes(err)
	}
	// No mark tells whether PostgreSQL ran it before the connection was lost.
	return isLocked(err) || passes(err) && !s.Shared()
}

// passingCause returns why a transaction that ended with err may begin again, or nil.
func (p *plan) passingCause(err error) error {
	switch failure := p.current.failure; {
	case !p.bodyRan && (passes(err) || CodeOf(err) == Timeout):
		return err
	case passes(failure) && p.outer.storage.Shared():
		// No commit was sent, and on PostgreSQL a function must be ready to run again.
		return failure
	}
	return nil
}

// Stalled reports whether calls are waiting for the database to come back.
func (s *Storage) Stalled() bool {
	writes := !s.outage.since.IsZero() && (s.busy || len(s.queue) > 0)
	return writes || s.lookups.stalled() || s.queries.stalled()
}

// Delayed is [Storage.Stalled], or else reports a database that is slow. A lock looks so at first.
func (s *Storage) Delayed() bool {
	now := s.env.Now()
	for _, began := range s.inUse {
		if now.Sub(began) >= slowStep {
			return true
		}
	}
	return s.Stalled() || now.Sub(s.slowAt) < 2*slowStep
}

// NeedsScript reports whether a call is waiting that would come to nothing
// without the code of the version that has account a.
func (s *Storage) NeedsScript(a *Account) bool {
	needs := func(j *job) bool {
		return s.accountOf(j) == a && (j.hold != nil || j.caller.awaited())
	}
	return slices.ContainsFunc(slices.Concat(s.taken, s.queue, slices.Collect(maps.Keys(s.parked)),
		s.lookups.taken, s.lookups.queue, s.queries.taken, s.queries.queue), needs)
}

// waits reports whether a job stays in its queue, in an outage that has lasted so long.
func (s *Storage) waits(j *job, lasted time.Duration) bool {
	c := j.caller
	switch {
	case j.endless:
		// A start that waits for it has nothing to lose by a stop.
		return !s.stop.begun
	case c == nil, s.abandoned(j) && (j.reads || j.hold != nil):
		return false
	case c.Saving, s.stop.begun:
		return true
	}
	return lasted < outageWait || !j.reads && !c.awaited()
}

// isRefusal reports whether a try failed although the database was reached, and not locked.
func (s *Storage) isRefusal(cause error) bool { return !s.down && isOutage(cause) && !isLocked(cause) }

// putBack returns jobs to the front of the writer's queue after a failed try.
func (s *Storage) putBack(jobs []*job, cause error) {
	refused := s.isRefusal(cause)
	s.warnOfOutage(cause)
	s.outage.failed(s.timers, s.pump)
	now, first := s.env.Now(), jobs[0]
	if !refused {
		first.refusedAt = time.Time{}
	} else if first.alone && first.refusedAt.IsZero() {
		first.refusedAt = now
	}
	first.alone = refused
	// The fault may be this one write's, such as its size, and the others would wait for ever.
	hopeless := !first.refusedAt.IsZero() && now.Sub(first.refusedAt) >= outageWait && !s.stop.begun
	if first.endless {
		hopeless = IsMisconfigured(cause)
	}
	if hopeless {
		s.Session.finish(first, cause)
		jobs = jobs[1:]
	}
	s.queue, s.doubt = slices.Concat(jobs, s.queue), true
	lasted := now.Sub(s.outage.since)
	if refused && !s.Shared() {
		// A disk that is full or broken does not mend itself.
		lasted = outageWait
	}
	s.giveUp(func(j *job) bool { return !s.waits(j, lasted) }, cause)
	s.spoolWaiting()
}

// giveUp fails those of the waiting writes, and of the reads behind them, that are chosen.
func (s *Storage) giveUp(chosen func(*job) bool, cause error) {
	for _, j := range slices.SortedFunc(maps.Keys(s.parked), func(a, b *job) int { return cmp.Compare(a.serial, b.serial) }) {
		if chosen(j) {
			delete(s.parked, j)
			j.proceed = func() {}
			s.finish(j, cause)
		}
	}
	if !slices.ContainsFunc(s.queue, chosen) {
		return
	}
	waiting := s.queue
	s.queue = nil
	var earlier survivors
	for _, j := range waiting {
		// One that waits for a read keeps the later writes of its key behind that read.
		if j.waitsFor > 0 || !chosen(j) {
			s.queue = append(s.queue, j)
			earlier.add(j)
			continue
		}
		s.order.handOver(j, &earlier)
		s.Session.finish(j, cause)
	}
}

// recovered follows a try of the writer that the database answered.
func (s *Storage) recovered() {
	s.outage.since = time.Time{}
	s.tellRecovery()
}

func (s *Storage) warnOfOutage(cause error) {
	// A database that is out of connections comes and goes with every call.
	if now := s.env.Now(); !s.warned && now.Sub(s.warnedAt) >= warningPause {
		s.log.Warn("the database cannot be used, so writes wait for it", "cause", cause.Error())
		s.warnedAt, s.warned = now, true
	}
}

func (s *Storage) tellRecovery() {
	if s.warned && s.outage.since.IsZero() {
		s.log.Info("the database is back")
		s.warned = false
	}
}

// reached hears how each attempt to get a connection went.
func (s *Storage) reached(err error) {
	if err != nil && !s.down {
		s.warnOfOutage(err)
		s.hangUp(func() {})
	}
	s.down = err != nil
}
