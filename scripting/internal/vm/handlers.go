package vm

import (
	"knight/internal/machine/event"
	"knight/internal/machine/owner"
	"knight/scripting/internal/bundle"
)

// maxHandlers is far above what a script needs. A script that reaches it registers
// inside a handler and never removes, so each event runs all those copies.
const maxHandlers = 200_000

// Handle controls something that a script registered.
type Handle interface {
	Remove() bool
	Enabled() bool
	SetEnabled(bool)
}

// registration is a Handle that belongs to an owner.
type registration struct {
	Handle
	entry *owner.Entry
	// place is where the script registered it, or zero if Knight did.
	place Place
}

func register(o *owner.Owner, h Handle) *registration {
	r := &registration{Handle: h}
	r.entry = o.Add(r)
	return r
}

// Drop implements [owner.Item].
func (r *registration) Drop() { r.Handle.Remove() }

// Remove ends the registration before its owner does.
func (r *registration) Remove() bool {
	r.entry.Release()
	return r.Handle.Remove()
}

// Own gives a registration to this version, which removes it when it ends.
func (s *Script) Own(h Handle) Handle { return s.own(h) }

// own also gives a listener of an event its script's place in the order.
func (s *Script) own(h Handle) *registration {
	if listener, ok := h.(*event.Handle); ok {
		listener.SetRank(s.Slot.Rank)
	}
	return register(&s.Running, h)
}

// Register is [Script.Own] for a handler that the running code registers. At
// the limit, the line that registered most keeps only its first, and throws.
func (s *Script) Register(h Handle) Handle {
	here := s.Here()
	if s.Running.Len() >= maxHandlers {
		s.pruneHandlers()
	}
	if len(s.refusedLines) > 0 && s.refusedLines[here.Position()] {
		h.Remove()
		s.Throw("this line has registered handlers until there were %d, so only its first is kept; register it once, outside other handlers", maxHandlers)
	}
	r := s.own(h)
	r.place = here
	return r
}

// pruneHandlers forgets the handlers that have ended. If too many are left, it
// removes all but the first of the line that has most, and refuses that line.
func (s *Script) pruneHandlers() {
	byLine := map[bundle.Position][]*registration{}
	var gone []*registration
	var worst bundle.Position
	for item := range s.Running.All() {
		switch r, ok := item.(*registration); {
		case !ok || r.place.bundle == nil:
		case isGone(r):
			gone = append(gone, r)
		default:
			at := r.place.Position()
			byLine[at] = append(byLine[at], r)
			if len(byLine[at]) > len(byLine[worst]) {
				worst = at
			}
		}
	}
	for _, r := range gone {
		r.entry.Release()
	}
	if s.Running.Len() < maxHandlers*3/4 || len(byLine[worst]) == 0 {
		return
	}
	for _, r := range byLine[worst][1:] {
		r.Remove()
	}
	s.refusedLines[worst] = true
}

// isGone reports whether a handler has been replaced, and is not only switched off.
func isGone(h Handle) bool {
	if h.Enabled() {
		return false
	}
	h.SetEnabled(true)
	defer h.SetEnabled(false)
	return !h.Enabled()
}
