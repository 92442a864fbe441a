package vm

import (
	"github.com/dop251/goja"

	"knight/scripting/internal/bundle"
)

// Place is a point in a script's code. Few are ever shown, so the source map is
// read only then. The zero Place is nowhere.
type Place struct {
	bundle *bundle.Bundle
	frames []goja.StackFrame
	// script is "" in the gamemode.
	script string
}

// Here is where the script is running.
func (s *Script) Here() Place {
	const enough = 8
	return Place{s.bundle, s.Runtime.CaptureCallStack(enough, nil), s.Slot.Name}
}

// Position is the innermost line of the script's own.
func (p Place) Position() bundle.Position {
	for _, frame := range p.frames {
		if at, ok := p.bundle.Locate(frame); ok {
			return at
		}
	}
	return bundle.Position{}
}

// String names the script too, since several may import one file.
func (p Place) String() string {
	if p.script == "" {
		return p.Position().String()
	}
	return p.Position().String() + " (script " + p.script + ")"
}
