package protocol

import "knight/internal/samp/geom"

// SetCheckpoint places the receiver's checkpoint.
//
//knight:message rpc 107 server
type SetCheckpoint struct {
	Pos  geom.Vec3
	Size float32
}

func (m *SetCheckpoint) code(c *coder) {
	c.vec3(&m.Pos)
	c.f32(&m.Size)
}

// DisableCheckpoint removes the checkpoint.
//
//knight:message rpc 37 server
type DisableCheckpoint struct{}

func (*DisableCheckpoint) code(*coder) {}

// SetRaceCheckpoint places the receiver's race checkpoint, pointing at the next.
//
//knight:message rpc 38 server
type SetRaceCheckpoint struct {
	Type uint8
	Pos  geom.Vec3
	Next geom.Vec3
	Size float32
}

func (m *SetRaceCheckpoint) code(c *coder) {
	c.u8(&m.Type)
	c.vec3(&m.Pos)
	c.vec3(&m.Next)
	c.f32(&m.Size)
}

// DisableRaceCheckpoint removes the race checkpoint.
//
//knight:message rpc 39 server
type DisableRaceCheckpoint struct{}

func (*DisableRaceCheckpoint) code(*coder) {}

// SetMapIcon places an icon on the radar.
//
//knight:message rpc 56 server
type SetMapIcon struct {
	Icon   uint8
	Pos    geom.Vec3
	Type   uint8
	Colour Colour
	Style  uint8
}

func (m *SetMapIcon) code(c *coder) {
	c.u8(&m.Icon)
	c.vec3(&m.Pos)
	c.u8(&m.Type)
	c.rgba(&m.Colour)
	c.u8(&m.Style)
}

// RemoveMapIcon takes an icon off the radar.
//
//knight:message rpc 144 server
type RemoveMapIcon struct {
	Icon uint8
}

func (m *RemoveMapIcon) code(c *coder) { c.u8(&m.Icon) }

// ClickMap reports a waypoint set on the map.
//
//knight:message rpc 119 client
type ClickMap struct {
	Pos geom.Vec3
}

func (m *ClickMap) code(c *coder) { c.vec3(&m.Pos) }

// ShowGangZone shades a rectangle of the map.
//
//knight:message rpc 108 server
type ShowGangZone struct {
	Zone   uint16
	Min    geom.Vec2
	Max    geom.Vec2
	Colour Colour
}

func (m *ShowGangZone) code(c *coder) {
	c.u16(&m.Zone)
	c.vec2(&m.Min)
	c.vec2(&m.Max)
	c.abgr(&m.Colour)
}

// HideGangZone removes a zone's shading.
//
//knight:message rpc 120 server
type HideGangZone struct {
	Zone uint16
}

func (m *HideGangZone) code(c *coder) { c.u16(&m.Zone) }

// GangZoneFlash makes a zone blink.
//
//knight:message rpc 121 server
type GangZoneFlash struct {
	Zone   uint16
	Colour Colour
}

func (m *GangZoneFlash) code(c *coder) {
	c.u16(&m.Zone)
	c.abgr(&m.Colour)
}

// GangZoneStopFlash ends the blinking.
//
//knight:message rpc 85 server
type GangZoneStopFlash struct {
	Zone uint16
}

func (m *GangZoneStopFlash) code(c *coder) { c.u16(&m.Zone) }
