// Package playertest has players without a network, for unit tests of the
// world's subjects. Nothing can be sent to them.
package playertest

import (
	"log/slog"
	"testing"
	"time"

	"knight/internal/machine/timer"
	"knight/internal/samp/raknet"
	"knight/internal/world/player"
)

// Room is a roster on a clock that the test moves.
type Room struct {
	*player.Roster
	Timers *timer.Queue
	Now    time.Time
}

// NewRoom returns an empty room.
func NewRoom() *Room {
	r := &Room{Now: time.Unix(1e9, 0)}
	r.Timers = timer.NewQueue(func() time.Time { return r.Now })
	r.Roster = player.NewRoster(100, r.Timers, slog.New(slog.DiscardHandler))
	return r
}

// Join adds a player.
func (r *Room) Join(t testing.TB) *player.Player {
	t.Helper()
	p := &player.Player{Conn: &raknet.Conn{}}
	if err := r.Add(p); err != nil {
		t.Fatal(err)
	}
	return p
}

// Part tells the subjects that a player has left.
func (r *Room) Part(p *player.Player) {
	for fn := range r.Left.All() {
		fn(p, player.Quit)
	}
}
