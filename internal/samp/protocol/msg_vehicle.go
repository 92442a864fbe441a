package protocol

import "knight/internal/samp/geom"

// WorldVehicleAdd streams a vehicle in.
type WorldVehicleAdd struct {
	Vehicle  uint16
	Model    int32
	Pos      geom.Vec3
	Angle    float32
	Colour1  uint8
	Colour2  uint8
	Health   float32
	Interior uint8
	Doors    uint32
	Panels   uint32
	Lights   uint8
	Tyres    uint8
	AddSiren bool
	Mods     [14]uint8 // by slot, the component less 999, or 0
	Paintjob uint8     // its id plus 1, or 0
	Respray1 int32     // this and Respray2 are -1 until it is resprayed
	Respray2 int32
}

// Kind implements [Message].
func (*WorldVehicleAdd) Kind() Kind { return rpc(164) }

func (m *WorldVehicleAdd) code(c *coder) {
	c.u16(&m.Vehicle)
	c.i32(&m.Model)
	c.vec3(&m.Pos)
	c.f32(&m.Angle)
	c.u8(&m.Colour1)
	c.u8(&m.Colour2)
	c.f32(&m.Health)
	c.u8(&m.Interior)
	c.u32(&m.Doors)
	c.u32(&m.Panels)
	c.u8(&m.Lights)
	c.u8(&m.Tyres)
	c.b8(&m.AddSiren)
	for i := range m.Mods {
		c.u8(&m.Mods[i])
	}
	c.u8(&m.Paintjob)
	c.i32(&m.Respray1)
	c.i32(&m.Respray2)
}

// WorldVehicleRemove streams a vehicle out.
type WorldVehicleRemove struct {
	Vehicle uint16
}

// Kind implements [Message].
func (*WorldVehicleRemove) Kind() Kind { return rpc(165) }

func (m *WorldVehicleRemove) code(c *coder) { c.u16(&m.Vehicle) }

// SetVehiclePos moves a vehicle.
type SetVehiclePos struct {
	Vehicle uint16
	Pos     geom.Vec3
}

// Kind implements [Message].
func (*SetVehiclePos) Kind() Kind { return rpc(159) }

func (m *SetVehiclePos) code(c *coder) {
	c.u16(&m.Vehicle)
	c.vec3(&m.Pos)
}

// SetVehicleZAngle turns a vehicle.
type SetVehicleZAngle struct {
	Vehicle uint16
	Angle   float32
}

// Kind implements [Message].
func (*SetVehicleZAngle) Kind() Kind { return rpc(160) }

func (m *SetVehicleZAngle) code(c *coder) {
	c.u16(&m.Vehicle)
	c.f32(&m.Angle)
}

// SetVehicleVelocity pushes or spins the vehicle that the receiver drives.
type SetVehicleVelocity struct {
	Angular  bool
	Velocity geom.Vec3
}

// Kind implements [Message].
func (*SetVehicleVelocity) Kind() Kind { return rpc(91) }

func (m *SetVehicleVelocity) code(c *coder) {
	c.b8(&m.Angular)
	c.vec3(&m.Velocity)
}

// SetVehicleHealth sets a vehicle's health.
type SetVehicleHealth struct {
	Vehicle uint16
	Health  float32
}

// Kind implements [Message].
func (*SetVehicleHealth) Kind() Kind { return rpc(147) }

func (m *SetVehicleHealth) code(c *coder) {
	c.u16(&m.Vehicle)
	c.f32(&m.Health)
}

// LinkVehicleToInterior makes a vehicle visible in an interior.
type LinkVehicleToInterior struct {
	Vehicle  uint16
	Interior uint8
}

// Kind implements [Message].
func (*LinkVehicleToInterior) Kind() Kind { return rpc(65) }

func (m *LinkVehicleToInterior) code(c *coder) {
	c.u16(&m.Vehicle)
	c.u8(&m.Interior)
}

// AttachTrailer hitches a trailer to a vehicle.
type AttachTrailer struct {
	Trailer uint16
	Vehicle uint16
}

// Kind implements [Message].
func (*AttachTrailer) Kind() Kind { return rpc(148) }

func (m *AttachTrailer) code(c *coder) {
	c.u16(&m.Trailer)
	c.u16(&m.Vehicle)
}

// DetachTrailer unhitches whatever Vehicle tows.
type DetachTrailer struct {
	Vehicle uint16
}

// Kind implements [Message].
func (*DetachTrailer) Kind() Kind { return rpc(149) }

func (m *DetachTrailer) code(c *coder) { c.u16(&m.Vehicle) }

// DisableVehicleCollisions lets the receiver drive through other players' vehicles.
type DisableVehicleCollisions struct {
	Disable bool
}

// Kind implements [Message].
func (*DisableVehicleCollisions) Kind() Kind { return rpc(167) }

func (m *DisableVehicleCollisions) code(c *coder) { c.bit(&m.Disable) }

// VehicleDestroyed reports a wreck.
type VehicleDestroyed struct {
	Vehicle uint16
}

// Kind implements [Message].
func (*VehicleDestroyed) Kind() Kind { return rpc(136) }

func (m *VehicleDestroyed) code(c *coder) { c.u16(&m.Vehicle) }
