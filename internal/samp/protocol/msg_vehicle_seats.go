package protocol

// EnterVehicle reports that the player tries to get in.
type EnterVehicle struct {
	Vehicle   uint16
	Passenger bool
}

// Kind implements [Message].
func (*EnterVehicle) Kind() Kind { return rpc(26) }

func (m *EnterVehicle) code(c *coder) {
	c.u16(&m.Vehicle)
	c.b8(&m.Passenger)
}

// PlayerEnterVehicle shows another player getting in.
type PlayerEnterVehicle struct {
	Player    uint16
	Vehicle   uint16
	Passenger bool
}

// Kind implements [Message].
func (*PlayerEnterVehicle) Kind() Kind { return rpc(26) }

func (m *PlayerEnterVehicle) code(c *coder) {
	c.u16(&m.Player)
	c.u16(&m.Vehicle)
	c.b8(&m.Passenger)
}

// ExitVehicle reports that the player starts to get out.
type ExitVehicle struct {
	Vehicle uint16
}

// Kind implements [Message].
func (*ExitVehicle) Kind() Kind { return rpc(154) }

func (m *ExitVehicle) code(c *coder) { c.u16(&m.Vehicle) }

// PlayerExitVehicle shows another player getting out.
type PlayerExitVehicle struct {
	Player  uint16
	Vehicle uint16
}

// Kind implements [Message].
func (*PlayerExitVehicle) Kind() Kind { return rpc(154) }

func (m *PlayerExitVehicle) code(c *coder) {
	c.u16(&m.Player)
	c.u16(&m.Vehicle)
}

// PutPlayerInVehicle seats the receiver at once.
type PutPlayerInVehicle struct {
	Vehicle uint16
	Seat    uint8 // 0 drives
}

// Kind implements [Message].
func (*PutPlayerInVehicle) Kind() Kind { return rpc(70) }

func (m *PutPlayerInVehicle) code(c *coder) {
	c.u16(&m.Vehicle)
	c.u8(&m.Seat)
}

// RemovePlayerFromVehicle makes the receiver get out.
type RemovePlayerFromVehicle struct{}

// Kind implements [Message].
func (*RemovePlayerFromVehicle) Kind() Kind { return rpc(71) }

func (*RemovePlayerFromVehicle) code(*coder) {}
