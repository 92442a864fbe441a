package protocol

import "knight/internal/samp/geom"

// OnFootSync is the state of a player on foot.
//
//knight:message packet 207 client state
type OnFootSync struct {
	LeftRight      int16
	UpDown         int16
	Keys           uint16
	Pos            geom.Vec3
	Rot            geom.Quat
	Health         uint8
	Armour         uint8
	Weapon         uint8
	ExtraKey       uint8 // 0 none, 1 yes, 2 no, 3 back
	SpecialAction  uint8
	Velocity       geom.Vec3
	SurfOffset     geom.Vec3
	SurfID         uint16 // what the player stands on: a vehicle, 2000 plus an object, or 0
	Animation      uint16
	AnimationFlags uint16
}

func (m *OnFootSync) code(c *coder) {
	c.i16(&m.LeftRight)
	c.i16(&m.UpDown)
	c.u16(&m.Keys)
	c.vec3(&m.Pos)
	c.details(&m.Rot.W, &m.Rot.X, &m.Rot.Y, &m.Rot.Z)
	c.u8(&m.Health)
	c.u8(&m.Armour)
	c.sixAndTwo(&m.Weapon, &m.ExtraKey)
	c.u8(&m.SpecialAction)
	c.details(&m.Velocity.X, &m.Velocity.Y, &m.Velocity.Z)
	c.details(&m.SurfOffset.X, &m.SurfOffset.Y, &m.SurfOffset.Z)
	c.u16(&m.SurfID)
	c.u16(&m.Animation)
	c.u16(&m.AnimationFlags)
}

// RelayedOnFootSync passes OnFootSync on, with rotation, velocity, health and armour rounded.
//
//knight:message packet 207 server
type RelayedOnFootSync struct {
	Player uint16
	OnFootSync
}

func (m *RelayedOnFootSync) code(c *coder) {
	c.u16(&m.Player)
	if c.present(m.LeftRight != 0) {
		c.i16(&m.LeftRight)
	}
	if c.present(m.UpDown != 0) {
		c.i16(&m.UpDown)
	}
	c.u16(&m.Keys)
	c.vec3(&m.Pos)
	c.packedQuat(&m.Rot)
	c.inSevens(&m.Health)
	c.inSevens(&m.Armour)
	c.sixAndTwo(&m.Weapon, &m.ExtraKey)
	c.u8(&m.SpecialAction)
	c.packedVector(&m.Velocity)
	if c.present(m.SurfID != 0) {
		c.u16(&m.SurfID)
		c.vec3(&m.SurfOffset)
	}
	if c.present(m.Animation != 0 || m.AnimationFlags != 0) {
		c.u16(&m.Animation)
		c.u16(&m.AnimationFlags)
	}
}

// SpectatorSync is the state of a spectator's camera.
//
//knight:message packet 212 client unordered state
type SpectatorSync struct {
	LeftRight int16
	UpDown    int16
	Keys      uint16
	Pos       geom.Vec3
}

func (m *SpectatorSync) code(c *coder) {
	c.i16(&m.LeftRight)
	c.i16(&m.UpDown)
	c.u16(&m.Keys)
	c.vec3(&m.Pos)
}

// StatsUpdate reports the player's cash and drunkenness.
//
//knight:message packet 205 client unordered state
type StatsUpdate struct {
	Money      int32
	DrunkLevel int32
}

func (m *StatsUpdate) code(c *coder) {
	c.i32(&m.Money)
	c.i32(&m.DrunkLevel)
}

// Marker is one player's dot on the radar, in whole metres.
type Marker struct {
	Player  uint16
	Visible bool
	X, Y, Z int16
}

func (m *Marker) code(c *coder) {
	c.u16(&m.Player)
	c.bit(&m.Visible)
	if m.Visible {
		c.i16(&m.X)
		c.i16(&m.Y)
		c.i16(&m.Z)
	}
}

// MarkersSync places the other players on the radar.
//
//knight:message packet 208 server
type MarkersSync struct {
	Markers []Marker
}

func (m *MarkersSync) code(c *coder) {
	markers := counted(c, &m.Markers, 32, 17, MaxPlayers)
	for i := range markers {
		markers[i].code(c)
	}
}
