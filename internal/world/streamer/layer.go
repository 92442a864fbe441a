package streamer

import (
	"cmp"
	"slices"
	"time"

	"knight/internal/world/player"
	"knight/internal/world/pool"
)

const (
	// A scan is followed by a rest that grows with what it found, which bounds
	// its cost among hundreds of items and keeps a lone checkpoint prompt.
	restPerItem = time.Millisecond
	longestRest = 500 * time.Millisecond
	// A player who has come this far since a scan does not wait for the rest to end.
	jump = 50
)

// layer is all items of one type.
type layer struct {
	streamer *Streamer
	typ      Type
	items    pool.Pool[Item]
	index    index
	// room is how many a client can hold.
	room func(*player.Player) int
	// version grows with each change that could alter what a scan finds.
	version uint64
	// These are scratch for a scan. wanted is by id, and all unset between scans.
	candidates []candidate
	wanted     []bool
}

type candidate struct {
	id, priority int32
	distSq       float32
}

func byRank(a, b candidate) int {
	switch {
	case a.priority != b.priority:
		return cmp.Compare(b.priority, a.priority)
	case a.distSq < b.distSq:
		return -1
	case a.distSq > b.distSq:
		return 1
	}
	return cmp.Compare(a.id, b.id)
}

// sight is what one player has of one layer.
type sight struct {
	// shown are ids, and waiting has the most urgent last.
	shown   []int32
	waiting []*Item
	// What the last scan went by.
	from     Viewpoint
	version  uint64
	room     int
	nextScan time.Time
}

func (l *layer) item(id int32) *Item { return l.items.Get(int(id)) }

func (l *layer) sightOf(p *player.Player) *sight { return &l.streamer.viewers.Of(p).sights[l.typ] }

func (l *layer) scanIsDue(p *player.Player, from Viewpoint, now time.Time) bool {
	s := l.sightOf(p)
	if from.World != s.from.World || from.Interior != s.from.Interior || from.Pos.DistSq(s.from.Pos) > jump*jump {
		return true
	}
	return !now.Before(s.nextScan) && (from.Pos != s.from.Pos || s.version != l.version || s.room != l.room(p))
}

// scan takes away what p should not have, and queues what p lacks.
func (l *layer) scan(p *player.Player, from Viewpoint, now time.Time) {
	s, room := l.sightOf(p), l.room(p)
	if l.typ == Icons {
		l.forgetReplacedIcons(p)
	}
	found := l.inReach(p, from)
	s.from, s.version, s.room = from, l.version, room
	s.nextScan = now.Add(min(time.Duration(len(found))*restPerItem, longestRest))

	if missing := l.items.Highest() + 1 - len(l.wanted); missing > 0 {
		l.wanted = append(l.wanted, make([]bool, missing)...)
	}
	chosen := best(found, room)
	for _, c := range chosen {
		l.wanted[c.id] = true
	}
	s.shown = slices.DeleteFunc(s.shown, func(id int32) bool {
		stale := !l.wanted[id]
		l.wanted[id] = false
		if stale {
			it := l.item(id)
			it.kind.hide(it.removeInstance(p))
		}
		return stale
	})
	lacking := slices.DeleteFunc(chosen, func(c candidate) bool { return !l.wanted[c.id] })
	slices.SortFunc(lacking, byRank)
	clear(s.waiting)
	s.waiting = s.waiting[:0]
	for _, c := range slices.Backward(lacking) {
		l.wanted[c.id] = false
		s.waiting = append(s.waiting, l.item(c.id))
	}
}

// inReach lists the items that p could be shown, until its next call.
func (l *layer) inReach(p *player.Player, from Viewpoint) []candidate {
	found := l.candidates[:0]
	for pos, it := range l.index.near(from.Pos) {
		distSq := pos.DistSq(from.Pos)
		if distSq <= it.distance*it.distance && from.within(it.world, it.interior) && (!it.restricted || l.item(it.id).admits(p, &from)) {
			found = append(found, candidate{it.id, it.priority, distSq})
		}
	}
	l.candidates = found
	return found
}

// best moves the n that rank first to the front, in no order, and returns them.
// In a crowded map, sorting them all would cost more than the rest of a scan.
func best(list []candidate, n int) []candidate {
	for low, high := 0, len(list); low < n && n < high; {
		last, middle := high-1, (low+high)/2
		list[middle], list[last] = list[last], list[middle]
		split := low
		for i := low; i < last; i++ {
			if byRank(list[i], list[last]) < 0 {
				list[i], list[split] = list[split], list[i]
				split++
			}
		}
		list[split], list[last] = list[last], list[split]
		if split < n {
			low = split + 1
		} else {
			high = split
		}
	}
	return list[:min(n, len(list))]
}

// deliver shows p up to n of the items that wait.
func (l *layer) deliver(p *player.Player, n int) {
	s := l.sightOf(p)
	for ; n > 0 && len(s.waiting) > 0; n-- {
		last := len(s.waiting) - 1
		it := s.waiting[last]
		s.waiting = slices.Delete(s.waiting, last, last+1)
		if it.gone {
			continue
		}
		it.instances = append(it.instances, instance{viewer: p})
		if !it.kind.show(&it.instances[len(it.instances)-1]) {
			it.removeInstance(p)
			s.version = 0 // the script has taken the room, so look again later
			return
		}
		s.shown = append(s.shown, int32(it.ID))
	}
}
