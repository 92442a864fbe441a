package scripting

import (
	"fmt"

	"knight/internal/world"
	"knight/scripting/internal/vm"
)

// relieveMemory handles a heap that is over script.memory. It reloads the
// running code, and if that does not help, stops the state from growing.
func (h *Host) relieveMemory() {
	if h.busy() || h.script == nil {
		return
	}
	h.enter(world.Preparing, world.Loading)
	limit := h.script.MemoryAllowed()
	// A handler that was stopped may have freed all of it.
	h.ifHolding(limit, func(held int) {
		h.world.Log.Error("reloading the "+h.noun()+", which holds more than script.memory", "held", mebibytes(held), "limit", mebibytes(limit))
		err := h.saveState()
		if err != nil {
			h.reloadFailed("reload failed, nothing was changed", err)
			h.allowMore(held)
			return
		}
		keys, size := h.state.Largest()
		h.retire(func() {
			h.loadLastGood(true, func() {
				// With less room than this, the next reload would follow at once.
				h.ifHolding(limit*3/4, func(held int) { h.stopGrowth(keys, size, held) })
			})
		})
	})
}

// ifHolding calls then if the heap is over limit, and otherwise ends the change.
func (h *Host) ifHolding(limit int, then func(held int)) {
	h.world.Env.Go(func() func() {
		held := vm.MemoryHeld()
		return func() {
			if held > limit && h.script != nil {
				then(held)
			} else {
				h.idle()
			}
		}
	})
}

// stopGrowth handles a heap that a reload has not freed. The state is the
// user's data, so the keys that explain the heap are kept, and may not grow.
func (h *Host) stopGrowth(keys []vm.StateKey, size, held int) {
	if size >= held/3 {
		h.world.Log.Error(vm.FillsMemory(keys)+"; it is kept, but adding to it throws until the next reload", "size", mebibytes(size))
		h.script.StopGrowth(keys)
	}
	h.allowMore(held)
}

// allowMore lets this version have the memory, rather than reload it for ever.
func (h *Host) allowMore(held int) {
	h.world.Log.Warn("a reload cannot free the memory, so the gamemode runs on; raise script.memory",
		"held", mebibytes(held), "next_reload_at", mebibytes(2*held))
	h.script.AllowMemory(2 * held)
	h.state = nil
	h.idle()
}

func mebibytes(n int) string { return fmt.Sprintf("%dMiB", n>>20) }
