// Package metrics copies the loop's counters, and writes them for Prometheus.
package metrics

import (
	"knight/internal/meter"
	"knight/internal/modchan"
	"knight/internal/raknet"
	"knight/internal/world"
	"knight/internal/world/custom"
	"knight/internal/world/player"
	"knight/rpc"
)

// Source reads a world's counters. It belongs to the loop.
type Source struct {
	world *world.World
	// gone is the traffic of those who have left, so that no total ever falls.
	gone Traffic
}

// New must come before the first player.
func New(w *world.World) *Source {
	s := &Source{world: w}
	w.Players.Gone.Listen(func(p *player.Player, _ player.Reason) { s.gone.add(p.Conn.Stats()) })
	return s
}

// Traffic adds up the connections of all players there have been.
type Traffic struct {
	BytesIn, BytesOut, MessagesIn, MessagesOut int64
	Resends, Shed, Refused                     int64
}

func (t *Traffic) add(s raknet.Stats) {
	t.BytesIn += s.BytesReceived
	t.BytesOut += s.BytesSent
	t.MessagesIn += s.MessagesReceived
	t.MessagesOut += s.MessagesSent
	t.Resends += s.Resends
	t.Shed += s.Shed
	t.Refused += s.Refused
}

// Reading is a copy of the counters, which any goroutine may have.
type Reading struct {
	meter.Meters
	Traffic
	RPCs, Packets []Route

	players, capacity, queued int
	paused                    bool
	rejected                  map[player.Rejection]uint64
	mods                      modchan.Stats
}

// Route is the totals of an id that has been used.
type Route struct {
	ID int
	rpc.Stats
}

// Read takes a reading.
func (s *Source) Read() *Reading {
	w := s.world
	r := &Reading{
		Meters: w.Meters, Traffic: s.gone, RPCs: routes(w.RPC, rpc.IsFree), Packets: routes(w.Packets, rpc.IsFreePacket),
		players: w.Players.Headcount(), capacity: w.Players.Capacity(), paused: w.Paused,
		rejected: w.Players.Rejected(), mods: w.Mods.Stats(),
	}
	for _, p := range w.Players.Everyone() {
		stats := p.Conn.Stats()
		r.add(stats)
		r.queued += stats.Queued
	}
	return r
}

func routes(router *custom.RPCs, free func(int) bool) (used []Route) {
	for id := range 256 {
		if !free(id) {
			continue
		}
		if s := router.Stats(id); s.Delivered+s.Sent > 0 || len(s.Dropped) > 0 {
			used = append(used, Route{id, s})
		}
	}
	return used
}
