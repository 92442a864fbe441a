package protocol

import "knight/internal/samp/geom"

// SetPlayerTime sets the receiver's clock.
//
//knight:message rpc 29 server
type SetPlayerTime struct {
	Hour   uint8
	Minute uint8
}

func (m *SetPlayerTime) code(c *coder) {
	c.u8(&m.Hour)
	c.u8(&m.Minute)
}

// SetWorldTime sets the hour of the day.
//
//knight:message rpc 94 server
type SetWorldTime struct {
	Hour uint8
}

func (m *SetWorldTime) code(c *coder) { c.u8(&m.Hour) }

// ToggleClock shows the clock and lets it run, or hides it.
//
//knight:message rpc 30 server
type ToggleClock struct {
	On bool
}

func (m *ToggleClock) code(c *coder) { c.b8(&m.On) }

// SetWeather changes the weather.
//
//knight:message rpc 152 server
type SetWeather struct {
	Weather uint8
}

func (m *SetWeather) code(c *coder) { c.u8(&m.Weather) }

// SetGravity changes gravity.
//
//knight:message rpc 146 server
type SetGravity struct {
	Gravity float32
}

func (m *SetGravity) code(c *coder) { c.f32(&m.Gravity) }

// SetWorldBounds limits the area in which the receiver can move.
//
//knight:message rpc 17 server
type SetWorldBounds struct {
	MaxX float32
	MinX float32
	MaxY float32
	MinY float32
}

func (m *SetWorldBounds) code(c *coder) {
	c.f32(&m.MaxX)
	c.f32(&m.MinX)
	c.f32(&m.MaxY)
	c.f32(&m.MinY)
}

// EnableStuntBonus turns the reward for stunts on or off.
//
//knight:message rpc 104 server
type EnableStuntBonus struct {
	On bool
}

func (m *EnableStuntBonus) code(c *coder) { c.bit(&m.On) }

// SetShopName loads one of the game's shop scripts.
//
//knight:message rpc 33 server
type SetShopName struct {
	Name string
}

func (m *SetShopName) code(c *coder) { c.fix32(&m.Name) }

// RemoveBuilding removes the map's own objects around a point, until the game is closed.
//
//knight:message rpc 43 server
type RemoveBuilding struct {
	Model  int32 // -1 is any
	Pos    geom.Vec3
	Radius float32
}

func (m *RemoveBuilding) code(c *coder) {
	c.i32(&m.Model)
	c.vec3(&m.Pos)
	c.f32(&m.Radius)
}
