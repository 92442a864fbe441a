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
	h.setFailure(&meter.Failure{At: h.world.Env.Now(), Outcome: h.named(outcome), Error: hide(err.Error()), Excerpt: hide(vm.TraceOf(err))})
}

// named adds the script's name to an outcome, unless it is the gamemode's.
func (h *Host) named(outcome string) string {
	if h.isGamemode() {
		return outcome
	}
	return outcome + " (script " + h.slot.Name + ")"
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
		shown.Outcome = h.named("reload failed, and the last version that worked is running")
		h.setFailure(&shown)
	} else {
		h.setFailure(nil)
	}
}
