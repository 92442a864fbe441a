package typed

import (
	"slices"

	"knight/internal/logging"
	"knight/internal/modchan"
	"knight/internal/modchan/schema"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
	"knight/rpc"
)

// knowledge is which messages the mods of a player say they can read.
type knowledge struct {
	// listed has the definitions of all the player's mods.
	listed []wire.Definition
	// untagged is set if the client's version has no mod tag, so that only a hello shows a mod.
	// unloaded is set if its last mod has then said goodbye, leaving a stock client.
	untagged, unloaded bool
}

// Incoming returns the layout in which a player sends a message: the one that their mod
// listed, or else the current one. It is nil after a mismatch.
func (t *Messages) Incoming(d *Definition, p *player.Player) *schema.Message {
	if claim := t.claim(p, d.ID); claim != nil {
		m, _ := t.match(p, claim)
		return m
	}
	return d.Message
}

// Outgoing returns the layout that a player can read, or nil. A mod that lists no definitions
// is trusted to know the current ones. But a mod that has only said hello may serve another
// purpose, so its player still gets the fallback if there is one.
func (t *Messages) Outgoing(d *Definition, p *player.Player) *schema.Message {
	known := t.known.Of(p)
	trusted := p.Mod && len(t.listedFor(p, d.ID)) == 0 && !known.unloaded && (!known.untagged || !d.HasFallback)
	if !trusted && t.claim(p, d.ID) == nil {
		return nil
	}
	return t.Incoming(d, p)
}

func (t *Messages) relist(p *player.Player) {
	mods := t.channel.Of(p)
	untagged := !rpc.HasTag(p.Version)
	known := knowledge{untagged: untagged, unloaded: untagged && len(mods) == 0}
	for _, m := range mods {
		known.listed = append(known.listed, m.Definitions...)
	}
	*t.known.Of(p) = known
}

// listedFor returns the definitions that decide the layout of a message. For a message of the
// secure mod those are its own, since anyone on the network can forge another mod's hello.
func (t *Messages) listedFor(p *player.Player, id uint8) []wire.Definition {
	if m := t.channel.SecureReader(p, id); m != nil && (len(m.Definitions) == 0 || findID(m.Definitions, id) != nil) {
		return m.Definitions
	}
	return t.known.Of(p).listed
}

func (t *Messages) claim(p *player.Player, id uint8) *wire.Definition {
	return findID(t.listedFor(p, id), id)
}

func findID(listed []wire.Definition, id uint8) *wire.Definition {
	for i := range listed {
		if listed[i].ID == id {
			return &listed[i]
		}
	}
	return nil
}

// match returns the layout that one of a player's mods means, or why there is none.
func (t *Messages) match(p *player.Player, claim *wire.Definition) (m *schema.Message, reason string) {
	d := t.defined[claim.ID]
	if d == nil {
		return nil, "unknown"
	}
	switch m = d.version(claim.Version); {
	case claim.Name != d.Name:
		return nil, "name"
	case m == nil:
		return nil, "version"
	case claim.Digest != m.Digest:
		return nil, "digest"
	}
	// Each of the player's mods sees every packet, so one of two that differ would misread it.
	for _, other := range t.listedFor(p, claim.ID) {
		if other.ID == claim.ID && other != *claim {
			return nil, "conflict"
		}
	}
	return m, ""
}

func (t *Messages) judge(m *modchan.Mod) (mismatches []wire.Mismatch) {
	for _, claim := range m.Definitions {
		if _, reason := t.match(m.Player, &claim); reason != "" {
			mismatches = append(mismatches, wire.Mismatch{ID: claim.ID, Name: claim.Name, Reason: reason})
		}
	}
	return mismatches
}

// ReviewSoon checks the definitions of all mods again, after a change outside a load. It waits
// for the running handler, which may go on to add versions.
func (t *Messages) ReviewSoon() {
	if t.Detached || t.pending.Pending() {
		return
	}
	t.pending = t.timers.After(0, func() {
		for p := range t.players.All() {
			t.Review(p)
		}
	})
}

// Review checks the definitions of a player's mods again, and tells those whose mismatches
// have changed. One mod's hello or goodbye can begin or end a conflict for another.
func (t *Messages) Review(p *player.Player) {
	for _, m := range t.channel.Of(p) {
		if now := t.judge(m); m.Live() && !slices.Equal(now, m.Mismatches) {
			m.Mismatches = now
			t.channel.Send(m, &wire.Mismatches{List: now}, protocol.Essential)
			t.report(p, m.Name, now)
		}
	}
}

func (t *Messages) report(p *player.Player, mod string, mismatches []wire.Mismatch) {
	for _, mismatch := range mismatches {
		if ok, skipped := t.limiter.Allow(t.timers.Now()); ok {
			t.log.Warn("a mod's message differs from the gamemode's", "message", mismatch.Name, "rpc", mismatch.ID,
				"reason", mismatch.Reason, "mod", mod, "player", p.ID, "name", p.Name, logging.Skipped(skipped))
		}
	}
}
