package protocol

import "knight/internal/samp/geom"

// SetCameraPos fixes the camera at a point.
//
//knight:message rpc 157 server
type SetCameraPos struct {
	Pos geom.Vec3
}

func (m *SetCameraPos) code(c *coder) { c.vec3(&m.Pos) }

// SetCameraLookAt aims the fixed camera.
//
//knight:message rpc 158 server
type SetCameraLookAt struct {
	Pos geom.Vec3
	Cut uint8 // 1 glides, 2 jumps
}

func (m *SetCameraLookAt) code(c *coder) {
	c.vec3(&m.Pos)
	c.u8(&m.Cut)
}

// SetCameraBehindPlayer gives the camera back to the player.
//
//knight:message rpc 162 server
type SetCameraBehindPlayer struct{}

func (*SetCameraBehindPlayer) code(*coder) {}

// InterpolateCamera moves the camera, or its aim, over time.
//
//knight:message rpc 82 server
type InterpolateCamera struct {
	IsPosition bool // false moves the aim
	From       geom.Vec3
	To         geom.Vec3
	TimeMs     uint32
	Cut        uint8
}

func (m *InterpolateCamera) code(c *coder) {
	c.bit(&m.IsPosition)
	c.vec3(&m.From)
	c.vec3(&m.To)
	c.u32(&m.TimeMs)
	c.u8(&m.Cut)
}

// AttachCameraToObject makes the camera follow an object.
//
//knight:message rpc 81 server
type AttachCameraToObject struct {
	Object uint16
}

func (m *AttachCameraToObject) code(c *coder) { c.u16(&m.Object) }

// ToggleWidescreen shows or hides the cinema bars.
//
//knight:message rpc 111 server
type ToggleWidescreen struct {
	On bool
}

func (m *ToggleWidescreen) code(c *coder) { c.b8(&m.On) }

// ToggleSpectating starts spectating, or ends it with a respawn.
//
//knight:message rpc 124 server
type ToggleSpectating struct {
	On bool
}

func (m *ToggleSpectating) code(c *coder) { c.b32(&m.On) }

// SpectatePlayer makes a spectator follow a player.
//
//knight:message rpc 126 server
type SpectatePlayer struct {
	Player uint16
	Mode   uint8
}

func (m *SpectatePlayer) code(c *coder) {
	c.u16(&m.Player)
	c.u8(&m.Mode)
}

// SpectateVehicle makes a spectator follow a vehicle.
//
//knight:message rpc 127 server
type SpectateVehicle struct {
	Vehicle uint16
	Mode    uint8
}

func (m *SpectateVehicle) code(c *coder) {
	c.u16(&m.Vehicle)
	c.u8(&m.Mode)
}

// EnableCameraTarget asks for CameraTarget reports, or stops them.
//
//knight:message rpc 170 server
type EnableCameraTarget struct {
	On bool
}

func (m *EnableCameraTarget) code(c *coder) { c.bit(&m.On) }

// CameraTarget reports what the player looks at; the other ids are None.
//
//knight:message rpc 168 client rate=frame
type CameraTarget struct {
	Object  uint16
	Vehicle uint16
	Player  uint16
	Actor   uint16
}

func (m *CameraTarget) code(c *coder) {
	c.u16(&m.Object)
	c.u16(&m.Vehicle)
	c.u16(&m.Player)
	c.u16(&m.Actor)
}
