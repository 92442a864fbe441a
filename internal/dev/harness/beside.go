package harness

import (
	"testing/fstest"

	"knight/scripting"
)

// Script is a script that runs beside the gamemode.
type Script struct {
	Host *scripting.Host

	h     *Harness
	name  string
	files fstest.MapFS
}

// Beside returns a script with that file name and code, which has not started.
func (h *Harness) Beside(name, code string) *Script {
	s := &Script{h: h, name: name, files: fstest.MapFS{}}
	s.Write(code)
	s.Host = h.Host.Beside(s.files, name)
	return s
}

// Load starts a script beside the gamemode, and fails the test if it does not load.
func (h *Harness) Load(name, code string) *Script {
	h.t.Helper()
	s := h.Beside(name, code)
	Must(h.t, h.Await(s.Host.Start))
	h.Settle()
	return s
}

// Write replaces the script's code, without a reload.
func (s *Script) Write(code string) { s.files[s.name] = &fstest.MapFile{Data: []byte(code)} }

// Save replaces the script's code and reloads it.
func (s *Script) Save(code string) {
	s.Write(code)
	s.h.Machine.Post(s.Host.Reload)
	s.h.Settle()
}

// Unload unloads the script, and settles.
func (s *Script) Unload() {
	s.h.t.Helper()
	Must(s.h.t, s.h.AwaitStop(s.Host.Unload))
	s.h.Settle()
}
