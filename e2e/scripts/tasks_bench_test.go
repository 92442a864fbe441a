package scripts

import (
	"fmt"
	"testing"

	"knight/internal/dev/harness"
)

// BenchmarkTasks compares a task's run with a timer, and times a load that takes all runs over.
func BenchmarkTasks(b *testing.B) {
	for _, n := range []int{1000, 10_000, 100_000} {
		each := func(call string) string { return fmt.Sprintf("for (let i = 0; i < %d; i++) %s;", n, call) }
		run := func(name, more string, step func(*harness.Harness)) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				h := harness.New(b, `globalThis.job = system.task("job", () => {});`+more)
				for b.Loop() {
					step(h)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/run")
			})
		}
		run("timer", "", func(h *harness.Harness) { h.Eval(each("setTimeout(() => {}, 1, { i })")); h.Settle() })
		run("task", "", func(h *harness.Harness) { h.Eval(each("job.after(1, { i })")); h.Settle() })
		run("reload", each("job.after(1e9, { i })"), (*harness.Harness).Reload)
	}
}
