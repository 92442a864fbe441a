package visibility

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"knight/internal/samp/geom"
)

func TestGridFindsWhatBruteForceFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	// On the borders of cells, around the map, beyond the wrap, and absurd.
	point := func() geom.Vec3 {
		if random.IntN(4) == 0 {
			return geom.Vec3{X: float32(random.IntN(7)-3) * cellSize, Y: float32(random.IntN(3)-1) * cellSize * side}
		}
		scale := []float32{500, 3000, 30_000, 1e15}[random.IntN(4)]
		return geom.Vec3{X: (2*random.Float32() - 1) * scale, Y: (2*random.Float32() - 1) * scale, Z: scale}
	}
	var grid Grid[int]
	spots, placed := make([]Spot, 300), make([]bool, 300)
	found := 0
	for step := range 4000 {
		i := random.IntN(len(spots))
		placed[i] = random.IntN(5) > 0
		if placed[i] {
			grid.Place(&spots[i], i, point())
		} else {
			grid.Remove(&spots[i])
		}
		from, radius := point(), []float32{-1, 0, 50, 200, 1000, 7000, math.MaxFloat32}[random.IntN(7)]
		var got, want []int
		for s := range grid.Near(from, radius) {
			got = append(got, s.Item)
		}
		for i := range spots {
			if placed[i] && radius >= 0 && spots[i].Pos().DistSq2D(from) <= radius*radius {
				want = append(want, i)
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Fatalf("step %d, within %v of %v:\n got %v\nwant %v", step, radius, from, got, want)
		}
		found += len(got)
	}
	if found == 0 {
		t.Error("no search found anything")
	}
}
