// Package parts names the four parts of a server. Package server puts them
// together, and hands them to the scripts and the admin page.
package parts

import (
	"knight/internal/modchan/mods"
	"knight/internal/operator"
	"knight/internal/service"
	"knight/internal/world"
)

// Parts are all that a gamemode acts on. One goroutine owns them.
type Parts struct {
	World    *world.World
	Services *service.Services
	Mods     *mods.Mods
	Operator *operator.Operator
}

// Clear empties the game for a restart, once the players are away.
func (p Parts) Clear() {
	p.World.Takeover.Clear()
	p.Mods.Streams.Clear()
	p.World.ServerVars.Restart()
}

// BeginLoad drops what the last version of the gamemode declared while it
// loaded, so that the next version can declare it again.
func (p Parts) BeginLoad() {
	p.World.BeginLoad()
	p.Services.Cluster.Abandon()
	p.Mods.BeginLoad()
}

// CommitLoad follows a load that worked, once the gamemode has met the players.
func (p Parts) CommitLoad() {
	p.World.ServerVars.Commit()
	p.Mods.Streams.CommitLoad()
	p.World.Takeover.Commit()
	p.World.Vehicles.Commit()
}
