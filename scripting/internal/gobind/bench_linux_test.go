package gobind_test

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"knight/internal/dev/harness"
)

// BenchmarkCall reports the CPU time of one turn of a script's loop, and its
// ratio to a loop that calls a built-in function with the same arguments.
func BenchmarkCall(b *testing.B) {
	const turns = 100_000
	h := start(b, "",
		named("One", func(id int) bool { return id > 0 }),
		named("Five", func(_ int, radius, x, y, z float64) bool { return x*x+y*y+z*z < radius }),
		named("Reflected", func(_ uint16, radius, x, y, z float32) (bool, error) { return x*x+y*y+z*z < radius, nil }),
		named("Struct", func(p point) bool { return p.X > 0 }),
		named("Sum", func(numbers []float64) int { return len(numbers) }),
		named("Later", func(context.Context) {}))
	h.Join("Ann")
	cases := []struct {
		name, call string
		builtIn    int
		turns      int
	}{
		{"builtin1", "IsPlayerConnected(0)", 0, turns}, {"func1", "One(0)", 0, turns},
		{"builtin5", "IsPlayerInRangeOfPoint(0, 5, 1, 2, 3)", 2, turns}, {"func5", "Five(0, 5, 1, 2, 3)", 2, turns},
		{"reflected5", "Reflected(0, 5, 1, 2, 3)", 2, turns}, {"struct", "Struct(p)", 2, turns},
		{"items1000", "Sum(short)", 2, turns / 1000}, {"items10000", "Sum(long)", 2, turns / 10_000}, {"async", "Later()", 2, 5000},
	}
	h.Expect("globalThis.p = { x: 1, y: 2 }; globalThis.short = Array(1000).fill(1.5); globalThis.long = Array(10000).fill(1.5); 1", "1")
	runtime.LockOSThread()
	cpu := func() time.Duration {
		var now unix.Timespec
		harness.Must(b, unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now))
		return time.Duration(now.Nano())
	}
	nanoseconds, rounds := make([]float64, len(cases)), 0.0
	for b.Loop() {
		rounds++
		for i, c := range cases {
			began := cpu()
			h.Expect(fmt.Sprintf("(() => { for (let i = 0; i < %d; i++) %s; return 1 })()", c.turns, c.call), "1")
			nanoseconds[i] += float64(cpu()-began) / float64(c.turns)
		}
	}
	b.ReportMetric(0, "ns/op")
	for i, c := range cases {
		b.ReportMetric(nanoseconds[i]/rounds, c.name+"-ns")
		if c.turns == turns && c.builtIn != i {
			b.ReportMetric(nanoseconds[i]/nanoseconds[c.builtIn], c.name+"/builtin")
		}
	}
}
