package protocol

import (
	"math"

	"knight/internal/samp/geom"
)

// DriverSync is the state of a driver and their vehicle.
//
//knight:message packet 200 client state
type DriverSync struct {
	Vehicle       uint16
	LeftRight     int16
	UpDown        int16
	Keys          uint16
	Rot           geom.Quat
	Pos           geom.Vec3
	Velocity      geom.Vec3
	VehicleHealth float32
	Health        uint8
	Armour        uint8
	Weapon        uint8
	ExtraKey      uint8 // 0 none, 1 yes, 2 no, 3 back
	Siren         bool
	LandingGear   bool
	Trailer       uint16 // 0 is none
	Special       uint32 // by model, the bits of a train's speed, a bike's lean or a jet's nozzles; unchecked
}

func (m *DriverSync) code(c *coder) {
	c.u16(&m.Vehicle)
	c.i16(&m.LeftRight)
	c.i16(&m.UpDown)
	c.u16(&m.Keys)
	c.quat(&m.Rot)
	c.vec3(&m.Pos)
	c.vec3(&m.Velocity)
	c.vehicleHealth(&m.VehicleHealth)
	c.u8(&m.Health)
	c.u8(&m.Armour)
	c.sixAndTwo(&m.Weapon, &m.ExtraKey)
	c.b8(&m.Siren)
	c.b8(&m.LandingGear)
	c.u16(&m.Trailer)
	c.u32(&m.Special)
}

// RelayedDriverSync passes DriverSync on, with rotation, velocity, armour and both healths
// rounded.
//
//knight:message packet 200 server
type RelayedDriverSync struct {
	Player uint16
	DriverSync
}

func (m *RelayedDriverSync) code(c *coder) {
	c.u16(&m.Player)
	c.u16(&m.Vehicle)
	c.i16(&m.LeftRight)
	c.i16(&m.UpDown)
	c.u16(&m.Keys)
	c.packedQuat(&m.Rot)
	c.vec3(&m.Pos)
	c.packedVector(&m.Velocity)
	c.whole16(&m.VehicleHealth)
	c.inSevens(&m.Health)
	c.inSevens(&m.Armour)
	c.sixAndTwo(&m.Weapon, &m.ExtraKey)
	c.bit(&m.Siren)
	c.bit(&m.LandingGear)
	if c.present(m.Special != 0) {
		c.u32(&m.Special)
	}
	if c.present(m.Trailer != 0) {
		c.u16(&m.Trailer)
	}
}

// PassengerSync is the state of a passenger.
//
//knight:message packet 211 client state
type PassengerSync struct {
	Vehicle   uint16
	Seat      uint8
	DriveBy   bool
	Cuffed    bool
	Weapon    uint8
	ExtraKey  uint8 // 0 none, 1 yes, 2 no, 3 back
	Health    uint8
	Armour    uint8
	LeftRight int16
	UpDown    int16
	Keys      uint16
	Pos       geom.Vec3
}

func (m *PassengerSync) code(c *coder) {
	c.u16(&m.Vehicle)
	c.seatFlags(&m.Seat, &m.DriveBy, &m.Cuffed)
	c.sixAndTwo(&m.Weapon, &m.ExtraKey)
	c.u8(&m.Health)
	c.u8(&m.Armour)
	c.i16(&m.LeftRight)
	c.i16(&m.UpDown)
	c.u16(&m.Keys)
	c.vec3(&m.Pos)
}

// RelayedPassengerSync passes PassengerSync on.
//
//knight:message packet 211 server
type RelayedPassengerSync struct {
	Player uint16
	PassengerSync
}

func (m *RelayedPassengerSync) code(c *coder) {
	c.u16(&m.Player)
	m.PassengerSync.code(c)
}

// UnoccupiedSync is the state of a vehicle that nobody drives.
//
//knight:message packet 209 client
type UnoccupiedSync struct {
	Vehicle       uint16
	Seat          uint8     // the sender's, or 0 if they are outside
	Right         geom.Vec3 // this and Forward are rows of its rotation matrix
	Forward       geom.Vec3
	Pos           geom.Vec3
	Velocity      geom.Vec3
	TurnVelocity  geom.Vec3
	VehicleHealth float32
}

func (m *UnoccupiedSync) code(c *coder) {
	c.u16(&m.Vehicle)
	c.u8(&m.Seat)
	c.vec3(&m.Right)
	c.vec3(&m.Forward)
	c.vec3(&m.Pos)
	c.vec3(&m.Velocity)
	c.vec3(&m.TurnVelocity)
	c.vehicleHealth(&m.VehicleHealth)
}

// RelayedUnoccupiedSync passes UnoccupiedSync on.
//
//knight:message packet 209 server
type RelayedUnoccupiedSync struct {
	Player uint16
	UnoccupiedSync
}

func (m *RelayedUnoccupiedSync) code(c *coder) {
	c.u16(&m.Player)
	m.UnoccupiedSync.code(c)
}

// TrailerSync is the state of what the sender tows.
//
//knight:message packet 210 client state
type TrailerSync struct {
	Trailer      uint16
	Pos          geom.Vec3
	Rot          geom.Quat
	Velocity     geom.Vec3
	TurnVelocity geom.Vec3
}

func (m *TrailerSync) code(c *coder) {
	c.u16(&m.Trailer)
	c.vec3(&m.Pos)
	c.quat(&m.Rot)
	c.vec3(&m.Velocity)
	c.vec3(&m.TurnVelocity)
}

// RelayedTrailerSync passes TrailerSync on.
//
//knight:message packet 210 server
type RelayedTrailerSync struct {
	Player uint16
	TrailerSync
}

func (m *RelayedTrailerSync) code(c *coder) {
	c.u16(&m.Player)
	m.TrailerSync.code(c)
}

// vehicleHealth reads an infinity as the largest number, since a client reports
// back the infinite health that a script gave its vehicle.
func (c *coder) vehicleHealth(v *float32) {
	if !c.reading {
		c.f32(v)
		return
	}
	*v = max(-math.MaxFloat32, min(c.r.Float32(), math.MaxFloat32))
	c.finite(*v)
}
