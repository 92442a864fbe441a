package system

import (
	"github.com/dop251/goja"

	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// SystemExpose offers a function to the gamemode and the other scripts, which run it
// with `system.call`. It throws if any script has exposed that name already.
//
//	system.expose("bank.balance", (playerid) => GetPlayerMoney(playerid));
//
//knight:func system name=system.expose
//knight:ts handler (...args: any[]) => unknown
func SystemExpose(s *vm.Script, name string, handler vm.Func) (*bind.Handle, error) {
	offer, err := s.Expose(name, handler)
	if err != nil {
		return nil, err
	}
	return bind.Register(s, offer), nil
}

// SystemCall runs the function that a script has exposed under the name, at once, and
// returns its result. The arguments and the result are copied, as by `structuredClone`.
// An async function gives a promise. It throws if the function throws, or if no running
// script exposes the name.
//
//knight:func system name=system.call
//knight:ts generic <T = any>
//knight:ts return T
func SystemCall(s *vm.Script, name string, args ...goja.Value) (goja.Value, error) {
	return s.CallExposed(name, args)
}

// SystemIsExposed returns whether a running script exposes the name. Use it before a
// `system.call` to a script that may not be loaded.
//
//knight:func system name=system.isExposed
func SystemIsExposed(s *vm.Script, name string) bool { return s.IsExposed(name) }
