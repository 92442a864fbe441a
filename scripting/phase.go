package scripting

import (
	"time"

	"knight/internal/world"
)

// request is a change of version that was asked for. One change runs at a
// time, among all hosts of a world. Of the requests that a host gets meanwhile,
// only the highest is kept, because it makes the lower ones needless.
type request uint8

const (
	noRequest request = iota
	// reloadIfChanged does nothing if the saved files hold the running code.
	reloadIfChanged
	reloadAlways
	startRequest
	restartRequest
	unloadRequest
	stopRequest
)

// busy reports whether a change of version is under way.
func (h *Host) busy() bool { return h.world.Phase.Busy() }

// restarting reports whether a restart is under way that has not yet let the players back in.
func (h *Host) restarting() bool {
	return h.world.Phase == world.PreparingRestart || h.world.Phase == world.Restarting
}

// enter goes to the first phase if the game is running, and to the second if it is paused.
func (h *Host) enter(running, paused world.Phase) {
	if h.world.Paused() {
		h.world.Phase = paused
	} else {
		h.world.Phase = running
	}
}

// advance sets the phase during a load. A load for a stop stays in Stopping.
func (h *Host) advance(to world.Phase) {
	if h.world.Phase != world.Stopping {
		h.world.Phase = to
	}
}

// longestScriptPause is how long players wait for a script beside the gamemode.
// Most changes end within it, so that the script misses no event.
const longestScriptPause = 100 * time.Millisecond

// pause pauses the game for a change of version. If a script beside the gamemode
// takes long, as when it awaits a database, the game goes on without waiting.
func (h *Host) pause() {
	if h.isGamemode() || h.gamemode.script == nil {
		h.advance(world.Loading)
		return
	}
	h.world.Phase = world.Loading
	if h.pauseLimit.Pending() {
		return
	}
	h.pauseLimit = h.world.Background.After(longestScriptPause, func() {
		h.world.Phase = world.Preparing
		h.slot.ShareWorld(true)
	})
}

// endPauseLimit pauses the game again, if it was let go on, for the last steps of a change.
func (h *Host) endPauseLimit() {
	if h.pauseLimit != nil {
		h.pauseLimit.Stop()
		h.pauseLimit, h.world.Phase = nil, world.Loading
		h.slot.ShareWorld(false)
	}
}

// idle ends the change that was under way, and starts one that had to wait.
func (h *Host) idle() {
	h.endPauseLimit()
	if !h.isGamemode() && h.slot.Loading() {
		// No version of the script has loaded, and the game goes on without it.
		h.slot.Withdraw()
	}
	if h.gamemode.script != nil {
		h.world.Phase = world.Playing
	} else {
		h.world.Phase = world.Waiting
	}
	hosts := h.hosts()
	if h.gamemode.pending == startRequest {
		hosts = append(hosts[1:], h.gamemode) // the scripts load first
	}
	for _, next := range hosts {
		if next.pending != noRequest {
			next.servePending()
			return
		}
	}
}

func (h *Host) servePending() {
	switch h.pending {
	case stopRequest:
		h.world.Phase = world.Stopping
		h.stop(h.stopped)
	case unloadRequest:
		h.unload()
	case restartRequest:
		h.Restart()
	case startRequest:
		h.pending = noRequest
		h.start(h.started)
	case reloadIfChanged, reloadAlways:
		h.reload(h.pending)
	}
}
