// Package animation plays animations on players. A client ignores the first
// animation from each library, so the package repeats it, also for actors.
package animation

import (
	"slices"
	"strings"
	"time"

	"knight/internal/machine/timer"
	"knight/internal/samp/protocol"
	"knight/internal/world/order"
	"knight/internal/world/player"
)

// loadTime is how long a client is given to read a library from its disk.
const loadTime = 500 * time.Millisecond

// Subject is who is animated. It must be comparable.
type Subject interface{ SeenBy(*player.Player) bool }

// Preloader repeats an animation that only made a client load its library.
type Preloader struct {
	timers  *timer.Queue
	viewers player.Table[viewer]
	players *player.Roster
}

type viewer struct {
	// ready is when each library that this client was sent has loaded.
	ready   map[string]time.Time
	repeats []repeat
}

type repeat struct {
	subject Subject
	timer   *timer.Timer
}

// NewPreloader returns a preloader that knows of no loaded library yet.
func NewPreloader(players *player.Roster, timers *timer.Queue) *Preloader {
	l := &Preloader{timers: timers, players: players, viewers: player.NewTable[viewer](players)}
	players.Left.ListenAt(order.StopPreloading, func(p *player.Player, _ player.Reason) {
		for _, r := range l.viewers.Of(p).repeats {
			r.timer.Stop()
		}
	})
	return l
}

// Send sends m, which animates subject from a valid library, and sends it again
// once the library has loaded. It keeps m.
func (l *Preloader) Send(to *player.Player, subject Subject, library string, m protocol.Message) {
	to.Send(m)
	v, now := l.viewers.Of(to), l.timers.Now()
	v.cancel(subject)
	library = strings.ToUpper(library)
	ready, asked := v.ready[library]
	if !asked {
		if v.ready == nil {
			v.ready = map[string]time.Time{}
		}
		ready = now.Add(loadTime)
		v.ready[library] = ready
	}
	// The game always has PED.
	if library != "PED" && now.Before(ready) {
		v.repeats = append(v.repeats, repeat{subject, l.timers.After(ready.Sub(now), func() {
			v.cancel(subject)
			if subject.SeenBy(to) {
				to.Send(m)
			}
		})})
	}
}

// Cancel drops the repeats for a subject whose animation is over or replaced.
func (l *Preloader) Cancel(subject Subject) {
	for p := range l.players.All() {
		l.viewers.Of(p).cancel(subject)
	}
}

func (v *viewer) cancel(subject Subject) {
	if i := slices.IndexFunc(v.repeats, func(r repeat) bool { return r.subject == subject }); i >= 0 {
		v.repeats[i].timer.Stop()
		v.repeats = slices.Delete(v.repeats, i, i+1)
	}
}
