package system

import (
	"github.com/dop251/goja"

	"knight/scripting/internal/vm"
)

// SystemKeyed gives a key to the entities that a function creates, so that they are
// never created twice. While any of them exists, the function is skipped, and the call
// returns a copy of what it returned then. This holds in handlers and through reloads.
// The function may be async. If it fails, its entities are destroyed. Once a load has
// asked for a key, a later load that does not ask for it destroys its entities.
//
//	const car = system.keyed("car:7", () => CreateVehicle(411, 0, 0, 3, 0, 1, 1, -1));
//
//knight:func system name=system.keyed
//knight:ts generic <T>
//knight:ts handler () => T
//knight:ts return T
func SystemKeyed(s *vm.Script, key string, handler vm.Arg) goja.Value { return s.Keyed(key, handler) }
