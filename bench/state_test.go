package bench

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"knight/internal/dev/harness"
)

// BenchmarkStateCopy compares a whole reload with the time that the script took to build its state.
// A record is about 100 bytes of JSON.
func BenchmarkStateCopy(b *testing.B) {
	const script = `
		const s = globalThis.s = system.state("s", () => ({ houses: [] }));
		class House { constructor(fields) { this.id = fields.id; this.owner = fields.owner; this.price = fields.price; this.pos = fields.pos; this.items = fields.items } }
		globalThis.add = (count, instances) => {
			for (let i = 0; i < count; i++) {
				const id = s.houses.length;
				const house = { id, owner: "Player_" + id, price: id * 7, pos: { x: id / 4, y: id / 2, z: 10 }, items: [1, 2, id] };
				s.houses.push(instances ? new House(house) : house);
			}
		};
		system.stop(() => { s.stopped = true });`
	const perMegabyte = 10_000
	for _, megabytes := range []int{5, 50} {
		for _, kind := range []string{"plain", "instances"} {
			b.Run(fmt.Sprintf("%dMB/%s", megabytes, kind), func(b *testing.B) {
				h := harness.New(b, script, func(s *harness.Setup) { s.Config.Script.Memory = 4 << 30 })
				var building, reloading time.Duration
				for b.Loop() {
					h.Eval(`s.houses = []; 0`)
					debug.FreeOSMemory() // growing state needs new pages, as its copy does
					began := time.Now()
					for range megabytes {
						h.Eval(fmt.Sprintf("add(%d, %t); 0", perMegabyte, kind == "instances"))
					}
					building += time.Since(began)
					runtime.GC() // as a server does after it has compiled
					began = time.Now()
					h.Reload()
					reloading += time.Since(began)
					h.Expect(`[s.stopped, s.houses.length]`, fmt.Sprintf("[true,%d]", megabytes*perMegabyte))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(building.Seconds()*1000/float64(b.N), "build-ms")
				b.ReportMetric(reloading.Seconds()*1000/float64(b.N), "reload-ms")
				b.ReportMetric(reloading.Seconds()/building.Seconds(), "reload/build")
			})
		}
	}
}
