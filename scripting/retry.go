package scripting

import (
	"time"

	"knight/internal/machine/timer"
	"knight/internal/service/storage"
	"knight/internal/world"
	"knight/scripting/internal/vm"
)

const (
	firstPause = time.Second
	// longestPause is for a server without a gamemode. While one runs, each try pauses the game.
	longestPause, longestPauseInPlay = 30 * time.Second, 5 * time.Minute
	databasePoll                     = 100 * time.Millisecond
)

// retry repeats a load that failed, with growing pauses.
type retry struct {
	timer *timer.Timer
	pause time.Duration
}

func (r *retry) cancel() {
	r.timer.Stop()
	*r = retry{}
}

func (h *Host) cancelRetries() {
	h.reloadRetry.cancel()
	h.restartRetry.cancel()
	h.loadRetry.cancel()
}

// tryLater calls try after a pause. After an outage, it also waits for the
// delayed writes, since the load would queue behind them and fail again.
func (h *Host) tryLater(r *retry, cause vm.Cause, try func()) {
	longest := longestPause
	switch {
	case h.script != nil && cause == vm.Outage:
	case h.script != nil:
		longest = longestPauseInPlay
	case cause == vm.Outage:
		longest = 2 * firstPause
	}
	r.pause = min(max(2*r.pause, firstPause), longest)
	db := h.parts.Services.Storage
	h.when(r, r.pause, func() bool { return cause != vm.Outage || !db.Stalled() && !db.HasLeftovers() }, try)
}

// when calls then after d, or as soon after that as ready holds.
func (h *Host) when(r *retry, d time.Duration, ready func() bool, then func()) {
	r.timer.Stop()
	r.timer = h.world.Background.After(d, func() {
		r.timer = nil // otherwise it would keep an old version in memory
		if ready() {
			then()
		} else {
			h.when(r, databasePoll, ready, then)
		}
	})
}

// logNewError logs an error, unless the last try had the same one.
func (h *Host) logNewError(what string, err error) {
	if err.Error() != h.lastError {
		h.logError(what, err)
	}
	h.lastError = err.Error()
}

// causeOfBuild is for an error of [Host.build], which runs the migrations.
func causeOfBuild(err error) vm.Cause {
	if storage.IsOutage(err) || storage.CodeOf(err) == storage.QueueFull {
		return vm.Outage
	}
	return vm.Lasting
}

// retryIfTemporary schedules another try of a failed reload, unless the files are at fault.
func (h *Host) retryIfTemporary(cause vm.Cause) {
	if cause == vm.Lasting {
		h.reloadRetry.cancel()
		return
	}
	h.slot.Log.Info("the cause may pass, so the new version will be tried again")
	h.tryLater(&h.reloadRetry, cause, h.Reload)
}

// loadLastGood loads the last version that worked, and calls done after the first
// try. It has loaded before, so a failure may be temporary: a gamemode is tried
// again until some version loads.
func (h *Host) loadLastGood(reload bool, done func()) {
	if h.lastGood == nil {
		done()
		return
	}
	next := h.prepare(h.lastGood)
	h.load(next, reload, func(err error) {
		if err == nil {
			done()
			return
		}
		if !h.isGamemode() {
			const outcome = "the script stays off until its next reload"
			h.logError(outcome, err)
			h.showFailure(outcome, err)
			done()
			return
		}
		// A game without a gamemode would skip all its checks, such as a login.
		const outcome = "no gamemode is running, so players wait while it is tried again"
		h.logNewError(outcome, err)
		h.showFailure(outcome, err)
		h.loadCause = next.Cause()
		h.tryLater(&h.loadRetry, h.loadCause, func() { h.retryLastGood(reload) })
		done()
	})
}

func (h *Host) retryLastGood(reload bool) {
	h.when(&h.loadRetry, 0, func() bool { return !h.busy() }, func() {
		h.enter(world.Preparing, world.Loading)
		if !reload {
			h.slot.Clear()
		}
		h.loadLastGood(reload, func() {
			if h.script != nil {
				h.world.Log.Info("the last version that worked is running again")
				h.showRecovery()
			}
			h.idle()
		})
	})
}
