package bind

import (
	"errors"

	"knight/internal/world/player"
	"knight/internal/world/servervars"
	"knight/internal/world/takeover"
	"knight/scripting/internal/vm"
)

// CreateEntity is how every script function makes an entity, so that a reload can
// take it over. args are the call's, as a comparable value.
func CreateEntity[E takeover.Entity](s *vm.Script, owner *player.Player, args any, fresh func() (E, error)) (E, error) {
	return takeover.Create(s.Slot.Entities, s.Origin().Scope, owner, args, fresh)
}

// EditSettings is how script functions change the settings, so that a reload
// knows what belongs to the load.
func EditSettings(s *vm.Script) servervars.Editor {
	return s.World.ServerVars.Edit(s.Declaring())
}

var ErrStarted = errors.New("the script has started already; register at the top level")
