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
