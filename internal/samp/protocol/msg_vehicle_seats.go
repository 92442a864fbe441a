package protocol

// EnterVehicle reports that the player tries to get in.
//
//knight:message rpc 26 client reliable_sequenced
type EnterVehicle struct {
	Vehicle   uint16
	Passenger bool
}

func (m *EnterVehicle) code(c *coder) {
	c.u16(&m.Vehicle)
	c.b8(&m.Passenger)
}

// PlayerEnterVehicle shows another player getting in.
//
//knight:message rpc 26 server
type PlayerEnterVehicle struct {
	Player    uint16
	Vehicle   uint16
	Passenger bool
}

func (m *PlayerEnterVehicle) code(c *coder) {
	c.u16(&m.Player)
	c.u16(&m.Vehicle)
	c.b8(&m.Passenger)
}

// ExitVehicle reports that the player starts to get out.
//
//knight:message rpc 154 client reliable_sequenced
type ExitVehicle struct {
	Vehicle uint16
}

func (m *ExitVehicle) code(c *coder) { c.u16(&m.Vehicle) }

// PlayerExitVehicle shows another player getting out.
//
//knight:message rpc 154 server
type PlayerExitVehicle struct {
	Player  uint16
	Vehicle uint16
}

func (m *PlayerExitVehicle) code(c *coder) {
	c.u16(&m.Player)
	c.u16(&m.Vehicle)
}

// PutPlayerInVehicle seats the receiver at once.
//
//knight:message rpc 70 server
type PutPlayerInVehicle struct {
	Vehicle uint16
	Seat    uint8 // 0 drives
}

func (m *PutPlayerInVehicle) code(c *coder) {
	c.u16(&m.Vehicle)
	c.u8(&m.Seat)
}

// RemovePlayerFromVehicle makes the receiver get out.
//
//knight:message rpc 71 server
type RemovePlayerFromVehicle struct{}

func (*RemovePlayerFromVehicle) code(*coder) {}
