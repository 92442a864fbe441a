package modchan

import (
	"crypto/sha256"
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
	// Digest is the hash of its hello, which a secure handshake repeats.
	Digest [sha256.Size]byte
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
		c.send(p, wire.NoMod, &wire.Refusal{Name: f.Name, Reason: string(why)}, protocol.Essential, false)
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
	}
	if slot < 0 {
		return refuse(tooManyMods)
	}
	m := &Mod{Hello: *f, Player: p, Slot: uint8(slot), Digest: wire.HelloDigest(in.frame)}
	if p.Sealed && c.Sealer.Covers(m) && !in.Sealed {
		// Anyone could have sent it. The welcome only lets a reloaded mod begin its handshake.
		peer.unproven = m
		c.Answer(m, &wire.Welcome{Name: m.Name}, protocol.Essential)
		return Accepted
	}
	c.install(m)
	c.Answer(m, &wire.Welcome{Name: m.Name, Mismatches: m.Mismatches}, protocol.Essential)
	c.start(m)
	return Accepted
}

// install puts a mod into its slot, in place of any other.
func (c *Channel) install(m *Mod) {
	p, peer := m.Player, c.peers.Of(m.Player)
	if old := peer.mods[m.Slot]; old != nil {
		c.unload(old)
	}
	if peer.unproven != nil && peer.unproven.Slot == m.Slot {
		peer.unproven = nil
	}
	peer.mods[m.Slot], p.Mod = m, true
	if c.Judge != nil {
		m.Mismatches = c.Judge(m)
	}
	c.log.Debug("mod ready", "player", p.ID, "mod", m.Name, "version", m.Version)
}

// Unproven returns the mod of a plain hello under the name of the player's secure mod, or nil.
// The gamemode knows nothing of it until [Channel.Confirm].
func (c *Channel) Unproven(p *player.Player) *Mod { return c.peers.Of(p).unproven }

// Confirm starts an unproven mod, once the holder of the session's key has shown that it sent the hello.
func (c *Channel) Confirm(m *Mod) {
	c.install(m)
	if len(m.Mismatches) > 0 {
		c.Answer(m, &wire.Mismatches{List: m.Mismatches}, protocol.Essential)
	}
	c.start(m)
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
