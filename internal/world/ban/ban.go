// Package ban knows which addresses may not connect: those on the ban list,
// which is a file, and those that are blocked for a while, in memory.
package ban

import (
	"fmt"
	"log/slog"
	"maps"
	"net/netip"
	"path/filepath"
	"time"

	"knight/internal/machine"
	"knight/internal/timer"
	"knight/internal/world/player"
)

const (
	maxEntries = 100_000
	maxBlocks  = 10_000
	maxReason  = 256 // characters
)

// Bans is the ban list and the blocks.
type Bans struct {
	env     machine.Env
	timers  *timer.Queue
	log     *slog.Logger
	players *player.Roster

	listed, blocked index
	store
}

// New returns the bans kept in a data folder. They count after [Bans.Open].
// The timers must run while the world is paused.
func New(env machine.Env, timers *timer.Queue, players *player.Roster, dataDir string, log *slog.Logger) *Bans {
	return &Bans{env: env, timers: timers, log: log, players: players, store: store{path: filepath.Join(dataDir, "bans.json")}}
}

// Refuses reports whether an address is banned or blocked.
func (b *Bans) Refuses(addr netip.Addr) bool {
	now := b.env.Now()
	return b.listed.covers(addr, now) || b.blocked.covers(addr, now)
}

// Ban kicks a player and lists his address. He is kicked even if the list is full.
func (b *Bans) Ban(p *player.Player, reason string) error {
	p.Kick("banned")
	return b.add(Only(p.Addr().Addr()), p.Name, reason)
}

// BanRange lists a range, and kicks whoever is in it.
func (b *Bans) BanRange(r Range, reason string) error {
	b.kick(r, "banned")
	return b.add(r, "", reason)
}

func (b *Bans) add(r Range, name, reason string) error {
	if len(b.listed.until) >= maxEntries || len(b.unsaved) >= maxEntries {
		return fmt.Errorf("the ban list is full, with %d entries", maxEntries)
	}
	reason = fmt.Sprintf("%.*s", maxReason, reason)
	b.log.Info("address banned", "address", r, "name", name, "reason", reason)
	now := moment{b.env.Now().UTC().Truncate(time.Second)}
	b.record(change{r, &entry{Address: r.String(), Name: name, Reason: reason, Time: now, covers: r}})
	return nil
}

// Unban takes exactly this range off the list, and reports whether it was there.
func (b *Bans) Unban(r Range) bool {
	_, listed := b.listed.until[r]
	if listed {
		b.record(change{of: r})
	}
	return listed
}

// Block refuses a range for a while or, if d is 0, until the server stops. It
// kicks whoever is in it.
func (b *Bans) Block(r Range, d time.Duration) error {
	now := b.env.Now()
	if _, known := b.blocked.until[r]; !known && len(b.blocked.until) >= maxBlocks {
		maps.DeleteFunc(b.blocked.until, func(_ Range, until time.Time) bool { return over(until, now) })
		if len(b.blocked.until) >= maxBlocks {
			return fmt.Errorf("%d addresses are blocked already, which is the most there can be", maxBlocks)
		}
	}
	var until time.Time
	if d > 0 {
		until = now.Add(d)
	}
	b.blocked.put(r, until)
	b.kick(r, "the address was blocked")
	return nil
}

// Unblock ends the block of exactly this range, and reports whether there was one.
func (b *Bans) Unblock(r Range) bool {
	held := b.blocked.holds(r, b.env.Now())
	delete(b.blocked.until, r)
	return held
}

func (b *Bans) kick(r Range, cause string) {
	for _, p := range append(b.players.Everyone(), b.players.Arrival()) {
		if p != nil && r.Contains(p.Addr().Addr()) {
			p.Kick(cause)
		}
	}
}
