package protocol

import "knight/internal/samp/geom"

// PlaySound plays one of the game's sounds.
//
//knight:message rpc 16 server
type PlaySound struct {
	Sound uint32
	Pos   geom.Vec3
}

func (m *PlaySound) code(c *coder) {
	c.u32(&m.Sound)
	c.vec3(&m.Pos)
}

// PlayAudioStream plays audio from the web.
//
//knight:message rpc 41 server
type PlayAudioStream struct {
	URL    string
	Pos    geom.Vec3
	Radius float32
	UsePos bool
}

func (m *PlayAudioStream) code(c *coder) {
	c.str8(&m.URL, MaxShortText)
	c.vec3(&m.Pos)
	c.f32(&m.Radius)
	c.b8(&m.UsePos)
}

// StopAudioStream ends PlayAudioStream.
//
//knight:message rpc 42 server
type StopAudioStream struct{}

func (*StopAudioStream) code(*coder) {}

// PlayCrimeReport plays the police radio's description of a suspect.
//
//knight:message rpc 112 server
type PlayCrimeReport struct {
	Suspect   uint16
	InVehicle bool
	Model     uint32
	Colour    uint32 // of the suspect's vehicle, from the game's palette
	Crime     uint32
	Pos       geom.Vec3
}

func (m *PlayCrimeReport) code(c *coder) {
	c.u16(&m.Suspect)
	c.b32(&m.InVehicle)
	c.u32(&m.Model)
	c.u32(&m.Colour)
	c.u32(&m.Crime)
	c.vec3(&m.Pos)
}
