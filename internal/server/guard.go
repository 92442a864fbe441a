package server

import (
	"knight/internal/machine"
	"knight/internal/world"
)

// guard lets the world survive a panic in posted work, such as a message of
// the cluster or a console command, as the engine does with a player's.
type guard struct {
	machine.Env
	world *world.World
}

func (g *guard) Post(fn func()) { g.Env.Post(g.guarded(fn)) }

func (g *guard) Go(work func() (finish func())) {
	g.Env.Go(func() func() { return g.guarded(work()) })
}

func (g *guard) guarded(fn func()) func() {
	if fn == nil {
		return nil
	}
	return func() {
		defer g.world.Survive()
		fn()
	}
}
