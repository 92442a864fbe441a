// Package pickup is the items that float in the world for players to touch.
// Each client knows them by numbers of its own, so that those shown to one
// player and those shown to all can share its room.
package pickup

import (
	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/pool"
	"knight/internal/world/takeover"
	"knight/internal/world/visibility"
)

// Max is how many there can be, and how many a client has room for.
const Max = 4096

// Look is what a client is told of a pickup. It hides and brings back the
// pickup by itself, according to Type.
type Look struct {
	Model, Type int32
	Pos         geom.Vec3
}

// Pickups holds all pickups.
type Pickups struct {
	// Taken is not raised for what [Pickups.Show] has shown.
	Taken event.List[func(p *player.Player, pickup *Pickup)]

	avatars *avatar.Avatars
	layer   *visibility.Layer[*Pickup]
	pool    pool.Pool[Pickup]
	clients player.Table[*client]
}

// Pickup is one that is streamed to everyone near it.
type Pickup struct {
	takeover.Tag
	ID int
	// Static ones are not for scripts to destroy.
	Static bool

	all  *Pickups
	node visibility.Node[*Pickup]
	look Look
}

// New adds their layer to the streamer.
func New(players *player.Roster, streamer *visibility.Updater, avatars *avatar.Avatars) *Pickups {
	ps := &Pickups{avatars: avatars, pool: pool.New[Pickup]("pickups", 0, Max-1), clients: player.NewTable[*client](players)}
	ps.layer = visibility.NewLayer(streamer, visibility.Rules[*Pickup]{Turn: visibility.Pickups, Limit: Max, AnyWorld: true, In: ps.streamIn, Out: ps.streamOut})
	player.Handle(players, ps.pickedUp)
	return ps
}

// Get returns the pickup with an id, or nil.
func (ps *Pickups) Get(id int) *Pickup { return ps.pool.Get(id) }

// Create adds a pickup to a virtual world.
func (ps *Pickups) Create(look Look, world int32, static bool) (*Pickup, error) {
	pickup := &Pickup{all: ps, look: look, Static: static}
	var err error
	pickup.ID, err = ps.pool.Add(pickup)
	if err != nil {
		return nil, err
	}
	pickup.node.World = world
	ps.layer.Add(&pickup.node, pickup.ID, pickup, look.Pos)
	return pickup, nil
}

func (ps *Pickups) streamIn(viewer *player.Player, pickup *Pickup) {
	shown, err := ps.Show(viewer, pickup.look, func() {
		for fn := range ps.Taken.All() {
			fn(viewer, pickup)
		}
	})
	if err != nil {
		pickup.node.Hide(viewer) // to try again at the viewer's next update
		return
	}
	ps.client(viewer).streamed[pickup] = shown
}

func (ps *Pickups) streamOut(viewer *player.Player, pickup *Pickup) {
	streamed := ps.client(viewer).streamed
	if shown := streamed[pickup]; shown != nil {
		delete(streamed, pickup)
		shown.Hide()
	}
}

// Destroy implements [takeover.Entity].
func (p *Pickup) Destroy() {
	p.Forget()
	p.all.pool.Remove(p.ID)
	p.node.Remove()
}

// Renew implements [takeover.Entity]. A pickup never changes.
func (*Pickup) Renew() {}

// Settle implements [takeover.Entity].
func (*Pickup) Settle() {}
