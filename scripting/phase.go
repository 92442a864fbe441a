package scripting

import "knight/internal/world"

// request is a change of version that was asked for. One change runs at a
// time. Of the requests that come meanwhile, only the highest is kept, because
// it makes the lower ones needless.
type request uint8

const (
	noRequest request = iota
	// reloadIfChanged does nothing if the saved files hold the running code.
	reloadIfChanged
	reloadAlways
	restartRequest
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

// idle ends the change that was under way, and starts the one that had to wait.
func (h *Host) idle() {
	h.enter(world.Playing, world.Waiting)
	switch h.pending {
	case stopRequest:
		h.world.Phase = world.Stopping
		h.stop(h.stopped)
	case restartRequest:
		h.Restart()
	case reloadIfChanged, reloadAlways:
		h.reload(h.pending)
	}
}
