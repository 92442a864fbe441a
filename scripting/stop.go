package scripting

import (
	"time"

	"knight/scripting/internal/vm"
)

const (
	queuePoll = 5 * time.Millisecond
	// lastWait is how long past storage.stop_wait departures still wait for a queue.
	lastWait = 10 * time.Second
)

// Stop sends every player off, runs system.stop and ends the gamemode, and then
// does the same for the scripts beside it.
func (h *Host) Stop(done func()) {
	h = h.gamemode
	h.parts.Services.Storage.BeginStop()
	h.pending, h.stopped = stopRequest, done
	if !h.busy() || h.restartTimer.Pending() || h.startRetry.timer.Pending() {
		h.restartTimer.Stop()
		h.startRetry.cancel()
		h.idle()
	}
}

func (h *Host) stop(done func()) {
	for _, each := range h.hosts() {
		each.cancelRetries()
	}
	h.loadForStop(func() {
		h.eachDeparture(h.world.Players.Dismiss, func() { stopEach(h.hosts(), done) })
	})
}

func stopEach(hosts []*Host, done func()) {
	if len(hosts) == 0 {
		done()
		return
	}
	h := hosts[0]
	h.finishScript(func() {
		h.closeFiles(func() { stopEach(hosts[1:], done) })
	})
}

// closeFiles ends the watcher and the builder off the loop, and then calls done.
func (h *Host) closeFiles(done func()) {
	h.world.Env.Go(func() func() {
		if h.watcher != nil {
			h.watcher.Close()
		}
		h.builder.Close()
		return done
	})
}

// loadForStop loads the last good version if a failed reload has left none running,
// since only its handlers can save the game.
func (h *Host) loadForStop(done func()) {
	w := h.world
	handlers := w.Players.Len()
	if h.hadStop {
		handlers++
	}
	if h.script != nil || h.state == nil || handlers == 0 {
		done()
		return
	}
	next := h.prepare(h.lastGood)
	h.load(next, true, func(err error) {
		switch {
		case err == nil:
			done()
		case next.Cause() != vm.Lasting && h.parts.Services.Storage.Stopping():
			h.tryLater(&h.loadRetry, next.Cause(), func() { h.loadForStop(done) })
		default:
			h.logError("no gamemode loads, so OnPlayerDisconnect and system.stop cannot run", err)
			h.parts.Services.Storage.Lose(handlers)
			done()
		}
	})
}

// eachDeparture is [Host.eachStep] for taking the players out, no faster than their saves are made.
func (h *Host) eachDeparture(step func() bool, done func()) {
	w := h.world
	limit := w.Env.Now().Add(w.Config.Storage.StopWait + lastWait)
	var next func()
	next = func() {
		crowded := h.parts.Services.Storage.Crowded() || h.parts.Services.Files.Crowded()
		if crowded && w.Players.Len() > 0 && w.Env.Now().Before(limit) {
			w.Background.After(queuePoll, next)
			return
		}
		more := step()
		if more {
			w.Background.After(0, next)
		} else {
			done()
		}
	}
	next()
}
