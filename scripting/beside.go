package scripting

import (
	"io/fs"
	"slices"

	"knight/internal/world"
)

// Beside returns a host for another script on the same world. The script has
// its own runtime, state and entities, and outlives a restart of the gamemode.
// Its loads pause the game, and take turns with those of the other scripts.
func (h *Host) Beside(fsys fs.FS, path string) *Host {
	added := newHost(h.parts, fsys, path, h.gamemode)
	all := h.hosts()
	added.builder.Number = all[len(all)-1].builder.Number + 1
	h.gamemode.beside = append(h.gamemode.beside, added)
	return added
}

func (h *Host) isGamemode() bool { return h == h.gamemode }

// hosts returns all hosts of the world, the gamemode's first.
func (h *Host) hosts() []*Host { return append([]*Host{h.gamemode}, h.gamemode.beside...) }

// noun is what the log calls the script.
func (h *Host) noun() string {
	if h.isGamemode() {
		return "gamemode"
	}
	return "script"
}

// Unload runs system.stop of a host from [Host.Beside], removes all that its script
// has, and calls done. The host cannot be used again. After a stop, done may never
// be called. Unload panics for the gamemode's host, which ends with [Host.Stop].
func (h *Host) Unload(done func()) {
	if h.isGamemode() {
		panic("scripting: the gamemode cannot be unloaded")
	}
	if h.unloaded {
		done()
		return
	}
	earlier := h.stopped
	h.pending, h.stopped = unloadRequest, func() {
		if earlier != nil {
			earlier()
		}
		done()
	}
	if !h.busy() {
		h.unload()
	}
}

func (h *Host) unload() {
	h.world.Phase = world.Loading
	h.cancelRetries()
	h.saveRecords()
	h.finishScript(func() {
		h.slot.Unload()
		h.setFailure(nil)
		h.gamemode.beside = slices.DeleteFunc(h.gamemode.beside, func(other *Host) bool { return other == h })
		h.unloaded, h.state, h.lastGood = true, nil, nil
		h.idle()
		h.closeFiles(h.stopped)
	})
}
