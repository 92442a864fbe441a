package operator

import (
	"slices"

	"knight/internal/samp/query"
	"knight/internal/world"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// SetServerRule adds a rule that server browsers show, or gives one another
// value, also one of the server's own such as `"version"`. Browsers get up to
// 20 rules, with 32 bytes of a name and 70 of a value. It throws if name or
// value has over 255 bytes, or the gamemode's rules have over 1,500 in all.
//
//knight:func server alias=AddServerRule
func SetServerRule(s *vm.Script, rule, value string) error {
	warnIfNotShown(s, "SetServerRule", rule+value)
	return bind.EditSettings(s).SetRule(rule, value)
}

// warnIfNotShown does not throw, since the text may come from players or a database.
func warnIfNotShown(s *vm.Script, function, text string) {
	if err := s.World.ServerVars.Codepage().CheckShown(text); err != nil {
		s.Warn(function + ": " + err.Error())
	}
}

// RemoveServerRule takes a rule out of server browsers, also one of the
// server's own, and returns whether there was one.
//
//knight:func server
func RemoveServerRule(s *vm.Script, rule string) bool { return bind.EditSettings(s).RemoveRule(rule) }

// IsValidServerRule returns whether server browsers are told a rule of this
// name, such as `"weather"`.
//
//knight:func server
func IsValidServerRule(w *world.World, rule string) bool {
	return slices.ContainsFunc(w.ServerVars.Rules(), func(r query.Rule) bool { return r.Name == rule })
}
