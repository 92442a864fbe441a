package scripting

import (
	"knight/internal/machine/meter"
	"knight/scripting/internal/vm"
)

// reloadFailed logs why, and keeps it on show until a reload works.
func (h *Host) reloadFailed(outcome string, err error) {
	h.logError(outcome, err)
	h.world.Meters.FailedReloads++
	h.showFailure(outcome, err)
}

func (h *Host) showFailure(outcome string, err error) {
	w := h.world
	w.Meters.Failure = &meter.Failure{At: w.Env.Now(), Outcome: outcome, Error: err.Error(), Excerpt: vm.TraceOf(err)}
}

func (h *Host) reloadWorked() {
	h.world.Meters.Reloads++
	h.world.Meters.Failure = nil
	h.reloadRetry.cancel()
}

// showRecovery follows the return of the last good version. A reload that failed stays on show.
func (h *Host) showRecovery() {
	if failure := h.world.Meters.Failure; failure != nil && h.failed {
		shown := *failure
		shown.Outcome = "reload failed, and the last version that worked is running"
		h.world.Meters.Failure = &shown
	} else {
		h.world.Meters.Failure = nil
	}
}
