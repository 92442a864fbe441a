package storage

import "time"

// Fault is a state of the database that a simulation injects.
type Fault struct {
	// Away fails every call, and Locked those that would write.
	Away, Locked bool
	// Delay delays the answer to each step.
	Delay time.Duration
}

var (
	errFaultAway   = failure(Unavailable, "the database is away")
	errFaultLocked = lockedError{failure(Unavailable, "the database is locked")}
)

// Simulate makes the steps that begin from now on meet a fault. A step inside a
// transaction meets only the delay, as on SQLite.
func (s *Storage) Simulate(f Fault) { s.fault = f }

// faultFor returns the error that a link's next step is to meet, and how long it is to take.
func (s *Storage) faultFor(l *link, opens bool) (time.Duration, error) {
	switch f := s.fault; {
	case opens && f.Away:
		return f.Delay, errFaultAway
	case opens && f.Locked && l == s.writer:
		return f.Delay + s.timeout*4/5, errFaultLocked
	default:
		return f.Delay, nil
	}
}
