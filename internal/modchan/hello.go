package modchan

import (
	"slices"

	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Mod is one mod of one player, from its hello on. Another hello under the same
// name makes another Mod, in the same slot.
type Mod struct {
	wire.Hello
	Player *player.Player
	Slot   uint8
	// Mismatches are the ones that the mod was last told about.
	Mismatches []wire.Mismatch

	live bool
}

// Live is true from Started until Ended has been raised.
func (m *Mod) Live() bool { return m.live }

// Ending is why a mod is out of reach.
type Ending uint8

// The endings.
const (
	// PlayerLeft is also given at a restart of the gamemode.
	PlayerLeft Ending = iota
	// Unloaded is a goodbye, or a new hello under its name.
	Unloaded
)

const tooManyMods Reason = "too_many_mods"

// Of returns the mods of a player, by slot.
func (c *Channel) Of(p *player.Player) []*Mod {
	return slices.DeleteFunc(slices.Clone(c.peers.Of(p).mods), func(m *Mod) bool { return m == nil })
}

// Named returns one mod of a player, or nil.
func (c *Channel) Named(p *player.Player, name string) *Mod {
	for _, m := range c.peers.Of(p).mods {
		if m != nil && m.Name == name {
			return m
		}
	}
	return nil
}

func (c *Channel) inSlot(p *player.Player, slot uint8) *Mod {
	if mods := c.peers.Of(p).mods; int(slot) < len(mods) {
		return mods[slot]
	}
	return nil
}

func (c *Channel) hello(in Incoming, f *wire.Hello) Reason {
	p, peer := in.Player, c.peers.Of(in.Player)
	refuse := func(why Reason) Reason {
		c.send(p, wire.NoMod, &wire.Refusal{Name: f.Name, Reason: string(why)}, protocol.Essential)
		return why
	}
	allowed := c.hellos.Take(p)
	if !allowed {
		return refuse(RateLimit)
	}
	if f.Check() != nil {
		return refuse(Invalid)
	}
	if peer.mods == nil {
		peer.mods = make([]*Mod, c.settings.PerPlayer)
	}
	slot := c.freeSlot(p, f.Name)
	if old := c.Named(p, f.Name); old != nil {
		slot = int(old.Slot)
		c.unload(old)
	}
	if slot < 0 {
		return refuse(tooManyMods)
	}
	m := &Mod{Hello: *f, Player: p, Slot: uint8(slot)}
	peer.mods[slot], p.Mod = m, true
	if c.Judge != nil {
		m.Mismatches = c.Judge(m)
	}
	c.send(p, m.Slot, &wire.Welcome{Name: m.Name, Mismatches: m.Mismatches}, protocol.Essential)
	c.log.Debug("mod ready", "player", p.ID, "mod", m.Name, "version", m.Version)
	c.start(m)
	return Accepted
}

// freeSlot returns -1 if there is none for a mod of that name.
func (c *Channel) freeSlot(p *player.Player, name string) int {
	reserved := -1
	if p.Sealed {
		holder := c.Sealer.Holder(p)
		reserved = int(holder.Slot)
		if holder.Name == name {
			return reserved
		}
	}
	for slot, m := range c.peers.Of(p).mods {
		if m == nil && slot != reserved {
			return slot
		}
	}
	return -1
}

func (c *Channel) goodbye(in Incoming, _ *wire.Goodbye) Reason {
	c.unload(in.Mod)
	return Accepted
}

func (c *Channel) unload(m *Mod) {
	c.peers.Of(m.Player).mods[m.Slot] = nil
	c.end(m, Unloaded)
	for fn := range c.Gone.All() {
		fn(m.Player, m)
	}
}

func (c *Channel) start(m *Mod) {
	m.live = true
	for fn := range c.Started.All() {
		fn(m)
	}
	for fn := range c.Ready.All() {
		fn(m.Player, m)
	}
}

func (c *Channel) end(m *Mod, why Ending) {
	for fn := range c.Ended.All() {
		fn(m, why)
	}
	m.live = false
}

// entered starts the mods of a player who is back from a restart. A newcomer has none yet.
func (c *Channel) entered(p *player.Player) {
	for _, m := range c.Of(p) {
		c.start(m)
	}
}

func (c *Channel) left(p *player.Player, _ player.Reason) {
	for _, m := range c.Of(p) {
		c.end(m, PlayerLeft)
	}
}
