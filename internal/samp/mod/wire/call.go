package wire

import "fmt"

// The ops of calls.
const (
	OpCall    Op = 0x10
	OpResult  Op = 0x11
	OpFailure Op = 0x12
)

// MaxCallPayload leaves room in an RPC for the frame, and for sealing it.
const MaxCallPayload = 60 << 10

// CheckCallPayload says why a call or a result cannot carry payload.
func CheckCallPayload(payload []byte) error {
	if len(payload) > MaxCallPayload {
		return fmt.Errorf("the payload has %d bytes, and the most is %d; send a blob", len(payload), MaxCallPayload)
	}
	return nil
}

// Error is why a call or a blob failed: a name for programs, and text for people.
type Error struct{ Code, Text string }

func (e *Error) code(c *Coder) {
	const maxText = 1024
	text := Cut(e.Text, maxText)
	c.S8(&e.Code)
	c.S16(&text)
	if !c.reading {
		return
	}
	e.Text = Cut(text, maxText)
	if CheckName(e.Code) != nil {
		e.Code = "invalid"
	}
}

// Call asks the other end for a Result or a Failure with its ID.
type Call struct {
	ID      uint32
	Name    string
	Payload []byte
}

// Op implements [Frame].
func (*Call) Op() Op { return OpCall }

// Code implements [Frame].
func (f *Call) Code(c *Coder) {
	c.U32(&f.ID)
	c.S8(&f.Name)
	c.B16(&f.Payload)
}

// Result answers a call.
type Result struct {
	ID      uint32
	Payload []byte
}

// Op implements [Frame].
func (*Result) Op() Op { return OpResult }

// Code implements [Frame].
func (f *Result) Code(c *Coder) {
	c.U32(&f.ID)
	c.B16(&f.Payload)
}

// Failure answers a call that has no result.
type Failure struct {
	ID  uint32
	Why Error
}

// Op implements [Frame].
func (*Failure) Op() Op { return OpFailure }

// Code implements [Frame].
func (f *Failure) Code(c *Coder) {
	c.U32(&f.ID)
	f.Why.code(c)
}
