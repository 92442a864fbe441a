package vm

import (
	"log/slog"
	"math"

	"knight/internal/parts"
)

// group is what the scripts of one server share.
type group struct {
	// running is the script of the innermost call, or nil.
	running *Script
	exposed map[string]*exposed
	// effects is nil until there is a script beside the gamemode.
	effects effects
}

// Identity tells a script from the others on its server.
type Identity struct {
	// Name is "" for the gamemode.
	Name string
	// Number is 0 for the gamemode. No two loaded scripts have the same.
	Number int
	// Rank is the script's place in the order of handlers, from 1. The gamemode is last.
	Rank int
	// Log names the script in each line, unless it is the gamemode.
	Log *slog.Logger

	group *group
}

func gamemodeIdentity(p parts.Parts) Identity {
	return Identity{Rank: math.MaxInt32, Log: p.World.Log, group: &group{exposed: map[string]*exposed{}}}
}

// IsGamemode reports whether the script is the gamemode.
func (id Identity) IsGamemode() bool { return id.Number == 0 }

// Title is what messages call the script: "the gamemode" or "the script admin".
func (id Identity) Title() string {
	if id.IsGamemode() {
		return "the gamemode"
	}
	return "the script " + id.Name
}

// Beside returns an empty slot for another script of the same server.
func (s *Slot) Beside(name string, number, rank int) *Slot {
	if s.group.effects == nil {
		s.group.effects = newEffects(s.parts.World.Players)
	}
	added := NewSlot(s.parts)
	added.Identity = Identity{name, number, rank, s.parts.World.Log.With("script", name), s.group}
	return added
}

// ShareWorld says whether the game runs between the calls of a load that is under
// way. If it does, the game keeps the server variables that were in force.
func (s *Slot) ShareWorld(on bool) {
	on = on && s.loading
	switch {
	case on == s.sharesWorld:
	case on:
		s.vars.Suspend()
	default:
		s.vars.Continue()
	}
	s.sharesWorld = on
}
