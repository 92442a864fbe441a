package vm

import (
	"github.com/dop251/goja"

	"knight/scripting/internal/bundle"
)

// Place is a point in the gamemode's code. Few are ever shown, so the source map is
// read only then. The zero Place is nowhere.
type Place struct {
	bundle *bundle.Bundle
	frames []goja.StackFrame
}

// Here is where the gamemode is running.
func (s *Script) Here() Place {
	const enough = 8
	return Place{s.bundle, s.Runtime.CaptureCallStack(enough, nil)}
}

// Position is the innermost line of the gamemode's own.
func (p Place) Position() bundle.Position {
	for _, frame := range p.frames {
		if at, ok := p.bundle.Locate(frame); ok {
			return at
		}
	}
	return bundle.Position{}
}

func (p Place) String() string { return p.Position().String() }
