package protocol

import "knight/internal/samp/geom"

// SetCameraPos fixes the camera at a point.
type SetCameraPos struct {
	Pos geom.Vec3
}

// Kind implements [Message].
func (*SetCameraPos) Kind() Kind { return rpc(157) }

func (m *SetCameraPos) code(c *coder) { c.vec3(&m.Pos) }

// SetCameraLookAt aims the fixed camera.
type SetCameraLookAt struct {
	Pos geom.Vec3
	Cut uint8 // 1 glides, 2 jumps
}

// Kind implements [Message].
func (*SetCameraLookAt) Kind() Kind { return rpc(158) }

func (m *SetCameraLookAt) code(c *coder) {
	c.vec3(&m.Pos)
	c.u8(&m.Cut)
}

// SetCameraBehindPlayer gives the camera back to the player.
type SetCameraBehindPlayer struct{}

// Kind implements [Message].
func (*SetCameraBehindPlayer) Kind() Kind { return rpc(162) }

func (*SetCameraBehindPlayer) code(*coder) {}

// InterpolateCamera moves the camera, or its aim, over time.
type InterpolateCamera struct {
	IsPosition bool // false moves the aim
	From       geom.Vec3
	To         geom.Vec3
	TimeMs     uint32
	Cut        uint8
}

// Kind implements [Message].
func (*InterpolateCamera) Kind() Kind { return rpc(82) }

func (m *InterpolateCamera) code(c *coder) {
	c.bit(&m.IsPosition)
	c.vec3(&m.From)
	c.vec3(&m.To)
	c.u32(&m.TimeMs)
	c.u8(&m.Cut)
}

// AttachCameraToObject makes the camera ride on an object.
type AttachCameraToObject struct {
	Object uint16
}

// Kind implements [Message].
func (*AttachCameraToObject) Kind() Kind { return rpc(81) }

func (m *AttachCameraToObject) code(c *coder) { c.u16(&m.Object) }

// ToggleWidescreen shows or hides the cinema bars.
type ToggleWidescreen struct {
	On bool
}

// Kind implements [Message].
func (*ToggleWidescreen) Kind() Kind { return rpc(111) }

func (m *ToggleWidescreen) code(c *coder) { c.b8(&m.On) }

// ToggleSpectating starts spectating, or ends it with a respawn.
type ToggleSpectating struct {
	On bool
}

// Kind implements [Message].
func (*ToggleSpectating) Kind() Kind { return rpc(124) }

func (m *ToggleSpectating) code(c *coder) { c.b32(&m.On) }

// SpectatePlayer makes a spectator follow a player.
type SpectatePlayer struct {
	Player uint16
	Mode   uint8
}

// Kind implements [Message].
func (*SpectatePlayer) Kind() Kind { return rpc(126) }

func (m *SpectatePlayer) code(c *coder) {
	c.u16(&m.Player)
	c.u8(&m.Mode)
}

// SpectateVehicle makes a spectator follow a vehicle.
type SpectateVehicle struct {
	Vehicle uint16
	Mode    uint8
}

// Kind implements [Message].
func (*SpectateVehicle) Kind() Kind { return rpc(127) }

func (m *SpectateVehicle) code(c *coder) {
	c.u16(&m.Vehicle)
	c.u8(&m.Mode)
}

// EnableCameraTarget asks for CameraTarget reports, or stops them.
type EnableCameraTarget struct {
	On bool
}

// Kind implements [Message].
func (*EnableCameraTarget) Kind() Kind { return rpc(170) }

func (m *EnableCameraTarget) code(c *coder) { c.bit(&m.On) }

// CameraTarget reports what the player looks at; the other ids are None.
type CameraTarget struct {
	Object  uint16
	Vehicle uint16
	Player  uint16
	Actor   uint16
}

// Kind implements [Message].
func (*CameraTarget) Kind() Kind { return rpc(168) }

func (m *CameraTarget) code(c *coder) {
	c.u16(&m.Object)
	c.u16(&m.Vehicle)
	c.u16(&m.Player)
	c.u16(&m.Actor)
}
