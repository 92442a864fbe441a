package event

import (
	"slices"
	"strconv"
	"testing"
)

func TestRemovedListenersAreClearedOut(t *testing.T) {
	var l List[int]
	l.Listen(-1)
	last := l.Listen(0)
	for i := 1; i <= 1000; i++ {
		last.Remove()
		last = l.Listen(i)
	}
	if got := slices.Collect(l.All()); !slices.Equal(got, []int{-1, 1000}) || len(l.list.handles) > 4 {
		t.Errorf("got %v in %d places", got, len(l.list.handles))
	}
}

// The time for each listener should be the same at every size.
func BenchmarkAddAndRemoveListeners(b *testing.B) {
	for _, size := range []int{500, 50_000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			var l List[func()]
			handles := make([]*Handle, size)
			for b.Loop() {
				for i := range handles {
					handles[i] = l.Listen(func() {})
				}
				for _, h := range handles {
					h.Remove()
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/listener")
		})
	}
}
