package storage

import (
	"time"

	"knight/internal/machine"
	"knight/internal/machine/timer"
)

const (
	// answersPerTurn keeps the hundreds of callers of one commit from holding up the socket.
	answersPerTurn = 4
	// turnsPerInstant makes a loop of calls move a virtual clock, in which they take no time.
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
	if a.waiting = append(a.waiting, fn); len(a.waiting) > 1 {
		return
	}
	if now := a.env.Now(); !now.Equal(a.instant) {
		a.instant, a.turns = now, 0
	}
	if a.turns++; a.turns > turnsPerInstant {
		a.timers.After(time.Millisecond, a.run)
	} else {
		a.env.Post(a.run)
	}
}

func (a *answers) run() {
	for range answersPerTurn {
		// It keeps its place while it runs, so that what it adds starts no second round.
		a.waiting[0]()
		if a.waiting[0], a.waiting = nil, a.waiting[1:]; len(a.waiting) == 0 {
			return
		}
	}
	a.env.Post(a.run)
}
