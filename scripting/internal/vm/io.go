package vm

import (
	"context"
	"errors"
	"time"

	"knight/internal/machine/event"
	"knight/internal/machine/timer"
	"knight/internal/service/storage"
)

const (
	// ioLimit is how long players wait for the I/O of a version that is about to end.
	ioLimit = 2 * time.Second
	// savingLimit replaces ioLimit while the I/O seems to be saving data.
	savingLimit = 10 * time.Second
)

// ioWatch counts the slow work that a version has asked for.
type ioWatch struct {
	pending int
	// lastSave is set when OnPlayerDisconnect or system.stop has caused a call.
	lastSave bool
	onIdle   func()
	context  context.Context

	// loaded says that the load has worked, and cause may explain a load that fails.
	loaded bool
	cause  Cause
	// delayed is how long a reload has waited for the database.
	delayed  time.Duration
	retiring event.List[func()]
	// names are those that [Script.ClaimName] has given out.
	names []string
}

// NewIO is [Script.NewPending] for slow work, which a reload or a stop waits
// for. It must be settled, once.
func (s *Script) NewIO() *Pending {
	s.admitIO()
	p := s.NewPending()
	p.isIO = true
	s.io.pending++
	if s.origin.lastSave() {
		s.io.lastSave = true
	}
	return p
}

// Context is cancelled when the version ends.
func (s *Script) Context() context.Context { return s.io.context }

// HasIO reports whether [Script.AwaitIO] would wait.
func (s *Script) HasIO() bool { return s.io.pending > 0 }

// AwaitIO calls done from the loop when the version's I/O has finished, including the I/O that it started in turn, or when it has taken too long.
func (s *Script) AwaitIO(done func()) {
	w := s.World
	if !s.HasIO() {
		done()
		return
	}
	writes, waited := s.Services.Storage.Backlog(), time.Duration(0)
	s.io.lastSave = false
	var deadline *timer.Timer
	wasDelayed := false
	deadline = w.Background.Every(ioLimit, func() {
		// The turn in which the database comes back does not count either.
		delayed := s.waitsForDatabase(ioLimit)
		notCounted := delayed || wasDelayed
		wasDelayed = delayed
		if notCounted {
			writes.Extend()
			return
		}
		// At a stop, nobody is waiting to play.
		if !s.io.lastSave || !s.Services.Storage.Stopping() {
			waited += ioLimit
		}
		// A full server's last saves take longer. An update needs its function,
		// and a save in several steps the code between them.
		withinLimit := waited < savingLimit
		lastSave := s.io.lastSave && waited <= savingLimit
		s.io.lastSave = false
		if lastSave {
			writes.Extend()
		}
		if remains, shrank := writes.Look(); remains && shrank || withinLimit && (remains || lastSave) {
			return
		}
		deadline.Stop()
		s.io.onIdle = nil
		s.Slot.Log.Warn(s.Slot.Title()+" is ending, so the code that awaits its slow calls will not resume", "calls", s.io.pending, "waited", waited)
		done()
	})
	s.io.onIdle = func() {
		deadline.Stop()
		w.Background.After(0, done)
	}
}

// ioSettled is called after the code that awaited the work, which may have started more.
func (s *Script) ioSettled() {
	s.io.pending--
	if s.io.pending == 0 && s.io.onIdle != nil {
		idle := s.io.onIdle
		s.io.onIdle = nil
		idle()
	}
}

// WarnIfEnded logs the failure of a call whose promise nobody can catch any more.
func (p *Pending) WarnIfEnded(name string, err error) {
	if p.script.ended && err != nil && !errors.Is(err, storage.ErrSpooled) {
		p.script.report(p.origin, &Fault{Message: name + " failed after " + p.script.Slot.Title() + " had ended: " + err.Error(), warning: true})
	}
}
