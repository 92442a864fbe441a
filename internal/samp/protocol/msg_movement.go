package protocol

import "knight/internal/samp/geom"

// SetPlayerPos moves the receiver, out of his vehicle if he is in one.
type SetPlayerPos struct {
	Pos geom.Vec3
}

// Kind implements [Message].
func (*SetPlayerPos) Kind() Kind { return rpc(12) }

func (m *SetPlayerPos) code(c *coder) { c.vec3(&m.Pos) }

// SetPlayerPosFindZ moves the receiver to the ground below a point.
type SetPlayerPosFindZ struct {
	Pos geom.Vec3
}

// Kind implements [Message].
func (*SetPlayerPosFindZ) Kind() Kind { return rpc(13) }

func (m *SetPlayerPosFindZ) code(c *coder) { c.vec3(&m.Pos) }

// SetPlayerFacingAngle turns the receiver.
type SetPlayerFacingAngle struct {
	Angle float32
}

// Kind implements [Message].
func (*SetPlayerFacingAngle) Kind() Kind { return rpc(19) }

func (m *SetPlayerFacingAngle) code(c *coder) { c.f32(&m.Angle) }

// SetPlayerVelocity pushes the receiver while he is on foot.
type SetPlayerVelocity struct {
	Velocity geom.Vec3
}

// Kind implements [Message].
func (*SetPlayerVelocity) Kind() Kind { return rpc(90) }

func (m *SetPlayerVelocity) code(c *coder) { c.vec3(&m.Velocity) }

// TogglePlayerControllable frees or freezes the receiver.
type TogglePlayerControllable struct {
	On bool
}

// Kind implements [Message].
func (*TogglePlayerControllable) Kind() Kind { return rpc(15) }

func (m *TogglePlayerControllable) code(c *coder) { c.b8(&m.On) }

// SetInterior asks the client to show an interior.
type SetInterior struct {
	Interior uint8
}

// Kind implements [Message].
func (*SetInterior) Kind() Kind { return rpc(156) }

func (m *SetInterior) code(c *coder) { c.u8(&m.Interior) }

// InteriorChanged reports the interior that the client now shows.
type InteriorChanged struct {
	Interior uint8
}

// Kind implements [Message].
func (*InteriorChanged) Kind() Kind { return rpc(118) }

func (m *InteriorChanged) code(c *coder) { c.u8(&m.Interior) }

// SetVirtualWorld tells a 0.3.DL client which world's models it needs.
type SetVirtualWorld struct {
	World int32
}

// Kind implements [Message].
func (*SetVirtualWorld) Kind() Kind { return rpc(48) }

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
type ApplyAnimation struct {
	Player uint16
	Anim
}

// Kind implements [Message].
func (*ApplyAnimation) Kind() Kind { return rpc(86) }

func (m *ApplyAnimation) code(c *coder) {
	c.u16(&m.Player)
	m.Anim.code(c)
}

// ClearAnimations stops a player's animation, and throws him out of a vehicle.
type ClearAnimations struct {
	Player uint16
}

// Kind implements [Message].
func (*ClearAnimations) Kind() Kind { return rpc(87) }

func (m *ClearAnimations) code(c *coder) { c.u16(&m.Player) }

// SetSpecialAction gives the receiver a jetpack, a drink, a dance or the like.
type SetSpecialAction struct {
	Action uint8
}

// Kind implements [Message].
func (*SetSpecialAction) Kind() Kind { return rpc(88) }

func (m *SetSpecialAction) code(c *coder) { c.u8(&m.Action) }
