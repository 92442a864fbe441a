package server

import (
	"knight/internal/machine"
	"knight/internal/machine/work"
	"knight/internal/world"
)

// guard lets the world survive a panic in posted work, such as a message of
// the cluster or a console command, as the engine does with a player's.
type guard struct {
	machine.Env
	world *world.World
}

func (g *guard) Post(fn func()) { g.Env.Post(g.guarded(fn)) }

// Go also survives a panic in the job. The job then has no finish function, so a job that
// someone waits for must catch its own panics, with [work.Try].
func (g *guard) Go(job func() (finish func())) {
	g.Env.Go(func() func() {
		finish := func() {}
		_ = work.Try(g, func() error {
			finish = job()
			return nil
		})
		return g.guarded(finish)
	})
}

func (g *guard) ReportPanic(caught *work.PanicError) {
	g.Post(func() { g.world.ReportBug(caught) })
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
