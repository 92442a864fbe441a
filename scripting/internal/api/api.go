package api

import (
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/api/services/web"
	"knight/scripting/internal/vm"
)

// Names lists the globals, with a member of a namespace as "system.start". It
// leaves out those of the web that are written in JavaScript.
func Names() []string { return bind.Names() }

// Install puts the whole API into a script's runtime.
func Install(s *vm.Script) {
	web.Install(s)
	bind.Install(s)
}
