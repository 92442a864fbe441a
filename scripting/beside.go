package scripting

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"knight/internal/config"
)

// AddScripts adds the scripts of server.scripts, which load when the gamemode's
// host starts. They and those of loadfs are in fsys or, if that is nil, on the disk.
func (h *Host) AddScripts(fsys fs.FS) {
	h.scriptFiles = fsys
	for _, path := range h.world.Config.Server.Scripts {
		added := h.Beside(fsys, path)
		added.pending, added.started = startRequest, func(error) {} // the log has the error
	}
}

// Script returns the host of the script with that name beside the gamemode, or nil.
func (h *Host) Script(name string) *Host {
	for _, each := range h.gamemode.beside {
		if each.slot.Name == name {
			return each
		}
	}
	return nil
}

// Beside returns a host for another script on the same world. The script has
// its own runtime, state and entities, and outlives a restart of the gamemode.
// Its loads take turns with those of the other scripts.
func (h *Host) Beside(fsys fs.FS, path string) *Host {
	g, name := h.gamemode, config.ScriptName(path)
	number := 1
	for slices.ContainsFunc(g.beside, func(other *Host) bool { return other.slot.Number == number }) {
		number++
	}
	added := newHost(h.parts, fsys, path, g.slot.Beside(name, number, g.rankFor(name)))
	added.gamemode = g
	g.beside = append(g.beside, added)
	slices.SortFunc(g.beside, func(a, b *Host) int { return cmp.Compare(a.slot.Rank, b.slot.Rank) })
	return added
}

// listedAt returns a script's index in server.scripts, or -1.
func (h *Host) listedAt(name string) int {
	return slices.IndexFunc(h.world.Config.Server.Scripts, func(path string) bool { return config.ScriptName(path) == name })
}

// rankFor gives a script of server.scripts its place in that list. Any other comes after all.
func (h *Host) rankFor(name string) int {
	if i := h.listedAt(name); i >= 0 {
		return i + 1
	}
	last := len(h.world.Config.Server.Scripts)
	for _, other := range h.beside {
		last = max(last, other.slot.Rank)
	}
	return last + 1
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
	if h.pending == startRequest {
		h.started(errors.New("it was unloaded first"))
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
	h.pause()
	h.cancelRetries()
	h.saveRecords()
	h.finishScript(func() {
		h.endPauseLimit()
		h.slot.Unload()
		h.setExtraMemory(0)
		h.slot.Log.Info("script unloaded")
		h.setFailure(nil)
		h.gamemode.beside = slices.DeleteFunc(h.gamemode.beside, func(other *Host) bool { return other == h })
		h.unloaded, h.state, h.lastGood = true, nil, nil
		h.idle()
		h.closeFiles(h.stopped)
	})
}
