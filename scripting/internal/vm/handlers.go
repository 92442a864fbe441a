package vm

import (
	"cmp"
	"slices"

	"knight/scripting/internal/bundle"
)

// maxHandlers is far above what a gamemode needs. One that gets there registers
// inside a handler and never removes, and each event then runs all those copies.
const maxHandlers = 200_000

// registration says where and when a script registered a handler.
type registration struct {
	place  Place
	serial int
}

// handlers is what a version has to remove when it ends.
type handlers struct {
	all    map[Handle]registration
	serial int
	// refused are the lines that met the limit.
	refused map[bundle.Position]bool
}

// Register is [Script.Own] for a handler that the running code registers. At
// the limit, the line that registered most keeps only its first, and throws.
func (s *Script) Register(h Handle) Handle {
	list, here := &s.handlers, s.Here()
	if len(list.all) >= maxHandlers {
		s.thinHandlers()
	}
	if len(list.refused) > 0 && list.refused[here.Position()] {
		h.Remove()
		s.Throw("this line has registered handlers until there were %d, so only its first is kept; register it once, outside other handlers", maxHandlers)
	}
	list.serial++
	list.all[h] = registration{here, list.serial}
	return owned{h, s}
}

func (s *Script) thinHandlers() {
	list := &s.handlers
	byLine := map[bundle.Position][]Handle{}
	var worst bundle.Position
	for h, r := range list.all {
		switch at := r.place.Position(); {
		case r.serial == 0:
		case isGone(h):
			delete(list.all, h)
		default:
			if byLine[at] = append(byLine[at], h); len(byLine[at]) > len(byLine[worst]) {
				worst = at
			}
		}
	}
	if len(list.all) < maxHandlers*3/4 || len(byLine[worst]) == 0 {
		return
	}
	first := slices.MinFunc(byLine[worst], func(a, b Handle) int { return cmp.Compare(list.all[a].serial, list.all[b].serial) })
	for _, h := range byLine[worst] {
		if h != first {
			owned{h, s}.Remove()
		}
	}
	list.refused[worst] = true
}

// isGone tells a handler that another has replaced from one that is switched off.
func isGone(h Handle) bool {
	if h.Enabled() {
		return false
	}
	h.SetEnabled(true)
	defer h.SetEnabled(false)
	return !h.Enabled()
}
