// Package relay passes sync on to those who see its sender. Each is encoded
// once, and waits a moment so that a viewer's datagrams leave full.
package relay

import (
	"cmp"
	"slices"
	"time"

	"knight/internal/protocol"
	"knight/internal/raknet"
	"knight/internal/timer"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/stream"
)

const gathering = 10 * time.Millisecond

// Slot is a kind of sync of which only a player's latest is worth sending.
type Slot uint8

// The slots, in the order in which they are sent.
const (
	Movement Slot = iota
	Aim
	Trailer
	slots
)

// Relay holds the sync that is waiting.
type Relay struct {
	players *player.Roster
	avatars *avatar.Avatars
	timers  *timer.Queue
	flush   *timer.Timer
	codec   protocol.Codec
	waiting player.Table[waiting]
	senders []*player.Player // scratch
}

type waiting struct {
	count  int
	bodies [slots][]byte
	bits   [slots]int
}

// New returns a relay with nothing waiting.
func New(players *player.Roster, avatars *avatar.Avatars, timers *timer.Queue) *Relay {
	return &Relay{players: players, avatars: avatars, timers: timers, waiting: player.NewTable[waiting](players)}
}

// encode needs no dialect, since sync is the same for all.
func (r *Relay) encode(m protocol.Message) ([]byte, int) {
	return r.codec.Encode(m, protocol.Dialect{})
}

func send(viewer *player.Player, body []byte, bits int) {
	viewer.Conn.Send(raknet.Outgoing{Body: body, Bits: bits, Reliability: raknet.UnreliableSequenced, Channel: player.SyncChannel})
}

// Latest relays m to those who see p, unless a newer one comes first.
func (r *Relay) Latest(p *player.Player, slot Slot, m protocol.Message) {
	w := r.waiting.Of(p)
	if w.bits[slot] == 0 {
		w.count++
	}
	body, bits := r.encode(m)
	w.bodies[slot], w.bits[slot] = append(w.bodies[slot][:0], body...), bits
	if !r.flush.Pending() {
		r.flush = r.timers.After(gathering, r.sendWaiting)
	}
}

// To sends a sync packet to one player at once.
func (r *Relay) To(viewer *player.Player, m protocol.Message) {
	body, bits := r.encode(m)
	send(viewer, body, bits)
}

// ToViewers sends a sync packet at once to those who see an entity, but never to except.
func ToViewers[T any](r *Relay, of *stream.Node[T], except *player.Player, m protocol.Message) {
	body, bits := r.encode(m)
	for viewer := range of.Viewers() {
		if viewer != except {
			send(viewer, body, bits)
		}
	}
}

func (r *Relay) sendWaiting() {
	now := r.timers.Now()
	for viewer := range r.players.All() {
		r.serve(viewer, now)
	}
	for p := range r.players.All() {
		w := r.waiting.Of(p)
		w.count, w.bits = 0, [slots]int{}
	}
}

func (r *Relay) serve(viewer *player.Player, now time.Time) {
	senders, total := r.senders[:0], 0
	for _, seen := range r.avatars.Layer.Seen(viewer) {
		if count := r.waiting.Of(seen.Item).count; count > 0 {
			senders, total = append(senders, seen.Item), total+count
		}
	}
	r.senders = senders
	// The transport sheds what comes last, which should be the farthest.
	if total > 0 && total > viewer.Conn.Room(now) {
		here := r.avatars.Of(viewer).Pos()
		slices.SortStableFunc(senders, func(a, b *player.Player) int {
			return cmp.Compare(r.avatars.Of(a).Pos().DistSq(here), r.avatars.Of(b).Pos().DistSq(here))
		})
	}
	for _, p := range senders {
		w := r.waiting.Of(p)
		for slot, bits := range w.bits {
			if bits > 0 {
				send(viewer, w.bodies[slot], bits)
			}
		}
	}
	clear(senders)
}
