package streams

import (
	"slices"

	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/world/player"
)

// member is a mod, as an owner and a viewer.
type member struct {
	*modchan.Mod
	// place is its index in Streams.members.
	place int
	// present is false while its player waits for a restart.
	present  bool
	watching []string
}

func (all *Streams) placeOf(m *modchan.Mod) int {
	return m.Player.ID*all.settings.PerPlayer + int(m.Slot)
}

func (all *Streams) memberOf(m *modchan.Mod) *member { return all.members[all.placeOf(m)] }

// membersOf has nil for a slot that is free.
func (all *Streams) membersOf(p *player.Player) []*member {
	return all.members[p.ID*all.settings.PerPlayer:][:all.settings.PerPlayer]
}

func (all *Streams) modStarted(mod *modchan.Mod) {
	m := all.memberOf(mod)
	if m == nil || m.Mod != mod {
		m = &member{Mod: mod, place: all.placeOf(mod)}
		all.members[m.place] = m
	}
	m.present = true
	all.watch(m, m.watching)
}

func (all *Streams) modEnded(mod *modchan.Mod, why modchan.Ending) {
	m := all.memberOf(mod)
	restart := why == modchan.PlayerLeft && !mod.Player.Leaving()
	// First, so that no handler of what follows can give it a stream.
	m.present = false
	for _, t := range all.types {
		t.watchers.remove(m.place)
	}
	for _, s := range all.All() {
		if !restart {
			s.viewers.remove(m.place)
		}
		if s.owner == m {
			s.end(OwnerLeft)
		} else if s.viewers.has(m.place) {
			s.hide(m, unseen)
		}
	}
	if !restart {
		all.members[m.place] = nil
	}
}

func (all *Streams) takeWatch(in modchan.Incoming, f *wire.StreamWatch) modchan.Reason {
	badName := func(name string) bool { return wire.CheckName(name) != nil }
	switch {
	case len(f.Types) > wire.MaxWatched || slices.ContainsFunc(f.Types, badName):
		return all.count(modchan.Invalid)
	case !all.steps.Take(in.Player):
		return all.count(modchan.RateLimit)
	}
	all.watch(all.memberOf(in.Mod), slices.Clone(f.Types))
	return modchan.Accepted
}

func (all *Streams) watch(m *member, types []string) {
	m.watching = types
	for name, t := range all.types {
		t.watchers.remove(m.place)
		if slices.Contains(types, name) {
			t.watchers.add(m.place)
		}
	}
	for _, s := range all.live {
		s.refreshFor(m)
	}
}
