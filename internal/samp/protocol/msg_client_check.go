package protocol

// ClientCheck asks the client about its memory.
type ClientCheck struct {
	Type    uint8
	Address uint32
	Offset  uint16
	Count   uint16
}

// Kind implements [Message].
func (*ClientCheck) Kind() Kind { return rpc(103) }

func (m *ClientCheck) code(c *coder) {
	c.u8(&m.Type)
	c.u32(&m.Address)
	c.u16(&m.Offset)
	c.u16(&m.Count)
}

// ClientCheckResponse answers a ClientCheck.
type ClientCheckResponse struct {
	Type    uint8
	Address uint32
	Result  uint8
}

// Kind implements [Message].
func (*ClientCheckResponse) Kind() Kind { return rpc(103) }

func (m *ClientCheckResponse) code(c *coder) {
	c.u8(&m.Type)
	c.u32(&m.Address)
	c.u8(&m.Result)
}
