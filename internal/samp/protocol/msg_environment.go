package protocol

import "knight/internal/samp/geom"

// SetPlayerTime sets the receiver's clock.
type SetPlayerTime struct {
	Hour   uint8
	Minute uint8
}

// Kind implements [Message].
func (*SetPlayerTime) Kind() Kind { return rpc(29) }

func (m *SetPlayerTime) code(c *coder) {
	c.u8(&m.Hour)
	c.u8(&m.Minute)
}

// SetWorldTime sets the hour of the day.
type SetWorldTime struct {
	Hour uint8
}

// Kind implements [Message].
func (*SetWorldTime) Kind() Kind { return rpc(94) }

func (m *SetWorldTime) code(c *coder) { c.u8(&m.Hour) }

// ToggleClock shows the clock and lets it run, or hides it.
type ToggleClock struct {
	On bool
}

// Kind implements [Message].
func (*ToggleClock) Kind() Kind { return rpc(30) }

func (m *ToggleClock) code(c *coder) { c.b8(&m.On) }

// SetWeather changes the weather.
type SetWeather struct {
	Weather uint8
}

// Kind implements [Message].
func (*SetWeather) Kind() Kind { return rpc(152) }

func (m *SetWeather) code(c *coder) { c.u8(&m.Weather) }

// SetGravity changes gravity.
type SetGravity struct {
	Gravity float32
}

// Kind implements [Message].
func (*SetGravity) Kind() Kind { return rpc(146) }

func (m *SetGravity) code(c *coder) { c.f32(&m.Gravity) }

// SetWorldBounds fences the receiver in.
type SetWorldBounds struct {
	MaxX float32
	MinX float32
	MaxY float32
	MinY float32
}

// Kind implements [Message].
func (*SetWorldBounds) Kind() Kind { return rpc(17) }

func (m *SetWorldBounds) code(c *coder) {
	c.f32(&m.MaxX)
	c.f32(&m.MinX)
	c.f32(&m.MaxY)
	c.f32(&m.MinY)
}

// EnableStuntBonus turns the reward for stunts on or off.
type EnableStuntBonus struct {
	On bool
}

// Kind implements [Message].
func (*EnableStuntBonus) Kind() Kind { return rpc(104) }

func (m *EnableStuntBonus) code(c *coder) { c.bit(&m.On) }

// SetShopName loads one of the game's shop scripts.
type SetShopName struct {
	Name string
}

// Kind implements [Message].
func (*SetShopName) Kind() Kind { return rpc(33) }

func (m *SetShopName) code(c *coder) { c.fix32(&m.Name) }

// RemoveBuilding removes the map's own objects around a point, until the game is closed.
type RemoveBuilding struct {
	Model  int32 // -1 is any
	Pos    geom.Vec3
	Radius float32
}

// Kind implements [Message].
func (*RemoveBuilding) Kind() Kind { return rpc(43) }

func (m *RemoveBuilding) code(c *coder) {
	c.i32(&m.Model)
	c.vec3(&m.Pos)
	c.f32(&m.Radius)
}
