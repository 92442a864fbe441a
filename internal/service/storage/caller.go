package storage

import (
	"errors"
	"slices"
	"time"
)

// What may wait for the database at once, for each [Account].
const (
	maxCalls = 50_000
	maxBytes = 64 << 20
	// The limit for all calls together, with those of ended versions and the players' records, is this many times higher.
	reserve = 4
)

var errAbandoned = failure(Aborted, "the read was dropped")

// Caller describes who makes a call for a gamemode, which decides how long the
// call waits out an outage. Knight's own calls have none, and do not wait.
type Caller struct {
	// Account is that of the calling version.
	Account *Account
	// Awaited reports whether any code would hear of a failure. Nil means that none would.
	Awaited func() bool
	// Saving says that the call is part of a last save, which nobody could make again.
	Saving bool
	// Loading says that the version has not loaded yet. If the load fails, its transactions do not count as lost saves.
	Loading bool
	// Reserved lets the call into a queue that the gamemode has filled.
	Reserved bool
}

func (c *Caller) awaited() bool { return c != nil && c.Awaited != nil && c.Awaited() }

// Attribute says who makes the next call, on any session.
func (s *Storage) Attribute(c *Caller) { s.nextCaller = c }

// amount is how much waits for the database.
type amount struct{ calls, bytes int }

func (a *amount) add(calls, bytes int) {
	a.calls += calls
	a.bytes += bytes
}

func (a *amount) hasRoom(j *job, factor int) bool {
	return a.calls < factor*maxCalls && a.bytes+j.size <= factor*maxBytes
}

// Account counts the waiting calls of one version of a script. Its zero value is ready.
type Account struct {
	waiting amount
	ended   bool
}

// accountOf returns the account that a job counts against.
func (s *Storage) accountOf(j *job) *Account {
	if j.caller == nil || j.caller.Account == nil {
		return &s.ownCalls
	}
	return j.caller.Account
}

// Abandon is called when the version that has account a ends. Its writes are still
// made, but do not count against any running version. Its reads and transactions are dropped.
func (s *Storage) Abandon(a *Account) {
	a.ended = true
	if a.waiting.calls == 0 {
		return
	}
	s.current.add(-a.waiting.calls, -a.waiting.bytes)
	// Their callbacks would keep all of that version in memory.
	var lastFailure Code
	done := func(err error) {
		if code := CodeOf(err); err != nil && code != lastFailure && !errors.Is(err, ErrSpooled) {
			s.log.Warn("a write failed after its gamemode had ended: " + err.Error())
			lastFailure = code
		}
	}
	for _, j := range slices.Concat(s.taken, s.queue) {
		if j.plain() && j.caller.Account == a {
			j.done, j.caller.Awaited = done, nil
		}
	}
	s.failWaiting(func(j *job) bool { return j.reads && s.accountOf(j) == a }, errAbandoned)
	s.failWaiting(func(j *job) bool { return j.hold != nil && j.plan.cancelled && s.accountOf(j) == a }, errCancelled)
	s.startNext()
}

func (s *Storage) abandoned(j *job) bool { return s.accountOf(j).ended }

// HasLeftovers reports whether calls of a version that has ended are still waiting.
func (s *Storage) HasLeftovers() bool { return len(s.queue) > 0 && s.abandoned(s.queue[0]) }

// assignCaller gives a new job the caller that [Storage.Attribute] named.
func (s *Storage) assignCaller(j *job) {
	j.caller, s.nextCaller = s.nextCaller, nil
	s.serial++
	j.serial, j.horizon = s.serial, s.horizon
}

// admit counts a job, or fails it if too much waits.
func (s *Storage) admit(j *job) bool {
	reserved := j.caller != nil && j.caller.Reserved
	if !s.all.hasRoom(j, reserve) || !reserved && !s.accountOf(j).waiting.hasRoom(j, 1) {
		err := failure(QueueFull, "too much is waiting for the database: the limit is %d calls or %d MiB", maxCalls, maxBytes>>20)
		s.countLoss(j, err)
		s.refuse(j, err)
		return false
	}
	s.count(j, 1, j.size)
	return true
}

func (s *Storage) count(j *job, calls, bytes int) {
	s.all.add(calls, bytes)
	if a := s.accountOf(j); !a.ended {
		a.waiting.add(calls, bytes)
		s.current.add(calls, bytes)
	}
}

// refuse fails a job that was never counted. The delay slows down a loop that tries again at once.
func (s *Storage) refuse(j *job, err error) {
	s.timers.After(time.Millisecond, func() { j.done(err) })
}

// finish ends a job that was admitted.
func (s *Storage) finish(j *job, err error) {
	s.count(j, 0, -j.size)
	s.countLoss(j, err)
	if err == nil && j.answered != nil {
		j.answered()
	}
	s.order.release(j)
	s.answers.add(func() {
		s.count(j, -1, 0)
		j.done(err)
		// A read that has failed is still among the followers of a write, and must not keep its gamemode in memory.
		j.done, j.run, j.answered, j.caller = nil, nil, nil, nil
		for s.all.calls == 0 && len(s.onIdle) > 0 {
			idle := s.onIdle[0]
			s.onIdle = s.onIdle[1:]
			idle()
		}
	})
}
