package streamer

import (
	"cmp"
	"slices"

	"knight/internal/samp/geom"
	"knight/internal/world/player"
)

// CreateArea adds an area. The audience's distance and area play no part.
func (s *Streamer) CreateArea(shape Shape, audience Audience) (*Item, error) {
	centre, radius := shape.circle()
	audience.Distance, audience.Area = radius, nil
	return s.add(Areas, &Item{shape: shape}, nil, onGround(centre), audience)
}

// Contains reports whether a point lies in an area, in whatever world.
func (it *Item) Contains(pos geom.Vec3) bool { return it.shape.contains(pos) }

func (it *Item) holds(p *player.Player, at *Viewpoint) bool {
	return !it.gone && it.admits(p, at) && it.Contains(at.Pos)
}

// InArea reports whether a player is in an area, or in any if that is nil: by
// the events so far, or with recheck by their world and position at this moment.
func (s *Streamer) InArea(p *player.Player, area *Item, recheck bool) bool {
	areas := s.viewers.Of(p).areas
	if recheck {
		areas = s.areasAround(p, nil)
	}
	return slices.ContainsFunc(areas, func(it *Item) bool { return !it.gone && (area == nil || it == area) })
}

func (s *Streamer) areasAround(p *player.Player, found []*Item) []*Item {
	at := s.Standpoint(p)
	for centre, listed := range s.layers[Areas].index.near(at.Pos) {
		if centre.DistSq2D(at.Pos) > listed.distance*listed.distance {
			continue
		}
		if it := s.layers[Areas].item(listed.id); it.holds(p, &at) {
			found = append(found, it)
		}
	}
	return found
}

// followAreas raises the areas that the player has left, then those entered. It reads
// the list again after each event, since handlers may destroy areas.
func (s *Streamer) followAreas(p *player.Player) {
	v := s.viewers.Of(p)
	if s.layers[Areas].items.Len() == 0 {
		v.areas = nil
		return
	}
	s.around = s.areasAround(p, s.around[:0])
	slices.SortFunc(s.around, func(a, b *Item) int {
		return cmp.Or(cmp.Compare(b.audience.Priority, a.audience.Priority), cmp.Compare(a.ID, b.ID))
	})
	behind := func(it *Item) bool { return !slices.Contains(s.around, it) }
	for i := slices.IndexFunc(v.areas, behind); i >= 0; i = slices.IndexFunc(v.areas, behind) {
		s.leaveArea(p, v.areas[i])
	}
	for _, it := range s.around {
		if !it.gone && !slices.Contains(v.areas, it) {
			v.areas = append(v.areas, it)
			raise(&s.Area.Entered, p, it)
		}
	}
}

func (s *Streamer) leaveArea(p *player.Player, it *Item) {
	v := s.viewers.Of(p)
	v.areas = without(v.areas, it)
	if !it.gone {
		raise(&s.Area.Left, p, it)
	}
}

// DestroyArea has everyone inside an area leave it, and then destroys it.
func (s *Streamer) DestroyArea(it *Item) {
	for p := range s.world.Players.All() {
		if s.InArea(p, it, false) {
			s.leaveArea(p, it)
		}
	}
	it.Destroy()
}
