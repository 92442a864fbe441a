package protocol

import "knight/internal/samp/geom"

// SetCheckpoint places the receiver's checkpoint.
type SetCheckpoint struct {
	Pos  geom.Vec3
	Size float32
}

// Kind implements [Message].
func (*SetCheckpoint) Kind() Kind { return rpc(107) }

func (m *SetCheckpoint) code(c *coder) {
	c.vec3(&m.Pos)
	c.f32(&m.Size)
}

// DisableCheckpoint removes the checkpoint.
type DisableCheckpoint struct{}

// Kind implements [Message].
func (*DisableCheckpoint) Kind() Kind { return rpc(37) }

func (*DisableCheckpoint) code(*coder) {}

// SetRaceCheckpoint places the receiver's race checkpoint, pointing at the next.
type SetRaceCheckpoint struct {
	Type uint8
	Pos  geom.Vec3
	Next geom.Vec3
	Size float32
}

// Kind implements [Message].
func (*SetRaceCheckpoint) Kind() Kind { return rpc(38) }

func (m *SetRaceCheckpoint) code(c *coder) {
	c.u8(&m.Type)
	c.vec3(&m.Pos)
	c.vec3(&m.Next)
	c.f32(&m.Size)
}

// DisableRaceCheckpoint removes the race checkpoint.
type DisableRaceCheckpoint struct{}

// Kind implements [Message].
func (*DisableRaceCheckpoint) Kind() Kind { return rpc(39) }

func (*DisableRaceCheckpoint) code(*coder) {}

// SetMapIcon places an icon on the radar.
type SetMapIcon struct {
	Icon   uint8
	Pos    geom.Vec3
	Type   uint8
	Colour Colour
	Style  uint8
}

// Kind implements [Message].
func (*SetMapIcon) Kind() Kind { return rpc(56) }

func (m *SetMapIcon) code(c *coder) {
	c.u8(&m.Icon)
	c.vec3(&m.Pos)
	c.u8(&m.Type)
	c.rgba(&m.Colour)
	c.u8(&m.Style)
}

// RemoveMapIcon takes an icon off the radar.
type RemoveMapIcon struct {
	Icon uint8
}

// Kind implements [Message].
func (*RemoveMapIcon) Kind() Kind { return rpc(144) }

func (m *RemoveMapIcon) code(c *coder) { c.u8(&m.Icon) }

// ClickMap reports a waypoint set on the map.
type ClickMap struct {
	Pos geom.Vec3
}

// Kind implements [Message].
func (*ClickMap) Kind() Kind { return rpc(119) }

func (m *ClickMap) code(c *coder) { c.vec3(&m.Pos) }

// ShowGangZone shades a rectangle of the map.
type ShowGangZone struct {
	Zone   uint16
	Min    geom.Vec2
	Max    geom.Vec2
	Colour Colour
}

// Kind implements [Message].
func (*ShowGangZone) Kind() Kind { return rpc(108) }

func (m *ShowGangZone) code(c *coder) {
	c.u16(&m.Zone)
	c.vec2(&m.Min)
	c.vec2(&m.Max)
	c.abgr(&m.Colour)
}

// HideGangZone removes a zone's shading.
type HideGangZone struct {
	Zone uint16
}

// Kind implements [Message].
func (*HideGangZone) Kind() Kind { return rpc(120) }

func (m *HideGangZone) code(c *coder) { c.u16(&m.Zone) }

// GangZoneFlash makes a zone blink.
type GangZoneFlash struct {
	Zone   uint16
	Colour Colour
}

// Kind implements [Message].
func (*GangZoneFlash) Kind() Kind { return rpc(121) }

func (m *GangZoneFlash) code(c *coder) {
	c.u16(&m.Zone)
	c.abgr(&m.Colour)
}

// GangZoneStopFlash ends the blinking.
type GangZoneStopFlash struct {
	Zone uint16
}

// Kind implements [Message].
func (*GangZoneStopFlash) Kind() Kind { return rpc(85) }

func (m *GangZoneStopFlash) code(c *coder) { c.u16(&m.Zone) }
