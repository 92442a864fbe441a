package protocol

import "knight/internal/samp/geom"

// WorldVehicleAdd streams a vehicle in.
//
//knight:message rpc 164 server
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
//
//knight:message rpc 165 server
type WorldVehicleRemove struct {
	Vehicle uint16
}

func (m *WorldVehicleRemove) code(c *coder) { c.u16(&m.Vehicle) }

// SetVehiclePos moves a vehicle.
//
//knight:message rpc 159 server
type SetVehiclePos struct {
	Vehicle uint16
	Pos     geom.Vec3
}

func (m *SetVehiclePos) code(c *coder) {
	c.u16(&m.Vehicle)
	c.vec3(&m.Pos)
}

// SetVehicleZAngle turns a vehicle.
//
//knight:message rpc 160 server
type SetVehicleZAngle struct {
	Vehicle uint16
	Angle   float32
}

func (m *SetVehicleZAngle) code(c *coder) {
	c.u16(&m.Vehicle)
	c.f32(&m.Angle)
}

// SetVehicleVelocity pushes or spins the vehicle that the receiver drives.
//
//knight:message rpc 91 server
type SetVehicleVelocity struct {
	Angular  bool
	Velocity geom.Vec3
}

func (m *SetVehicleVelocity) code(c *coder) {
	c.b8(&m.Angular)
	c.vec3(&m.Velocity)
}

// SetVehicleHealth sets a vehicle's health.
//
//knight:message rpc 147 server
type SetVehicleHealth struct {
	Vehicle uint16
	Health  float32
}

func (m *SetVehicleHealth) code(c *coder) {
	c.u16(&m.Vehicle)
	c.f32(&m.Health)
}

// LinkVehicleToInterior makes a vehicle visible in an interior.
//
//knight:message rpc 65 server
type LinkVehicleToInterior struct {
	Vehicle  uint16
	Interior uint8
}

func (m *LinkVehicleToInterior) code(c *coder) {
	c.u16(&m.Vehicle)
	c.u8(&m.Interior)
}

// AttachTrailer attaches a trailer to a vehicle.
//
//knight:message rpc 148 server
type AttachTrailer struct {
	Trailer uint16
	Vehicle uint16
}

func (m *AttachTrailer) code(c *coder) {
	c.u16(&m.Trailer)
	c.u16(&m.Vehicle)
}

// DetachTrailer detaches whatever Vehicle tows.
//
//knight:message rpc 149 server
type DetachTrailer struct {
	Vehicle uint16
}

func (m *DetachTrailer) code(c *coder) { c.u16(&m.Vehicle) }

// DisableVehicleCollisions lets the receiver drive through other players' vehicles.
//
//knight:message rpc 167 server
type DisableVehicleCollisions struct {
	Disable bool
}

func (m *DisableVehicleCollisions) code(c *coder) { c.bit(&m.Disable) }

// VehicleDestroyed reports that a vehicle was destroyed.
//
//knight:message rpc 136 client
type VehicleDestroyed struct {
	Vehicle uint16
}

func (m *VehicleDestroyed) code(c *coder) { c.u16(&m.Vehicle) }
