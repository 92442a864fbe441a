package streamer

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBestAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		list := make([]candidate, random.IntN(40))
		for i := range list {
			list[i] = candidate{int32(i), random.Int32N(2), float32(random.IntN(10))}
		}
		n := random.IntN(45)
		want := slices.SortedFunc(slices.Values(list), byRank)[:min(n, len(list))]
		if got := slices.SortedFunc(slices.Values(best(list, n)), byRank); !slices.Equal(got, want) {
			t.Fatalf("the best %d of %v are not %v", n, list, got)
		}
	}
}
