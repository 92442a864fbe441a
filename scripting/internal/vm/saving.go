package vm

import (
	"reflect"
	"slices"
	"time"

	"knight/internal/machine/event"
	"knight/internal/service/storage"
	"knight/internal/text/errcode"
)

// Cause says whether a load that failed may work later, with no change to the code.
type Cause uint8

// The causes, from the least to the most likely to be temporary.
const (
	// Lasting is the code's own fault, as far as is known.
	Lasting Cause = iota
	// SlowCall is a slow call that failed, or that the load was still waiting for.
	SlowCall
	// Outage is a database that was away, locked, slow or busy with an earlier version's writes.
	Outage
)

// temporaryCodes mean the same in every package that has them.
var temporaryCodes = map[errcode.Code]bool{
	"unavailable": true, "timeout": true, "queue_full": true, "disk_full": true,
	"conflict": true, "busy": true, "no_server": true, "server_gone": true,
}

// NoteFailure is called for each slow call that fails.
func (s *Script) NoteFailure(err error) {
	if temporaryCodes[errcode.Of(err)] {
		s.NoteCause(SlowCall)
	}
}

// NoteCause records what may explain it, if the load fails.
func (s *Script) NoteCause(c Cause) { s.io.cause = max(s.io.cause, c) }

// Cause is for a version that has just failed to load.
func (s *Script) Cause() Cause { return s.io.cause }

// noteDeadline looks at what a load that has run out of time is waiting for.
func (s *Script) noteDeadline() {
	switch db := s.Services.Storage; {
	case !s.HasIO():
	case db.Delayed(), db.HasLeftovers():
		s.NoteCause(Outage)
	default:
		s.NoteCause(SlowCall)
	}
}

// lastSave reports whether the code comes from a handler that has the last chance to save.
func (o Origin) lastSave() bool { return o.Event == "OnPlayerDisconnect" || o.Event == "system.stop" }

// Caller describes the promise's call to the database.
func (p *Pending) Caller() *storage.Caller {
	return &storage.Caller{Account: p.script.Account, Awaited: p.Awaited, Saving: p.origin.lastSave(), Loading: !p.script.io.loaded}
}

// Awaited reports whether any code waits for the promise. goja has no call for that, only a field.
func (p *Pending) Awaited() bool {
	return !p.script.ended && reflect.ValueOf(asPromise(p.Promise)).Elem().FieldByName("handled").Bool()
}

// waitsForDatabase reports whether a version that is ending should get d more,
// because the database keeps its saves waiting.
func (s *Script) waitsForDatabase(d time.Duration) bool {
	db := s.Services.Storage
	if db.TimeUp() || !db.Delayed() {
		return false
	}
	if db.Stopping() {
		return true
	}
	// Players wait meanwhile, and a plain write is made without the version.
	if s.io.delayed >= s.World.Config.Storage.StopWait || !db.NeedsScript(s.Account) {
		return false
	}
	s.io.delayed += d
	return true
}

// Retiring is raised when a version that has run is about to be replaced, and again after its system.stop.
func (s *Script) Retiring() *event.List[func()] { return &s.io.retiring }

// ClaimName reports whether this is the version's first use of a name.
func (s *Script) ClaimName(name string) bool {
	taken := slices.Contains(s.io.names, name)
	if !taken {
		s.io.names = append(s.io.names, name)
	}
	return !taken
}
