// Package gangzone is the coloured rectangles on the radar and map. A zone is
// shown to each player separately, and each client numbers those it has.
package gangzone

import (
	"math"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
	"knight/internal/world/pool"
	"knight/internal/world/takeover"
)

// Max is how many there can be, and how many a client has room for.
const Max = 1024

// Zones holds all gang zones.
type Zones struct {
	players *player.Roster
	pool    pool.Pool[Zone]
	clients player.Table[*client]
}

// Zone is one rectangle.
type Zone struct {
	takeover.Tag
	ID int

	all      *Zones
	min, max geom.Vec2
}

// client is what one player's game holds.
type client struct {
	slots pool.Pool[view]
	views map[*Zone]*view
}

// view is a zone for one player. want is what the script has set, and told
// what the client has. They differ only during a load.
type view struct {
	slot       int
	want, told look
}

type look struct {
	shown, flashing bool
	colour, flash   protocol.Colour
}

// New returns a map with no zones.
func New(players *player.Roster) *Zones {
	return &Zones{players: players, pool: pool.New[Zone]("gang zones", 0, Max-1), clients: player.NewTable[*client](players)}
}

// Get returns the zone with an id, or nil.
func (zs *Zones) Get(id int) *Zone { return zs.pool.Get(id) }

// Create adds a zone that nobody sees yet, between any two opposite corners.
func (zs *Zones) Create(a, b geom.Vec2) (*Zone, error) {
	southWest, northEast := geom.Vec2{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, geom.Vec2{X: max(a.X, b.X), Y: max(a.Y, b.Y)}
	z := &Zone{all: zs, min: whole(southWest), max: whole(northEast)}
	var err error
	z.ID, err = zs.pool.Add(z)
	return z, err
}

// whole drops the fractions, as open.mp does.
func whole(v geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: float32(math.Trunc(float64(v.X))), Y: float32(math.Trunc(float64(v.Y)))}
}

func (zs *Zones) client(p *player.Player) *client {
	c := zs.clients.Of(p)
	if *c == nil {
		*c = &client{pool.New[view]("gang zones", 0, Max-1), map[*Zone]*view{}}
	}
	return *c
}

// Show shades it on the player's map, without flashing.
func (z *Zone) Show(p *player.Player, colour protocol.Colour) {
	c := z.all.client(p)
	v := c.views[z]
	if v == nil {
		v = &view{}
		v.slot, _ = c.slots.Add(v) // there is a slot for every zone
		c.views[z] = v
	}
	v.want = look{shown: true, colour: colour}
	z.tell(p, v, z.showMessage(v))
}

func (z *Zone) showMessage(v *view) protocol.Message {
	return &protocol.ShowGangZone{Zone: uint16(v.slot), Min: z.min, Max: z.max, Colour: v.want.colour}
}

func flashMessage(v *view) protocol.Message {
	if v.want.flashing {
		return &protocol.GangZoneFlash{Zone: uint16(v.slot), Colour: v.want.flash}
	}
	return &protocol.GangZoneStopFlash{Zone: uint16(v.slot)}
}

// Hide takes it off the player's map.
func (z *Zone) Hide(p *player.Player) {
	c := z.all.client(p)
	v := c.views[z]
	if v == nil {
		return
	}
	v.want = look{}
	if z.Held() {
		return
	}
	if v.told.shown {
		p.Send(&protocol.HideGangZone{Zone: uint16(v.slot)})
	}
	c.remove(z)
}

func (c *client) remove(z *Zone) {
	c.slots.Remove(c.views[z].slot)
	delete(c.views, z)
}

// Flash makes it alternate with a second colour, if the player sees it.
func (z *Zone) Flash(p *player.Player, colour protocol.Colour) { z.setFlash(p, true, colour) }

// StopFlash ends that.
func (z *Zone) StopFlash(p *player.Player) { z.setFlash(p, false, 0) }

func (z *Zone) setFlash(p *player.Player, on bool, colour protocol.Colour) {
	if v := z.all.client(p).views[z]; v != nil && v.want.shown {
		v.want.flashing, v.want.flash = on, colour
		z.tell(p, v, flashMessage(v))
	}
}

func (z *Zone) tell(p *player.Player, v *view, m protocol.Message) {
	if !z.Held() {
		v.told = v.want
		p.Send(m)
	}
}

func (z *Zone) eachView(fn func(*player.Player, *view)) {
	for p := range z.all.players.All() {
		if v := z.all.client(p).views[z]; v != nil {
			fn(p, v)
		}
	}
}

// Destroy implements [takeover.Entity].
func (z *Zone) Destroy() {
	z.Forget()
	z.eachView(func(p *player.Player, _ *view) { z.Hide(p) })
	z.all.pool.Remove(z.ID)
}

// Renew implements [takeover.Entity]. Those who see the zone keep it.
func (z *Zone) Renew() { z.eachView(func(_ *player.Player, v *view) { v.want = v.told }) }

// Revert implements [takeover.Reverter].
func (z *Zone) Revert() {
	z.eachView(func(p *player.Player, v *view) {
		v.want = v.told
		if !v.told.shown {
			z.all.client(p).remove(z)
		}
	})
}

// Settle implements [takeover.Entity].
func (z *Zone) Settle() {
	z.eachView(func(p *player.Player, v *view) {
		if !v.want.shown {
			z.Hide(p)
			return
		}
		if !v.told.shown || v.told.colour != v.want.colour {
			p.Send(z.showMessage(v))
			v.told = look{shown: true, colour: v.want.colour}
		}
		if v.told != v.want {
			z.tell(p, v, flashMessage(v))
		}
	})
}
