package protocol

import "knight/internal/samp/geom"

// SetPlayerPos moves the receiver, and out of any vehicle.
//
//knight:message rpc 12 server
type SetPlayerPos struct {
	Pos geom.Vec3
}

func (m *SetPlayerPos) code(c *coder) { c.vec3(&m.Pos) }

// SetPlayerPosFindZ moves the receiver to the ground below a point.
//
//knight:message rpc 13 server
type SetPlayerPosFindZ struct {
	Pos geom.Vec3
}

func (m *SetPlayerPosFindZ) code(c *coder) { c.vec3(&m.Pos) }

// SetPlayerFacingAngle turns the receiver.
//
//knight:message rpc 19 server
type SetPlayerFacingAngle struct {
	Angle float32
}

func (m *SetPlayerFacingAngle) code(c *coder) { c.f32(&m.Angle) }

// SetPlayerVelocity pushes the receiver, if they are on foot.
//
//knight:message rpc 90 server
type SetPlayerVelocity struct {
	Velocity geom.Vec3
}

func (m *SetPlayerVelocity) code(c *coder) { c.vec3(&m.Velocity) }

// TogglePlayerControllable frees or freezes the receiver.
//
//knight:message rpc 15 server
type TogglePlayerControllable struct {
	On bool
}

func (m *TogglePlayerControllable) code(c *coder) { c.b8(&m.On) }

// SetInterior asks the client to show an interior.
//
//knight:message rpc 156 server
type SetInterior struct {
	Interior uint8
}

func (m *SetInterior) code(c *coder) { c.u8(&m.Interior) }

// InteriorChanged reports the interior that the client now shows.
//
//knight:message rpc 118 client reliable
type InteriorChanged struct {
	Interior uint8
}

func (m *InteriorChanged) code(c *coder) { c.u8(&m.Interior) }

// SetVirtualWorld tells a 0.3.DL client which world's models it needs.
//
//knight:message rpc 48 server
type SetVirtualWorld struct {
	World int32
}

func (m *SetVirtualWorld) code(c *coder) { c.i32(&m.World) }

// Anim is an animation and how to play it.
type Anim struct {
	Library string
	Name    string
	Delta   float32
	Loop    bool
	LockX   bool
	LockY   bool
	Freeze  bool
	TimeMs  uint32
}

func (m *Anim) code(c *coder) {
	c.str8(&m.Library, MaxShortText)
	c.str8(&m.Name, MaxShortText)
	c.f32(&m.Delta)
	c.bit(&m.Loop)
	c.bit(&m.LockX)
	c.bit(&m.LockY)
	c.bit(&m.Freeze)
	c.u32(&m.TimeMs)
}

// ApplyAnimation animates a player.
//
//knight:message rpc 86 server
type ApplyAnimation struct {
	Player uint16
	Anim
}

func (m *ApplyAnimation) code(c *coder) {
	c.u16(&m.Player)
	m.Anim.code(c)
}

// ClearAnimations stops a player's animation, and throws them out of a vehicle.
//
//knight:message rpc 87 server
type ClearAnimations struct {
	Player uint16
}

func (m *ClearAnimations) code(c *coder) { c.u16(&m.Player) }

// SetSpecialAction gives the receiver a jetpack, a drink, a dance or the like.
//
//knight:message rpc 88 server
type SetSpecialAction struct {
	Action uint8
}

func (m *SetSpecialAction) code(c *coder) { c.u8(&m.Action) }
