// Package streamer streams far more objects, pickups, labels, map icons and
// checkpoints than a client has room for, by showing each client those near
// it. It also tells when players enter and leave areas.
package streamer

import (
	"knight/internal/machine/event"
	"knight/internal/machine/timer"
	"knight/internal/world/avatar"
	"knight/internal/world/checkpoint"
	"knight/internal/world/label"
	"knight/internal/world/mapicon"
	"knight/internal/world/object"
	"knight/internal/world/order"
	"knight/internal/world/pickup"
	"knight/internal/world/player"
	"knight/internal/world/pool"
)

// Type is a kind of item, numbered as scripts know it. Each has its own ids.
type Type int

// The types.
const (
	Objects Type = iota
	Pickups
	Checkpoints
	RaceCheckpoints
	Icons
	Labels
	Areas
	// AllTypes stands for every type in an update.
	AllTypes Type = -1
)

const (
	maxItems = 1_000_000
	// Half of a client's room is left to the script's own pickups and labels.
	pickupRoom, labelRoom = pickup.Max / 2, label.Max / 2
)

// Subjects are the parts of the world through which items are shown.
type Subjects struct {
	Players     *player.Roster
	Avatars     *avatar.Avatars
	Objects     *object.Objects
	Pickups     *pickup.Pickups
	Labels      *label.Labels
	Icons       *mapicon.Icons
	Checkpoints *checkpoint.Checkpoints
}

// Crossings are the events of a type that players can be inside.
type Crossings struct {
	Entered, Left event.List[func(*player.Player, *Item)]
}

// Streamer holds all dynamic items.
type Streamer struct {
	ObjectMoved                      event.List[func(*Item)]
	PickupTaken                      event.List[func(*player.Player, *Item)]
	Area, Checkpoint, RaceCheckpoint Crossings

	world   Subjects
	timers  *timer.Queue
	layers  [Areas + 1]layer
	viewers player.Table[viewer]
	// movers are the items whose position changes by itself.
	movers []*Item
	ticker *timer.Timer
	phase  int
	// around is scratch for finding a player's areas.
	around []*Item
}

// New returns a streamer without items, which costs nothing until it has some.
func New(world Subjects, timers *timer.Queue) *Streamer {
	s := &Streamer{world: world, timers: timers, viewers: player.NewTable[viewer](world.Players)}
	add := func(t Type, plural string, room func(*player.Player) int) {
		s.layers[t] = layer{streamer: s, typ: t, room: room, items: pool.New[Item]("dynamic "+plural, 1, maxItems)}
	}
	fixed := func(n int) func(*player.Player) int { return func(*player.Player) int { return n } }
	add(Objects, "objects", world.Objects.Room)
	add(Pickups, "pickups", fixed(pickupRoom))
	add(Checkpoints, "checkpoints", fixed(1))
	add(RaceCheckpoints, "race checkpoints", fixed(1))
	add(Icons, "map icons", world.Icons.Room)
	add(Labels, "labels", fixed(labelRoom))
	add(Areas, "areas", nil)
	world.Avatars.Moved.Listen(s.moved)
	world.Players.Left.ListenAt(order.DropStreamedItems, s.leave)
	return s
}

// Get returns the item of a type with an id, or nil.
func (s *Streamer) Get(t Type, id int) *Item { return s.layers[t].items.Get(id) }

func raise(listeners *event.List[func(*player.Player, *Item)], p *player.Player, it *Item) {
	for fn := range listeners.All() {
		fn(p, it)
	}
}
