package metrics

import (
	"runtime"
	"runtime/metrics"
	"time"

	"knight/internal/machine/usage"
)

// Process is the server's use of CPU, memory and the Go runtime.
type Process struct {
	CPU time.Duration
	// Resident is 0 on a system that does not report it.
	Resident, Heap uint64
	collections    uint64
}

// ReadProcess is safe on any goroutine, and does not stop the world.
func ReadProcess() Process {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
	metrics.Read(samples)
	self := usage.Self()
	return Process{CPU: self.CPU, Resident: uint64(self.Resident), Heap: samples[0].Value.Uint64(), collections: samples[1].Value.Uint64()}
}

// process uses the names that dashboards know from other Go programs.
func (t *text) process(started time.Time) {
	p := ReadProcess()
	t.gauge("process_start_time_seconds", "When the server started, since the Unix epoch.", float64(started.Unix()))
	t.counter("process_cpu_seconds_total", "CPU time of the process, in user and system mode.", p.CPU.Seconds())
	if p.Resident > 0 {
		t.gauge("process_resident_memory_bytes", "Resident memory of the process.", float64(p.Resident))
	}
	t.gauge("go_goroutines", "Goroutines that exist.", float64(runtime.NumGoroutine()))
	t.gauge("go_memstats_heap_alloc_bytes", "Heap objects that are live or not yet collected.", float64(p.Heap))
	t.counter("go_gc_cycles_total_gc_cycles_total", "Garbage collections that have finished.", float64(p.collections))
}
