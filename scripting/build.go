package scripting

import (
	"runtime"
	"runtime/debug"
	"sync"

	"knight/internal/logging"
	"knight/scripting/internal/api"
	"knight/scripting/internal/bundle"
	"knight/scripting/internal/vm"
)

// build does off the loop all that a new version needs before it runs.
func (h *Host) build(done func(*vm.Script, error)) {
	build := h.compile
	if h.watcher != nil && h.script != nil {
		build = func() (*vm.Script, error) {
			defer deferCollection()()
			return h.compile()
		}
	}
	h.world.Env.Go(func() func() {
		next, err := build()
		if err != nil {
			return func() { done(nil, err) }
		}
		return func() {
			for _, warning := range next.Bundle().Warnings {
				h.world.Log.Warn(warning.Error(), logging.Detail(warning.Excerpt))
			}
			done(next, nil)
		}
	})
}

func (h *Host) compile() (*vm.Script, error) {
	b, err := h.builder.Build()
	if h.watcher != nil {
		h.watcher.Set(h.builder.Inputs())
	} else {
		// The parsed files would only speed up a build that may never come.
		h.builder.Close()
	}
	if err != nil {
		return nil, err
	}
	return h.prepare(b), nil
}

// prepare makes a version that is ready to start.
func (h *Host) prepare(b *bundle.Bundle) *vm.Script {
	s := vm.New(h.world, b)
	api.Install(s)
	return s
}

// The collector has one setting for the whole process.
var collector sync.Mutex

// deferCollection has a build's garbage collected once, by the function that
// it returns. At its usual pace the collector would run several times on so
// small a heap, and the last time while the game is paused.
func deferCollection() (collect func()) {
	const relaxed = 400
	collector.Lock()
	usual := debug.SetGCPercent(relaxed)
	return func() {
		debug.SetGCPercent(usual)
		collector.Unlock()
		runtime.GC()
	}
}
