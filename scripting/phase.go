package scripting

import "knight/internal/world"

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

// idle ends the change that was under way, and starts one that had to wait.
func (h *Host) idle() {
	if !h.isGamemode() && h.slot.Loading() {
		// No version of the script has loaded, and the game goes on without it.
		h.slot.Withdraw()
	}
	if h.gamemode.script != nil {
		h.world.Phase = world.Playing
	} else {
		h.world.Phase = world.Waiting
	}
	for _, next := range h.hosts() {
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
		h.Start(h.started)
	case reloadIfChanged, reloadAlways:
		h.reload(h.pending)
	}
}
