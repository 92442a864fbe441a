package camera

import (
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// earlyOrders are the last that a new spectator's camera got before their first
// sync. A client resets its camera as it begins to spectate, which undoes them.
type earlyOrders struct {
	open        bool
	place, look protocol.Message
}

// Place sends an order that puts the camera somewhere, so a spectator follows no target.
func (c *Cameras) Place(p *player.Player, order protocol.Message) {
	c.stopFollowing(p)
	c.table.Of(p).early.place = order
	p.Send(order)
}

// Look sends an order that aims the camera.
func (c *Cameras) Look(p *player.Player, order protocol.Message) {
	c.table.Of(p).early.look = order
	p.Send(order)
}

// Attach makes the camera ride on an object. That is not repeated, since the object may be gone by then.
func (c *Cameras) Attach(p *player.Player, object uint16) {
	c.Place(p, &protocol.AttachCameraToObject{Object: object})
	c.table.Of(p).early = earlyOrders{}
}

// Restore gives the player the camera back.
func (c *Cameras) Restore(p *player.Player) {
	early := &c.table.Of(p).early
	early.place, early.look = nil, nil
	p.Send(&protocol.SetCameraBehindPlayer{})
}

func (c *Cameras) repeatEarlyOrders(p *player.Player) {
	early := &c.table.Of(p).early
	if !early.open {
		return
	}
	for _, order := range []protocol.Message{early.place, early.look} {
		if order != nil {
			p.Send(order)
		}
	}
	*early = earlyOrders{}
}
