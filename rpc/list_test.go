package rpc

import (
	"strconv"
	"testing"
)

// The time for each handler should be the same at every size.
func BenchmarkAddAndRemoveHandlers(b *testing.B) {
	for _, size := range []int{500, 50_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			router, handlers := NewRouter(), make([]*Handler, size)
			for b.Loop() {
				for i := range handlers {
					handlers[i], _ = router.Chain(200, func(Packet) bool { return true }, Options{Priority: i % 7})
				}
				for _, h := range handlers {
					h.Remove()
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/handler")
		})
	}
}
