// Package vm holds one running version of a gamemode: its JavaScript runtime,
// the guarded way into it, and everything that must end with it.
package vm

import (
	"context"

	"github.com/dop251/goja"

	"knight/internal/machine/event"
	"knight/internal/machine/timer"
	"knight/internal/parts"
	"knight/scripting/internal/bundle"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/guard"
)

// maxCallDepth is low because goja takes seconds to unwind ten times as many
// frames through native functions.
const maxCallDepth = 1000

// Script is one version of a gamemode.
type Script struct {
	Runtime *goja.Runtime
	parts.Parts
	// Realm has the built-ins as they were before any script could replace them.
	Realm *clone.Realm
	// Starting and Stopping are the gamemode's system.start and system.stop.
	Starting, Stopping event.List[Func]

	bundle         *bundle.Bundle
	watchdog       *watchdog
	guard          *guard.Guard
	frame          goja.Callable
	profiling      *profiling
	reporter       reporter
	origin         Origin
	depth          int
	rejections     []rejection
	handlers       handlers
	unsettled      int
	fullKeys       []StateKey
	timers         map[int]*timer.Timer
	heldTimers     []func()
	phaseAwaits    bool
	lastTimer      int
	prototypes     []*goja.Object
	states         states
	io             ioWatch
	started, ended bool
}

// New prepares a runtime for a bundle, with no API in it yet. Nothing touches
// the world or needs ending before [Script.Start], so any goroutine may do it.
func New(p parts.Parts, b *bundle.Bundle) *Script {
	w, rt := p.World, goja.New()
	s := &Script{
		Runtime:  rt,
		Parts:    p,
		Realm:    clone.NewRealm(rt),
		bundle:   b,
		watchdog: newWatchdog(rt, w.Config.Script.Timeout),
		reporter: newReporter(w),
		origin:   During("loading"),
		handlers: handlers{all: map[Handle]registration{}, refused: map[bundle.Position]bool{}},
		timers:   map[int]*timer.Timer{},
	}
	s.io.context, s.io.cancel = context.WithCancel(context.Background())
	frame, _ := rt.RunProgram(framing) // it only makes a function
	s.frame, _ = goja.AssertFunction(frame)
	s.installLocales()
	s.guard = guard.Install(rt, w.Config.Script.Memory/pieceShare, s.watchdog)
	rt.SetMaxCallStackSize(maxCallDepth)
	rt.SetTimeSource(w.Env.Now)
	rt.SetRandSource(w.Env.Rand().Float64)
	rt.SetPromiseRejectionTracker(s.trackRejection)
	rt.SetAsyncContextTracker((*originTracker)(s))
	return s
}

// Bundle is the code that it runs.
func (s *Script) Bundle() *bundle.Bundle { return s.bundle }

// Handle controls something that a script registered.
type Handle interface {
	Remove() bool
	Enabled() bool
	SetEnabled(bool)
}

// Own ties a registration to this version, which removes it when it ends.
func (s *Script) Own(h Handle) Handle {
	s.handlers.all[h] = registration{}
	return owned{h, s}
}

type owned struct {
	Handle
	owner *Script
}

func (o owned) Remove() bool {
	delete(o.owner.handlers.all, o.Handle)
	return o.Handle.Remove()
}

// End removes the version's handlers and timers. Its promises never settle.
func (s *Script) End() {
	if s.ended {
		return
	}
	s.ended = true
	s.io.cancel()
	s.clearTimers()
	for h := range s.handlers.all {
		h.Remove()
	}
	s.World.RPC.ClearHandlers()
	s.World.Packets.ClearHandlers()
	s.endProfile()
	s.reporter.flush()
	s.watchdog.stop()
}
