package visibility

import (
	"iter"
	"math"

	"knight/internal/samp/geom"
)

// The cells cover the map twice over, and wrap around beyond it.
const (
	cellSize = 200
	side     = 64
)

// Grid finds the items near a point. Its zero value is empty.
type Grid[T any] struct{ cells [][]Entry[T] }

// Entry is an item in its cell. It lies there by value, so that a search reads
// memory in order and follows no pointer.
type Entry[T any] struct {
	Pos  geom.Vec3
	Item T
	spot *Spot
}

// Spot is an item's place in a grid.
type Spot struct {
	pos geom.Vec3
	// cell is counted from 1, so that the zero spot is in none.
	cell, index int32
}

// Pos is where the item was last placed.
func (s *Spot) Pos() geom.Vec3 { return s.pos }

// column clamps first: a script's finite float may be too large for an int.
func column(v float64) int { return int(math.Floor(max(-1e9, min(v, 1e9)) / cellSize)) }

func cellAt(x, y int) int32 { return int32((y&(side-1))*side + x&(side-1)) }

// Place adds a spot to the grid, or moves it and replaces its item.
func (g *Grid[T]) Place(s *Spot, item T, pos geom.Vec3) {
	s.pos = pos
	cell, entry := cellAt(column(float64(pos.X)), column(float64(pos.Y))), Entry[T]{pos, item, s}
	if s.cell == cell+1 {
		g.cells[cell][s.index] = entry
		return
	}
	g.Remove(s)
	if g.cells == nil {
		g.cells = make([][]Entry[T], side*side)
	}
	s.cell, s.index = cell+1, int32(len(g.cells[cell]))
	g.cells[cell] = append(g.cells[cell], entry)
}

// Remove takes a spot out of the grid, if it is in it.
func (g *Grid[T]) Remove(s *Spot) {
	if s.cell == 0 {
		return
	}
	entries := g.cells[s.cell-1]
	last := len(entries) - 1
	entries[s.index] = entries[last]
	entries[s.index].spot.index = s.index
	clear(entries[last:])
	g.cells[s.cell-1], s.cell = entries[:last], 0
}

// Near yields the entries whose x and y lie within radius of pos. The grid must
// not change meanwhile.
func (g *Grid[T]) Near(pos geom.Vec3, radius float32) iter.Seq[*Entry[T]] {
	return func(yield func(*Entry[T]) bool) {
		if g.cells == nil || radius < 0 {
			return
		}
		r := float64(radius)
		west, south := column(float64(pos.X)-r), column(float64(pos.Y)-r)
		east, north := min(column(float64(pos.X)+r), west+side-1), min(column(float64(pos.Y)+r), south+side-1)
		for y := south; y <= north; y++ {
			for x := west; x <= east; x++ {
				entries := g.cells[cellAt(x, y)]
				for i := range entries {
					if e := &entries[i]; e.Pos.DistSq2D(pos) <= radius*radius && !yield(e) {
						return
					}
				}
			}
		}
	}
}
