package vm

import (
	"fmt"
	"slices"
	"time"

	"github.com/dop251/goja"

	"knight/internal/world/load"
)

const maxTimers = 100_000

// SetTimer calls fn after delay, once or repeatedly, and returns an id.
//
// Script timers run in the background queue, because a system.start or
// system.stop may await one while the game is paused for it.
func (s *Script) SetTimer(fn Func, delay time.Duration, repeat bool, args []goja.Value) (int, error) {
	if len(s.timers) >= maxTimers {
		return 0, fmt.Errorf("%d timers are waiting already", maxTimers)
	}
	s.lastTimer++
	id, origin, args := s.lastTimer, s.origin, slices.Clone(args)
	origin.Event, origin.Scope = "a timer", load.Scope{}
	fire := func() {
		if !repeat {
			delete(s.timers, id)
		}
		s.Call(origin, fn, args...)
	}
	// A chain of zero delays must let the clock move, a virtual one too.
	delay = max(delay, time.Millisecond)
	if repeat {
		s.timers[id] = s.World.Background.Every(delay, fire)
	} else {
		s.timers[id] = s.World.Background.After(delay, fire)
	}
	return id, nil
}

// ClearTimer cancels a timer, if it is still there.
func (s *Script) ClearTimer(id int) {
	s.timers[id].Stop()
	delete(s.timers, id)
}

func (s *Script) clearTimers() {
	for id := range s.timers {
		s.ClearTimer(id)
	}
}
