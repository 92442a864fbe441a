// Package typed keeps the gamemode's typed messages, and knows which version
// of each a player speaks.
package typed

import (
	"fmt"
	"log/slog"

	"knight/internal/logging"
	"knight/internal/machine/owner"
	"knight/internal/machine/timer"
	"knight/internal/modchan"
	"knight/internal/modchan/schema"
	"knight/internal/samp/mod/wire"
	"knight/internal/world/player"
)

// Definition is a message in its current version, and in the others.
type Definition struct {
	*schema.Message
	// Source is where it was defined, for people to read.
	Source string
	// HasFallback is whether the gamemode has a way to serve those who cannot read it.
	HasFallback bool
	others      []*schema.Message
}

// AddVersion adds another layout.
func (d *Definition) AddVersion(m *schema.Message) error {
	if d.version(m.Version) != nil {
		return fmt.Errorf("%s has a version %d already", d.Name, m.Version)
	}
	d.others = append(d.others, m)
	return nil
}

func (d *Definition) version(n uint8) *schema.Message {
	if n == d.Version {
		return d.Message
	}
	for _, m := range d.others {
		if m.Version == n {
			return m
		}
	}
	return nil
}

// Messages are the definitions of all scripts.
type Messages struct {
	// Detached is for a test file, whose definitions are a client's. They are
	// not kept, so it may have several of one message.
	Detached bool

	defined [256]*Definition
	known   player.Table[knowledge]
	channel *modchan.Channel
	players *player.Roster
	pending *timer.Timer
	timers  *timer.Queue
	log     *slog.Logger
	limiter *logging.Limiter
}

// New returns an empty set of messages. Each mod's hello is checked against the set.
func New(channel *modchan.Channel, players *player.Roster, timers *timer.Queue, log *slog.Logger) *Messages {
	t := &Messages{
		known:   player.NewLastingTable[knowledge](players),
		channel: channel, players: players, timers: timers, log: log, limiter: logging.NewLimiter(1, 10),
	}
	channel.Judge = func(m *modchan.Mod) []wire.Mismatch {
		t.relist(m.Player)
		mismatches := t.judge(m)
		t.report(m.Player, m.Name, mismatches)
		return mismatches
	}
	channel.Started.Listen(func(m *modchan.Mod) { t.Review(m.Player) })
	channel.Ended.Listen(func(m *modchan.Mod, why modchan.Ending) {
		if why == modchan.Unloaded {
			t.relist(m.Player)
			t.Review(m.Player)
		}
	})
	players.Resumed.Listen(t.Review)
	return t
}

// Define adds a message, whose id and name must be new. It lasts until o is dropped.
func (t *Messages) Define(o *owner.Owner, m *schema.Message, source string) (*Definition, error) {
	d := &Definition{Message: m, Source: source}
	if t.Detached {
		return d, nil
	}
	for _, other := range t.defined {
		if other != nil && (other.ID == m.ID || other.Name == m.Name) {
			return nil, fmt.Errorf("%s (%d) clashes with %s (%d) from %s; for another layout of one message, use addVersion",
				m.Name, m.ID, other.Name, other.ID, other.Source)
		}
	}
	t.defined[m.ID] = d
	o.OnDrop(func() { t.defined[m.ID] = nil })
	return d, nil
}

// Current lists the current version of each message, by id.
func (t *Messages) Current() (list []*schema.Message) {
	for _, d := range t.defined {
		if d != nil {
			list = append(list, d.Message)
		}
	}
	return list
}
