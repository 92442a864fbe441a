package storage

import (
	"time"

	"knight/internal/machine"
	"knight/internal/machine/timer"
)

const (
	// answersPerTurn is small, so that the loop reads its socket between the hundreds of callbacks of one commit.
	answersPerTurn = 4
	// After turnsPerInstant turns, callbacks wait a millisecond. Otherwise a loop of calls would stop a virtual clock.
	turnsPerInstant = 16
)

// answers runs callbacks in order, a few in each turn of the loop.
type answers struct {
	env     machine.Env
	timers  *timer.Queue
	waiting []func()
	instant time.Time
	turns   int
}

func (a *answers) add(fn func()) {
	a.waiting = append(a.waiting, fn)
	if len(a.waiting) > 1 {
		return
	}
	if now := a.env.Now(); !now.Equal(a.instant) {
		a.instant, a.turns = now, 0
	}
	a.turns++
	if a.turns > turnsPerInstant {
		a.timers.After(time.Millisecond, a.run)
	} else {
		a.env.Post(a.run)
	}
}

func (a *answers) run() {
	for range answersPerTurn {
		// The callback stays in the list while it runs, so that an add inside it does not post run again.
		a.waiting[0]()
		a.waiting[0], a.waiting = nil, a.waiting[1:]
		if len(a.waiting) == 0 {
			return
		}
	}
	a.env.Post(a.run)
}
