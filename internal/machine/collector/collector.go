// Package collector sets the pace of Go's garbage collector, which is one for
// the whole process.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	usualPercent   = 100
	relaxedPercent = 400
	// idleAfter is the time without a collection after which the extra room is taken back.
	idleAfter = 5 * interval
)

var state struct {
	sync.Mutex
	room      int // what the heap may grow by; 0 is Go's own choice
	collected time.Time
	allocated int // in all, at that time
	idle      *time.Timer
}

// setting is held by whoever changes Go's percentage.
var setting sync.Mutex

// Pace gives a small heap more room while it fills fast. Go would collect it
// many times a second, and each time delay some players. GOGC turns this off.
// Pace first frees what starting up has left, which an idle process would keep.
func Pace() {
	debug.FreeOSMemory()
	if os.Getenv("GOGC") != "" {
		return
	}
	state.Lock()
	defer state.Unlock()
	_, state.allocated = heap()
	state.collected, state.idle = time.Now(), time.AfterFunc(idleAfter, takeRoomBack)
	awaitCollection()
}

// Defer makes collections rare during a task. The function that it returns ends
// that, and collects once.
func Defer() (collect func()) {
	setting.Lock()
	before := debug.SetGCPercent(relaxedPercent)
	debug.SetGCPercent(max(before, relaxedPercent))
	return func() {
		debug.SetGCPercent(before)
		setting.Unlock()
		runtime.GC()
	}
}

func awaitCollection() {
	runtime.AddCleanup(new(*int), func(struct{}) { afterCollection() }, struct{}{})
}

func afterCollection() {
	state.Lock()
	defer state.Unlock()
	defer awaitCollection()
	now := time.Now()
	live, allocated := heap()
	state.room = nextRoom(state.room, live, allocated-state.allocated, now.Sub(state.collected))
	state.collected, state.allocated = now, allocated
	if state.room > 0 {
		state.idle.Reset(idleAfter)
	}
	// A deferred task ends with a collection, which comes back here.
	if setting.TryLock() {
		debug.SetGCPercent(percentFor(state.room, live))
		setting.Unlock()
	}
}

// heap returns what the last collection kept, and all that was ever allocated.
func heap() (live, allocated int) {
	samples := [...]metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples[:])
	return int(samples[0].Value.Uint64()), int(samples[1].Value.Uint64())
}

func takeRoomBack() {
	state.Lock()
	hadRoom := state.room > 0
	state.room = 0
	state.Unlock()
	if hadRoom {
		debug.FreeOSMemory()
	}
}
