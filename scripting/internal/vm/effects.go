package vm

import (
	"knight/internal/machine/owner"
	"knight/internal/world"
	"knight/internal/world/player"
)

// Effect is a kind of thing that stays on a player's client and is no entity,
// such as a checkpoint. Index tells several of one kind apart.
type Effect struct {
	Undo func(w *world.World, p *player.Player, index int)
}

type effectKey struct {
	kind  *Effect
	index int
}

// effects has, for each effect that a script beside the gamemode was the last to
// set, the entry in that script's owner.
type effects map[*player.Player]map[effectKey]*owner.Entry

func newEffects(players *player.Roster) effects {
	all := effects{}
	players.Left.Listen(func(p *player.Player, _ player.Reason) {
		for _, entry := range all[p] {
			entry.Release()
		}
		delete(all, p)
	})
	return all
}

// Affect notes that the script has switched an effect on or off. Unloading a
// script undoes the effects that it has switched on and no other has set since.
func (s *Script) Affect(p *player.Player, kind *Effect, index int, on bool) {
	all, key := s.Slot.group.effects, effectKey{kind, index}
	if all == nil {
		return
	}
	all[p][key].Release()
	delete(all[p], key)
	if !on || s.Slot.IsGamemode() {
		return
	}
	if all[p] == nil {
		all[p] = map[effectKey]*owner.Entry{}
	}
	w := s.World // the entry outlives this version, and must not keep it in memory
	all[p][key] = s.Slot.effects.OnDrop(func() {
		delete(all[p], key)
		kind.Undo(w, p, index)
	})
}
