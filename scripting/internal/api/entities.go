package api

import (
	"github.com/dop251/goja"

	"knight/internal/world/player"
	"knight/internal/world/takeover"
	"knight/scripting/internal/vm"
)

// create is how every script function makes an entity, so that a reload can
// take it over. args are the call's, as a comparable value.
func create[E takeover.Entity](s *vm.Script, owner *player.Player, args any, fresh func() (E, error)) (E, error) {
	return takeover.Create(s.World.Takeover, s.Origin().Scope, owner, args, fresh)
}

// SystemOnce runs a function at the first load that meets its key, and never
// again before a restart. Its entities outlive reloads, so it is the place to
// load cars and houses. It returns the function's result, or `undefined` when
// skipped. If the function fails, its entities go and the next load tries again.
//
//knight:func system name=system.once
//knight:ts generic <T>
//knight:ts handler () => T
//knight:ts return T | undefined
func SystemOnce(s *vm.Script, key string, handler vm.Func) goja.Value { return s.Once(key, handler) }
