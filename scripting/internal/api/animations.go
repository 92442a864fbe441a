package api

import (
	"knight/internal/gamedata"
	"knight/scripting/internal/vm"
)

// animationLibrary is one that every client has. Any other crashes it.
type animationLibrary string

//knight:arg text string
func argAnimationLibrary(a vm.Arg) animationLibrary {
	name := a.Text()
	if !gamedata.ValidAnimationLibrary(name) {
		a.Expect(`an animation library of the game, such as "PED" or "DANCING"`)
	}
	return animationLibrary(name)
}
