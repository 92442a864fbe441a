package streamer

import (
	"iter"

	"knight/internal/samp/geom"
	"knight/internal/world/visibility"
)

// Each grid holds the items whose distance is at most its bound, so that a few
// far-reaching ones do not widen the search among all the others.
var bounds = [...]float32{100, 300, 600, 1500}

// index finds the items that may reach a point.
type index struct {
	grids [len(bounds) + 1]visibility.Grid[listing]
	// wide are those beyond the last bound. The last grid only holds their positions.
	wide []*Item
}

// listing is what a scan needs of an item. With it in the grid, a scan visits
// only the items that come and go, which lie all over the heap.
type listing struct {
	id, priority    int32
	world, interior int32
	distance        float32
	// restricted is set if more than world and interior decides who sees it.
	restricted bool
}

func (it *Item) listing() listing {
	a := &it.audience
	return listing{int32(it.ID), a.Priority, a.World, a.Interior, a.Distance, a.Player != nil || a.Area != nil || it.moving != nil}
}

func tierOf(it *Item) int {
	for tier, bound := range bounds {
		if it.audience.Distance <= bound {
			return tier
		}
	}
	return len(bounds)
}

func (x *index) add(it *Item, pos geom.Vec3) {
	if tierOf(it) == len(bounds) {
		x.wide = append(x.wide, it)
	}
	x.move(it, pos)
}

func (x *index) move(it *Item, pos geom.Vec3) {
	x.grids[tierOf(it)].Place(&it.spot, it.listing(), pos)
}

func (x *index) remove(it *Item) {
	if tierOf(it) == len(bounds) {
		x.wide = without(x.wide, it)
	}
	x.grids[tierOf(it)].Remove(&it.spot)
}

// near yields every item within its own distance of pos, and some beyond.
func (x *index) near(pos geom.Vec3) iter.Seq2[geom.Vec3, listing] {
	return func(yield func(geom.Vec3, listing) bool) {
		for tier, bound := range bounds {
			for entry := range x.grids[tier].Near(pos, bound) {
				if !yield(entry.Pos, entry.Item) {
					return
				}
			}
		}
		for _, it := range x.wide {
			if !yield(it.spot.Pos(), it.listing()) {
				return
			}
		}
	}
}
