// Package playertest has players without a network, for unit tests of the
// world's subjects. What is sent to them is discarded.
package playertest

import (
	"log/slog"
	"testing"
	"time"

	"knight/internal/machine/timer"
	"knight/internal/samp/link"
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
	p := player.New(discard{})
	if err := r.Add(p); err != nil {
		t.Fatal(err)
	}
	return p
}

// discard is a link that takes every message and keeps none.
type discard struct{}

func (discard) Send(link.Message) bool { return true }
func (discard) Close(string)           {}

// Part tells the subjects that a player has left.
func (r *Room) Part(p *player.Player) {
	for fn := range r.Left.All() {
		fn(p, player.Quit)
	}
}
