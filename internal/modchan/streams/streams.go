// Package streams relays state that one mod, or the gamemode, owns to the mods
// that watch it. It has nothing to do with which entities a player sees.
//
// The server alone decides who sees a stream, and says so reliably and in
// order. Data has sequence numbers, so it may travel unreliably.
package streams

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"knight/internal/config"
	"knight/internal/machine/event"
	"knight/internal/machine/owner"
	"knight/internal/machine/timer"
	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/world/avatar"
	"knight/internal/world/order"
	"knight/internal/world/player"
)

// stepsPerSecond bounds what a player's mods send besides data, since each of
// those frames may cost a notice to everyone.
const stepsPerSecond = 10

// Streams holds the live streams and their types.
type Streams struct {
	// These may refuse what a mod asks for. A stream that is Starting exists,
	// but nobody has been told of it.
	Starting, Pausing, Resuming, Stopping event.List[func(*player.Player, *Stream) bool]
	// Transferring has nil as the receiver for the server.
	Transferring event.List[func(p *player.Player, s *Stream, to *player.Player) bool]
	// Ended is raised while the stream can still be found and read.
	Ended  event.List[func(*Stream, Ending)]
	Lagged event.List[func(s *Stream, lagging bool)]

	channel  *modchan.Channel
	players  *player.Roster
	avatars  *avatar.Avatars
	timers   *timer.Queue
	settings config.Mods
	interval time.Duration
	steps    *player.Budget

	types map[string]*Type
	// live is ordered by handle.
	live       []*Stream
	byKey      map[Key]*Stream
	lastHandle uint32
	lastOwnID  uint16
	// members has a place for each slot of each player.
	members []*member
	owned   player.Table[int]
	review  *timer.Timer
	stats   Stats
	data    wire.StreamData // scratch
}

// Stats are the totals since the server started.
type Stats struct {
	// Written counts the states that were taken, and Relayed their copies for viewers.
	Written, Relayed uint64
	// Dropped counts frames from mods that changed nothing, and copies that found no room.
	Dropped map[modchan.Reason]uint64
}

// New returns an empty set of streams. Who sees each is worked out again at every interval.
func New(channel *modchan.Channel, players *player.Roster, avatars *avatar.Avatars, timers *timer.Queue,
	settings config.Mods, interval time.Duration,
) *Streams {
	all := &Streams{
		channel: channel, players: players, avatars: avatars, timers: timers, settings: settings, interval: interval,
		steps: player.NewBudget(players, stepsPerSecond), owned: player.NewTable[int](players),
		types: map[string]*Type{}, byKey: map[Key]*Stream{}, stats: Stats{Dropped: map[modchan.Reason]uint64{}},
		members: make([]*member, players.Capacity()*settings.PerPlayer),
	}
	modchan.Handle(channel, all.takeWatch)
	modchan.Handle(channel, all.takeStart)
	modchan.Handle(channel, all.takeStep)
	modchan.Handle(channel, all.takeData)
	channel.Started.Listen(all.modStarted)
	channel.Ended.Listen(all.modEnded)
	players.Left.ListenAt(order.LeaveStreamLists, func(p *player.Player, _ player.Reason) {
		for _, s := range all.live {
			s.list.remove(p.ID)
		}
	})
	// This is for a player who leaves during a restart, whose mods have ended already.
	players.Gone.ListenAt(order.ForgetStreamMembers, func(p *player.Player, _ player.Reason) { clear(all.membersOf(p)) })
	return all
}

// Get returns the stream with a key, or nil.
func (all *Streams) Get(key Key) *Stream { return all.byKey[key] }

// All returns the streams, oldest first.
func (all *Streams) All() []*Stream { return slices.Clone(all.live) }

// Stats returns a copy of the totals.
func (all *Streams) Stats() Stats {
	stats := all.stats
	stats.Dropped = maps.Clone(stats.Dropped)
	return stats
}

func (all *Streams) find(handle uint32) (int, bool) {
	return slices.BinarySearchFunc(all.live, handle, func(s *Stream, handle uint32) int { return cmp.Compare(s.handle, handle) })
}

// ownedBy returns the stream with a handle if the mod owns it, or else nil.
func (all *Streams) ownedBy(m *modchan.Mod, handle uint32) *Stream {
	if i, found := all.find(handle); found && all.live[i].owner == all.memberOf(m) {
		return all.live[i]
	}
	return nil
}

// Clear ends the streams of the types that were defined for o, for a restart.
func (all *Streams) Clear(o *owner.Owner) {
	for _, s := range all.All() {
		if s.Type.definedBy == o {
			s.end(Stopped)
		}
	}
}
