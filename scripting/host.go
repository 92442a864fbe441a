// Package scripting runs a JavaScript or TypeScript gamemode on a world, and
// replaces it when its files change.
package scripting

import (
	"io/fs"

	"knight/internal/logging"
	"knight/internal/machine/timer"
	"knight/internal/parts"
	"knight/internal/world"
	"knight/scripting/internal/api"
	"knight/scripting/internal/bundle"
	"knight/scripting/internal/vm"
	"knight/scripting/internal/watch"
)

// Host runs one version of a gamemode at a time. Its methods belong to the
// world's goroutine, and so do the functions that they call back.
type Host struct {
	parts   parts.Parts
	world   *world.World
	builder *bundle.Builder
	watcher *watch.Watcher

	// script is nil while no version has loaded; state is then what the last left.
	script   *vm.Script
	lastGood *bundle.Bundle
	state    *vm.Snapshot

	// failed says that the files' last attempt to load did not end well.
	failed bool

	// pending waits for the end of the change that is under way.
	pending request
	// stopped is called at the end of a stop.
	stopped func()
	// restartTimer runs while clients get ready for a restart.
	restartTimer *timer.Timer

	// These repeat the first load, that of the last good version, a reload and a restart.
	startRetry, loadRetry, reloadRetry, restartRetry retry
	// loadCause is why the last good version last failed to load.
	loadCause vm.Cause
	// lastError is that of the last load that is being repeated.
	lastError string
	// hadStop says that the last good version has a system.stop.
	hadStop bool
}

// New returns a host for the script or folder at path, in fsys or, if that is
// nil, on the disk.
func New(p parts.Parts, fsys fs.FS, path string) *Host {
	w := p.World
	vm.LimitRegexps(w.Config.Script.Timeout)
	h := &Host{parts: p, world: w, builder: bundle.New(bundle.Source{Path: path, FS: fsys}, bundle.Options{Globals: api.Names(), Migrations: true})}
	if fsys == nil && w.Config.Script.Watch {
		changed := func() { w.Env.Post(func() { h.reload(reloadIfChanged) }) }
		h.watcher = watch.New(watch.Options{Poll: w.Config.Script.Poll, Log: w.Log, Changed: changed})
	}
	h.registerCommands()
	w.RestartAsked.Listen(h.Restart)
	return h
}

// Start loads the gamemode and lets the world run, and waits for a database that
// is away. If it cannot, it logs why and hands done the error. A stop may keep done from being called.
func (h *Host) Start(done func(error)) {
	h.world.Phase = world.Loading
	finish := func(err error, cause vm.Cause) {
		switch {
		case cause == vm.Outage && h.pending == stopRequest:
			h.idle()
		case cause == vm.Outage:
			h.logNewError("cannot load the gamemode yet, so it will be tried again", err)
			h.parts.Clear()
			h.tryLater(&h.startRetry, cause, func() { h.Start(done) })
		default:
			if err != nil {
				h.logError("cannot load the gamemode", err)
				if h.pending != stopRequest {
					h.pending = noRequest
				}
			}
			done(err)
			h.idle()
		}
	}
	h.parts.Services.Storage.ApplySpools(func(err error) {
		if err != nil {
			finish(err, causeOfBuild(err))
			return
		}
		h.loadFirst(finish)
	})
}

func (h *Host) loadFirst(done func(error, vm.Cause)) {
	h.build(func(next *vm.Script, err error) {
		if err != nil {
			done(err, causeOfBuild(err))
			return
		}
		h.load(next, false, func(err error) {
			if err != nil {
				done(err, next.Cause())
				return
			}
			h.world.Log.Info("gamemode loaded", "file", next.Bundle().Entry)
			done(nil, vm.Lasting)
		})
	})
}

// eachStep calls step until it returns false, and then done. The loop can
// serve the transport between two calls.
func (h *Host) eachStep(step func() bool, done func()) {
	if step() {
		h.world.Background.After(0, func() { h.eachStep(step, done) })
	} else {
		done()
	}
}

func (h *Host) end() {
	if h.script != nil {
		h.script.End()
		h.script = nil
		h.parts.Services.Storage.Abandon()
	}
}

func (h *Host) logError(what string, err error) {
	h.world.Log.Error(what+": "+err.Error(), logging.Detail(vm.TraceOf(err)))
}
