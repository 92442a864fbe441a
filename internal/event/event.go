// Package event is how the world tells scripts, and its other parts, what
// happened, without knowing who listens.
package event

import (
	"iter"
	"slices"
)

// List holds the listeners of one event, which are functions of type F.
// Its zero value is ready.
type List[F any] struct {
	// listeners is replaced, never edited, so that a listener may add or
	// remove others while the event is under way.
	listeners []*listener[F]
}

type listener[F any] struct {
	Handle
	fn F
}

// Listen adds fn after the earlier listeners.
func (l *List[F]) Listen(fn F) *Handle {
	added := &listener[F]{fn: fn}
	added.remove = func() {
		l.listeners = slices.DeleteFunc(slices.Clone(l.listeners), func(x *listener[F]) bool { return x == added })
	}
	l.listeners = append(l.listeners, added)
	return &added.Handle
}

// All yields the enabled listeners in order. One added meanwhile waits for
// the next event.
func (l *List[F]) All() iter.Seq[F] {
	return func(yield func(F) bool) {
		for _, x := range l.listeners {
			if x.Enabled() && !yield(x.fn) {
				return
			}
		}
	}
}

// Handle controls one listener.
type Handle struct {
	remove   func()
	disabled bool
}

// Remove ends the listener, and reports whether it was still there.
func (h *Handle) Remove() bool {
	if h.remove == nil {
		return false
	}
	h.remove()
	h.remove = nil
	return true
}

// Enabled reports whether the listener would hear the next event.
func (h *Handle) Enabled() bool { return h.remove != nil && !h.disabled }

// SetEnabled mutes or unmutes the listener, which keeps its place.
func (h *Handle) SetEnabled(on bool) { h.disabled = !on }
