package protocol

// ClientCheck asks the client about its memory.
//
//knight:message rpc 103 server
type ClientCheck struct {
	Type    uint8
	Address uint32
	Offset  uint16
	Count   uint16
}

func (m *ClientCheck) code(c *coder) {
	c.u8(&m.Type)
	c.u32(&m.Address)
	c.u16(&m.Offset)
	c.u16(&m.Count)
}

// ClientCheckResponse answers a ClientCheck.
//
//knight:message rpc 103 client
type ClientCheckResponse struct {
	Type    uint8
	Address uint32
	Result  uint8
}

func (m *ClientCheckResponse) code(c *coder) {
	c.u8(&m.Type)
	c.u32(&m.Address)
	c.u8(&m.Result)
}
