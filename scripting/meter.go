package scripting

import (
	"cmp"

	"knight/internal/machine/meter"
	"knight/scripting/internal/vm"
)

// reloadFailed logs why, and shows it on the admin page until a reload works.
func (h *Host) reloadFailed(outcome string, err error) {
	h.logError(outcome, err)
	h.world.Meters.FailedReloads++
	h.showFailure(outcome, err)
}

func (h *Host) showFailure(outcome string, err error) {
	hide := h.world.Secrets.Hide
	h.setFailure(&meter.Failure{At: h.world.Env.Now(), Outcome: outcome, Error: hide(err.Error()), Excerpt: hide(vm.TraceOf(err))})
}

// setFailure records the host's failure, or nil. The meters show the first that any host has.
func (h *Host) setFailure(failure *meter.Failure) {
	h.failure, h.world.Meters.Failure = failure, nil
	for _, each := range h.hosts() {
		h.world.Meters.Failure = cmp.Or(h.world.Meters.Failure, each.failure)
	}
}

func (h *Host) reloadWorked() {
	h.world.Meters.Reloads++
	h.setFailure(nil)
	h.reloadRetry.cancel()
}

// showRecovery is called when the last good version runs again. A failed reload is still shown.
func (h *Host) showRecovery() {
	if h.failure != nil && h.failed {
		shown := *h.failure
		shown.Outcome = "reload failed, and the last version that worked is running"
		h.setFailure(&shown)
	} else {
		h.setFailure(nil)
	}
}
