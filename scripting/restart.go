package scripting

import (
	"time"

	"knight/scripting/internal/vm"
)

// restartWait is what other servers give game clients to drop their world.
const restartWait = 12 * time.Second

// Restart is a reload that also clears the world and the state, and takes the
// players through a new join on the connections that they have. If the files
// do not build, nothing changes.
func (h *Host) Restart() {
	if h.restarting {
		return
	}
	if h.restartWanted = h.busy; h.busy {
		return
	}
	h.busy, h.restarting, h.reloadWanted = true, true, never
	h.reloadRetry.timer.Stop()
	h.build(func(next *vm.Script, err error) {
		if err != nil {
			h.reloadFailed("restart failed, nothing was changed", err)
			h.repeatIfPassing(causeOfBuild(err), h.Restart)
			h.idle()
			return
		}
		w := h.world
		w.Log.Info("restarting the gamemode")
		w.Paused = true
		h.eachDeparture(w.Players.Suspend, func() {
			h.finishScript(func() {
				h.state = nil
				w.Clear()
				h.awaitClients(next)
			})
		})
	})
}

// finishScript runs system.stop for a version that no other takes over from.
func (h *Host) finishScript(done func()) {
	if h.script == nil {
		done()
		return
	}
	h.script.Stop(false, func() {
		h.end()
		done()
	})
}

func (h *Host) awaitClients(next *vm.Script) {
	w := h.world
	if h.stopWanted != nil {
		h.idle()
		return
	}
	wait := restartWait
	if !w.Players.AnyAway() {
		wait = 0
	}
	h.restartTimer = w.Background.After(wait, func() {
		h.restartTimer = nil // or it would keep this version after the next reload
		h.load(next, false, func(err error) {
			if err == nil {
				h.reloadWorked()
				w.Log.Info("gamemode restarted", "file", next.Bundle().Entry)
				h.idle()
				return
			}
			h.reloadFailed("restart failed, going back to the last version that worked", err)
			w.Clear()
			h.loadLastGood(false, func() {
				// The world has been cleared, and the players need not go through that again.
				h.repeatIfPassing(next.Cause(), h.Reload)
				h.idle()
			})
		})
	})
}
