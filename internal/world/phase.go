package world

// Phase is what a server is doing with its gamemode. Whoever runs the gamemode sets it.
//
//	start:   Waiting, Loading, Playing
//	reload:  Playing, Preparing, Loading, Playing
//	restart: Playing, PreparingRestart, Restarting, Loading, Playing
//	stop:    Playing or Waiting, Stopping
//
// A load that fails ends in Waiting, unless an earlier version loads instead.
type Phase uint8

// The phases. The game is paused in those before Playing.
const (
	// Waiting has no gamemode, and none is loading.
	Waiting Phase = iota
	// Loading ends the running version of the gamemode, if any, and starts the next.
	Loading
	// Restarting takes the players out, clears the world and starts the next
	// version. It turns into Loading when the players come back.
	Restarting
	// Stopping is the last phase: the players leave and the gamemode ends.
	Stopping
	// Playing runs the game, with no change of version under way.
	Playing
	// Preparing runs the game while the next version is built, or memory is measured.
	Preparing
	// PreparingRestart runs the game while the version for a restart is built.
	PreparingRestart
)

// Paused reports whether players' messages and [World.Timers] wait. The
// transport and [World.Background] go on.
func (p Phase) Paused() bool { return p < Playing }

// Busy reports whether a change of version is under way, so that another must wait.
func (p Phase) Busy() bool { return p != Playing && p != Waiting }

// Paused reports whether the world's phase pauses the game.
func (w *World) Paused() bool { return w.Phase.Paused() }
