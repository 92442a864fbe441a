package streamer

import (
	"math"
	"slices"

	"knight/internal/samp/geom"
	"knight/internal/world/player"
	"knight/internal/world/takeover"
	"knight/internal/world/visibility"
)

// Any is the virtual world or interior of an item that is in all of them.
const Any = -1

// Audience says who is shown an item, or can be inside an area.
type Audience struct {
	World, Interior int32
	// Distance is how near they must be. If it is negative, any will do.
	Distance float32
	// Priority decides before distance does, the highest first.
	Priority int32
	// Player, if set, is the only one, and the item goes when that player leaves.
	Player *player.Player
	// Area, if set, is where they must be.
	Area *Item
}

// Item is one dynamic entity of any type.
type Item struct {
	// What showing and hiding read comes first, to lie close in memory.
	instances []instance
	// An area has a shape, and every other item a kind.
	kind  kind
	layer *layer
	ID    int
	gone  bool

	shape    Shape
	spot     visibility.Spot
	audience Audience
	// moving, if set, gives the position of an item that moves by itself.
	moving mover
	takeover.Tag
}

// kind is what differs between the types of item.
type kind interface {
	// show fills in an instance and puts the item on its client, unless that is full.
	show(*instance) bool
	hide(instance)
}

// renewable is a kind with setters, which has work to do in a reload.
type renewable interface {
	Renew()
	Settle()
}

type mover interface {
	position() geom.Vec3
	visibleTo(*player.Player) bool
}

// instance is an item on one client, under an object id or another subject's handle.
type instance struct {
	viewer *player.Player
	id     uint16
	handle any
}

func (s *Streamer) add(t Type, it *Item, k kind, pos geom.Vec3, audience Audience) (*Item, error) {
	l := &s.layers[t]
	id, err := l.items.Add(it)
	if err != nil {
		return nil, err
	}
	if audience.Distance < 0 {
		audience.Distance = float32(math.Inf(1))
	}
	it.ID, it.layer, it.kind, it.audience = id, l, k, audience
	if owner := audience.Player; owner != nil {
		v := s.viewers.Of(owner)
		v.owned = append(v.owned, it)
	}
	l.index.add(it, pos)
	l.version++
	s.wake()
	return it, nil
}

func (it *Item) moveTo(pos geom.Vec3) {
	it.layer.index.move(it, pos)
	it.layer.version++
}

func (it *Item) setMover(r mover) {
	s := it.layer.streamer
	switch {
	case it.moving == nil && r != nil:
		s.movers = append(s.movers, it)
	case it.moving != nil && r == nil:
		s.movers = without(s.movers, it)
	}
	it.moving = r
	it.layer.index.move(it, it.spot.Pos()) // for its listing
}

// admits leaves the distance to the caller.
func (it *Item) admits(p *player.Player, from *Viewpoint) bool {
	a := &it.audience
	return from.within(a.World, a.Interior) &&
		(a.Player == nil || a.Player == p) &&
		(a.Area == nil || a.Area.holds(p, from)) &&
		(it.moving == nil || it.moving.visibleTo(p))
}

func (it *Item) instanceOf(p *player.Player) int {
	return slices.IndexFunc(it.instances, func(l instance) bool { return l.viewer == p })
}

// removeInstance forgets that p has the item. The caller tells the client, and updates the list of shown items.
func (it *Item) removeInstance(p *player.Player) instance {
	i := it.instanceOf(p)
	ended := it.instances[i]
	it.instances = slices.Delete(it.instances, i, i+1)
	return ended
}

// hideFrom takes it from p between scans. The next scan may bring it back.
func (it *Item) hideFrom(p *player.Player) {
	sight := it.layer.sightOf(p)
	sight.shown, sight.version = without(sight.shown, int32(it.ID)), 0
	it.kind.hide(it.removeInstance(p))
}

// Destroy implements [takeover.Entity]. It raises no event.
func (it *Item) Destroy() {
	if it.gone {
		return
	}
	l, s := it.layer, it.layer.streamer
	it.gone = true
	it.Forget()
	it.setMover(nil)
	for len(it.instances) > 0 {
		it.hideFrom(it.instances[len(it.instances)-1].viewer)
	}
	if owner := it.audience.Player; owner != nil {
		v := s.viewers.Of(owner)
		v.owned, it.audience.Player = without(v.owned, it), nil
	}
	if o, ok := it.kind.(*Object); ok {
		o.Halt()
	}
	l.index.remove(it)
	l.items.Remove(it.ID)
	l.version++
	if l.typ == Areas { // items may have been bound to it
		for t := range Areas {
			s.layers[t].version++
		}
	}
}

// Renew implements [takeover.Entity].
func (it *Item) Renew() {
	if r, ok := it.kind.(renewable); ok {
		r.Renew()
	}
}

// Revert implements [takeover.Reverter].
func (it *Item) Revert() {
	if r, ok := it.kind.(takeover.Reverter); ok {
		r.Revert()
	}
}

// Settle implements [takeover.Entity].
func (it *Item) Settle() {
	if r, ok := it.kind.(renewable); ok {
		r.Settle()
	}
}

// without looks from the end, since items are mostly destroyed newest first.
func without[T comparable](list []T, it T) []T {
	for i, other := range slices.Backward(list) {
		if other == it {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}
