package system

import (
	"github.com/dop251/goja"

	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// SystemStart runs a function once the script has loaded, before any player is let in.
// The function may be async. The whole load may take 5 s, and fails if the function
// throws.
//
//knight:func system name=system.start
//knight:ts handler (info: LifeInfo) => unknown
func SystemStart(s *vm.Script, handler vm.Func) (*bind.Handle, error) {
	if s.Started() {
		return nil, bind.ErrStarted
	}
	return bind.Register(s, s.Starting.Listen(handler)), nil
}

// SystemStop runs a function before the script is replaced or the server stops. The
// function may be async. All stop functions together get 2 s.
//
//knight:func system name=system.stop
//knight:ts handler (info: LifeInfo) => unknown
func SystemStop(s *vm.Script, handler vm.Func) *bind.Handle {
	return bind.Register(s, s.Stopping.Listen(handler))
}

// SystemState returns an object that is kept through reloads. `initial` creates it the
// first time. After a reload, `initial` supplies the top-level keys that are missing.
// The object may hold plain data, class instances, `Map`, `Set`, `Date`, `BigInt` and bytes.
//
//	const round = system.state("round", () => ({ number: 1 }));
//
//knight:func system name=system.state
//knight:ts generic <T extends object>
//knight:ts initial () => T
//knight:ts return T
func SystemState(s *vm.Script, key string, initial vm.Func) goja.Value { return s.State(key, initial) }

// SystemPlayerState returns a function that gives a separate state object for each
// player's session, like that of `system.state`. After a player leaves, their id is
// not reused for a minute, and their object stays readable for that time. For any
// other id, the function returns `null`.
//
//	const wallet = system.playerState("wallet", () => ({ coins: 0 }));
//	OnPlayerSpawn((playerid) => wallet(playerid).coins++);
//
//knight:func system name=system.playerState
//knight:ts generic <T extends object>
//knight:ts initial (playerid: PlayerId) => T
//knight:ts return (playerid: PlayerId) => T
func SystemPlayerState(s *vm.Script, key string, initial vm.Func) goja.Value {
	stateOf := s.DeclarePlayerState(key, initial)
	return s.Function(key, func(c goja.FunctionCall) goja.Value {
		return stateOf(bind.ArgInt(s.Arg(c, "system.playerState", 0, "playerid")))
	})
}

// SystemOnce runs a function only once for each key: reloads skip it, until the
// gamemode restarts. The entities that it creates last through reloads, so use it to
// load cars and houses. It returns the function's result, or `undefined` when skipped.
// If the function fails, its entities are destroyed and the next load tries again.
//
//knight:func system name=system.once
//knight:ts generic <T>
//knight:ts handler () => T
//knight:ts return T | undefined
func SystemOnce(s *vm.Script, key string, handler vm.Func) goja.Value { return s.Once(key, handler) }
