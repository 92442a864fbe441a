package player

import (
	"time"

	"knight/internal/timer"
)

// restTime keeps a freed id empty, so that script code which wakes from an
// await finds its player gone, not replaced.
const restTime = 60 * time.Second

// seat is one player id.
type seat struct {
	player *Player
	// session is that of the holder, or of the last one while the id rests.
	session uint64
	resting *timer.Timer
	freed   uint64 // orders the resting ids
}

// SessionOf returns the session that holds an id or has just left it, or 0.
func (r *Roster) SessionOf(id int) uint64 {
	if id < 0 || id >= len(r.seats) {
		return 0
	}
	return r.seats[id].session
}

// NextID is the id that a player who joined now would get: the lowest that has
// rested, or else the one that has rested longest.
func (r *Roster) NextID() (id int, ok bool) {
	for i, s := range r.seats {
		switch {
		case s.session == 0:
			return i, true
		case s.resting != nil && (!ok || s.freed < r.seats[id].freed):
			id, ok = i, true
		}
	}
	return id, ok
}

func (r *Roster) freeID() (id int, ok bool) {
	if id, ok = r.NextID(); ok && r.seats[id].session != 0 {
		r.release(id)
	}
	return id, ok
}

func (r *Roster) rest(id int) {
	r.departures++
	s := &r.seats[id]
	s.freed = r.departures
	s.resting = r.timers.After(restTime, func() { r.release(id) })
}

func (r *Roster) release(id int) {
	r.seats[id].resting.Stop()
	r.seats[id] = seat{}
	for fn := range r.Released.All() {
		fn(id)
	}
}
