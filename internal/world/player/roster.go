package player

import (
	"cmp"
	"errors"
	"iter"
	"log/slog"
	"slices"
	"strings"

	"knight/internal/event"
	"knight/internal/protocol"
	"knight/internal/timer"
)

// Roster is everyone who is connected. It changes only between handlers, so
// any code may kick while it goes through the players.
type Roster struct {
	// A join raises these three in order: the world takes him in, the gamemode
	// meets him, and then he is told to start the game.
	Joined, Connected, Entered event.List[func(*Player)]
	// A departure raises these two, the gamemode's first, while he is still listed.
	Disconnected, Left event.List[func(*Player, Reason)]
	// Released says that an id has rested, and nothing of its last holder is wanted.
	Released event.List[func(id int)]
	// Resumed presents each player to a gamemode that has been reloaded.
	Resumed event.List[func(*Player)]

	log                  *slog.Logger
	timers               *timer.Queue
	seats                []seat
	listed               []*Player // by id
	leavers              []*Player
	sessions, departures uint64
	clears               []func(id int)
	sender
	dispatcher
}

// NewRoster returns a roster with room for capacity players.
func NewRoster(capacity int, timers *timer.Queue, log *slog.Logger) *Roster {
	return &Roster{log: log, timers: timers, seats: make([]seat, capacity), dispatcher: newDispatcher()}
}

// Capacity is the most players that can be connected; ids lie below it.
func (r *Roster) Capacity() int { return len(r.seats) }

// Len is the number of players.
func (r *Roster) Len() int { return len(r.listed) }

// Get returns the player with an id, or nil.
func (r *Roster) Get(id int) *Player {
	if id < 0 || id >= len(r.seats) {
		return nil
	}
	return r.seats[id].player
}

// All yields the players by id.
func (r *Roster) All() iter.Seq[*Player] { return slices.Values(r.listed) }

// Named returns the player with a name, in any case, or nil.
func (r *Roster) Named(name string) *Player {
	for _, p := range r.listed {
		if strings.EqualFold(p.Name, name) {
			return p
		}
	}
	return nil
}

// ValidName reports whether a game client can bear a name.
func ValidName(name string) bool {
	const allowed = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ[]()_$=@."
	return len(name) >= 3 && len(name) <= protocol.MaxName && strings.Trim(name, allowed) == ""
}

// ErrFull is the answer to a join when every id is held.
var ErrFull = errors.New("the server is full")

// Add gives p an id and a session, and takes him into the game.
func (r *Roster) Add(p *Player) error {
	id, ok := r.freeID()
	if !ok {
		return ErrFull
	}
	r.sessions++
	p.ID, p.Session, p.roster = id, r.sessions, r
	r.seats[id] = seat{player: p, session: p.Session}
	r.listed = slices.Insert(r.listed, r.place(p), p)
	r.log.Info("player joined", "player", id, "name", p.Name, "address", p.Addr(), "version", p.Version)

	for _, stage := range []*event.List[func(*Player)]{&r.Joined, &r.Connected, &r.Entered} {
		for fn := range stage.All() {
			fn(p)
		}
	}
	return nil
}

func (r *Roster) place(p *Player) int {
	i, _ := slices.BinarySearchFunc(r.listed, p, func(a, b *Player) int { return cmp.Compare(a.ID, b.ID) })
	return i
}

// HasLeavers reports whether [Roster.RemoveLeaver] has work.
func (r *Roster) HasLeavers() bool { return len(r.leavers) > 0 }

// RemoveLeaver ends the session of the player who has been leaving longest.
// It is the one way out, for a quit, a timeout, a kick and a flood alike.
func (r *Roster) RemoveLeaver() {
	p := r.leavers[0]
	r.leavers = slices.Delete(r.leavers, 0, 1)
	for _, stage := range []*event.List[func(*Player, Reason)]{&r.Disconnected, &r.Left} {
		for fn := range stage.All() {
			fn(p, p.departure.Reason)
		}
	}
	for _, clear := range r.clears {
		clear(p.ID)
	}
	i := r.place(p)
	r.listed = slices.Delete(r.listed, i, i+1)
	r.rest(p.ID)
	p.Conn.Close(p.departure.Cause)
	r.log.Info("player left", "player", p.ID, "name", p.Name, "cause", p.departure.Cause)
}

// Dismiss removes one player because the server is stopping, and reports
// whether there was any.
func (r *Roster) Dismiss() bool {
	if len(r.listed) == 0 {
		return false
	}
	r.listed[0].Leave(Departure{Quit, "the server is stopping"})
	r.RemoveLeaver()
	return true
}

// Resume presents a player to a gamemode that has been reloaded.
func (r *Roster) Resume(p *Player) {
	for fn := range r.Resumed.All() {
		fn(p)
	}
}
