package bind

import (
	"errors"

	"knight/internal/world/player"
	"knight/internal/world/servervars"
	"knight/internal/world/takeover"
	"knight/scripting/internal/vm"
)

// CreateEntity makes an entity in a way that lets a reload take it over. Every script
// function that makes an entity uses it. args are the call's arguments, as a
// comparable value.
func CreateEntity[E takeover.Entity, A comparable](s *vm.Script, owner *player.Player, args A, fresh func() (E, error)) (E, error) {
	origin, entities := s.Origin(), s.Slot.Entities
	// A flow that a load starts again takes over its player's entities too.
	inRestartedFlow := owner != nil && s.Slot.Loading()
	origin.Scope.Resuming = origin.Scope.Greeting && (origin.Event == "OnPlayerResume" || inRestartedFlow)
	scheduled := entities.AwaitsEndOfTurn()
	entity, err := takeover.Create(entities, origin.Scope, owner, args, fresh)
	if !scheduled && entities.AwaitsEndOfTurn() {
		s.World.Background.After(0, entities.EndTurn)
	}
	return entity, err
}

// EditSettings returns the editor through which script functions change the settings.
// It tells a reload which changes were made while loading.
func EditSettings(s *vm.Script) servervars.Editor {
	return s.World.ServerVars.Edit(s.Declaring())
}

// ErrStarted is the error of a function that works only while the script loads.
var ErrStarted = errors.New("the script has started already; register at the top level")
