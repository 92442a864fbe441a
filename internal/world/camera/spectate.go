package camera

import (
	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/vehicle"
)

// followed is what a spectator follows: one of the two, or nothing.
type followed struct {
	player  *player.Player
	vehicle *vehicle.Vehicle
}

// SetSpectating takes away his body, or makes him spawn again.
func (c *Cameras) SetSpectating(p *player.Player, on bool) {
	v := c.avatars.Of(p)
	if v.Spectator == on {
		return
	}
	v.Spectator, c.table.Of(p).following = on, followed{}
	if !on {
		c.classes.ExpectReturn(p)
	}
	p.Send(&protocol.ToggleSpectating{On: on})
}

// FollowPlayer makes p a spectator of another player, and reports whether that
// one has a body to follow.
func (c *Cameras) FollowPlayer(p, target *player.Player, mode uint8) bool {
	t, f := c.avatars.Of(target), followed{player: target}
	if target == p || t.State == avatar.None || t.State == avatar.Spectating || !c.begin(p, f, t.World, t.Interior) {
		return false
	}
	t.Show(p)
	return c.order(p, f, &protocol.SpectatePlayer{Player: target.Wire(), Mode: mode})
}

// FollowVehicle is FollowPlayer for a vehicle.
func (c *Cameras) FollowVehicle(p *player.Player, target *vehicle.Vehicle, mode uint8) bool {
	f := followed{vehicle: target}
	if !target.Showable() || !c.begin(p, f, target.World, target.Properties().Interior) {
		return false
	}
	target.Streamed().Show(p)
	return c.order(p, f, &protocol.SpectateVehicle{Vehicle: target.Wire(), Mode: mode})
}

// follows is asked after each step that runs handlers, which may have ordered otherwise.
func (c *Cameras) follows(p *player.Player, f followed) bool {
	return c.avatars.Of(p).Spectator && c.table.Of(p).following == f
}

func (c *Cameras) begin(p *player.Player, f followed, world int32, interior uint8) bool {
	c.SetSpectating(p, true)
	c.table.Of(p).following = f
	c.avatars.SetWorld(p, world)
	p.Send(&protocol.SetInterior{Interior: interior})
	c.catchUp(p)
	c.avatars.SetState(p, avatar.Spectating)
	return c.follows(p, f)
}

func (c *Cameras) order(p *player.Player, f followed, m protocol.Message) bool {
	if !c.follows(p, f) {
		return false
	}
	p.Send(m)
	return true
}

// catchUp puts a spectator where his target is. His own word may be from
// before the order, and would stream the target out.
func (c *Cameras) catchUp(p *player.Player) {
	switch f := c.table.Of(p).following; {
	case f.player != nil:
		c.avatars.Of(p).Move(c.avatars.Of(f.player).Pos())
	case f.vehicle != nil:
		c.avatars.Of(p).Move(f.vehicle.Streamed().Pos())
	}
}

// release ends the spectating of all who follow something that has gone.
func (c *Cameras) release(f followed) {
	for p := range c.players.All() {
		if c.follows(p, f) {
			c.SetSpectating(p, false)
		}
	}
}

func (c *Cameras) spectatorSync(p *player.Player, m *protocol.SpectatorSync) player.Rejection {
	v := c.avatars.Of(p)
	if !avatar.ValidPosition(m.Pos) || !avatar.ValidStick(m.UpDown, m.LeftRight) {
		return player.OutOfRange
	}
	// Or he could vanish at will.
	if !v.Spectator {
		return player.NotAllowed
	}
	v.Move(m.Pos)
	c.catchUp(p)
	c.avatars.Report(p, avatar.Spectating, v.Pos(), avatar.ControlsOf(m.Keys, 0, m.UpDown, m.LeftRight))
	return player.Accepted
}
