package vm

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/dop251/goja"
)

// patience is how many ticks make up script.timeout.
const patience = 8

// watchdog interrupts a call that runs too long. It is the one thing here that
// reads real time. A call only bumps a counter, since a timer for each would
// cost more than many handlers do.
type watchdog struct {
	runtime *goja.Runtime
	tick    time.Duration
	// calls is odd while one runs. Whoever makes it even decides that call's
	// fate, so a late interrupt cannot hit the next one.
	calls   atomic.Uint64
	armed   uint64
	limit   atomic.Int64
	barking sync.Mutex
	done    chan struct{}
}

// overrun is the value of the interrupt: the limit that was passed.
type overrun time.Duration

func newWatchdog(rt *goja.Runtime, limit time.Duration) *watchdog {
	w := &watchdog{runtime: rt, tick: max(limit/patience, 5*time.Millisecond), done: make(chan struct{})}
	w.setLimit(limit)
	go w.watch()
	return w
}

func (w *watchdog) setLimit(limit time.Duration) { w.limit.Store(int64(limit)) }

func (w *watchdog) arm() { w.armed = w.calls.Add(1) }

func (w *watchdog) disarm() {
	if !w.calls.CompareAndSwap(w.armed, w.armed+1) {
		w.barking.Lock()
		w.runtime.ClearInterrupt()
		w.barking.Unlock()
	}
}

func (w *watchdog) stop() { close(w.done) }

// watch counts ticks, not the clock, so that a frozen process blames no script.
func (w *watchdog) watch() {
	ticker := time.NewTicker(w.tick)
	defer ticker.Stop()
	var seen uint64
	var running time.Duration
	for {
		select {
		case <-w.done:
			return
		case <-ticker.C:
		}
		if call := w.calls.Load(); call != seen || call%2 == 0 {
			seen, running = call, 0
			continue
		}
		running += w.tick
		if limit := time.Duration(w.limit.Load()); running >= limit {
			w.barking.Lock()
			if w.calls.CompareAndSwap(seen, seen+1) {
				w.runtime.Interrupt(overrun(limit))
			}
			w.barking.Unlock()
		}
	}
}
