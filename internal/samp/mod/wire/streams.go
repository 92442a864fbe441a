package wire

import "knight/internal/samp/protocol"

// The ops of streams. docs/reference/details/wire-streams.md has their meaning.
const (
	OpStreamWatch   Op = 0x30
	OpStreamStart   Op = 0x31
	OpStreamData    Op = 0x32
	OpStreamStep    Op = 0x33
	OpStreamBegin   Op = 0x34
	OpStreamChange  Op = 0x35
	OpStreamEnd     Op = 0x36
	OpStreamRefusal Op = 0x37
)

const (
	// FirstStreamID is the lowest that is not reserved.
	FirstStreamID = 10
	// MaxWatched is how many types one mod may watch.
	MaxWatched = 64
	// MaxState is the size of the largest state.
	MaxState = 60000
	// ServerOwner stands in the place of a player id for the server.
	ServerOwner = 0xFFFF
)

// DataDelivery is how the data of a stream travels.
func DataDelivery(reliable bool) protocol.Delivery {
	if reliable {
		return protocol.Ordered
	}
	return protocol.Unordered
}

// Action is a step in the life of a stream.
type Action = uint8

// The actions.
const (
	Start Action = iota
	Pause
	Resume
	Stop
	Transfer
)

// The flags of a [StreamStatus].
const (
	FlagPaused = 1 << iota
	FlagLagging
	FlagYours
	FlagReliable
)

// StreamStatus is all about a stream that can change, but for its state.
type StreamStatus struct {
	Owner              uint16
	Flags              uint8
	MaxSize, RateLimit uint16
}

func (s *StreamStatus) code(c *Coder) {
	c.U16(&s.Owner)
	c.U8(&s.Flags)
	c.U16(&s.MaxSize)
	c.U16(&s.RateLimit)
}

// StreamWatch replaces the list of types that a mod wants to see.
type StreamWatch struct{ Types []string }

// Op implements [Frame].
func (*StreamWatch) Op() Op { return OpStreamWatch }

// Code implements [Frame].
func (f *StreamWatch) Code(c *Coder) { List(c, &f.Types, c.S8) }

// StreamStart asks for a stream of the mod's own.
type StreamStart struct {
	ID    uint16
	Type  string
	State []byte
}

// Op implements [Frame].
func (*StreamStart) Op() Op { return OpStreamStart }

// Code implements [Frame].
func (f *StreamStart) Code(c *Coder) {
	c.U16(&f.ID)
	c.S8(&f.Type)
	c.B16(&f.State)
}

// StreamData is a new state, from the owner or to a viewer.
type StreamData struct {
	Handle, Sequence uint32
	State            []byte
}

// Op implements [Frame].
func (*StreamData) Op() Op { return OpStreamData }

// Code implements [Frame].
func (f *StreamData) Code(c *Coder) {
	c.U32(&f.Handle)
	c.U32(&f.Sequence)
	c.B16(&f.State)
}

// StreamStep is an owner's request to pause, resume, stop or transfer.
type StreamStep struct {
	Handle uint32
	Action Action
	Player uint16
}

// Op implements [Frame].
func (*StreamStep) Op() Op { return OpStreamStep }

// Code implements [Frame].
func (f *StreamStep) Code(c *Coder) {
	c.U32(&f.Handle)
	c.U8(&f.Action)
	c.U16(&f.Player)
}

// StreamBegin shows a stream to a mod.
type StreamBegin struct {
	Handle, Session uint32
	ID              uint16
	Type            string
	Status          StreamStatus
	Sequence        uint32
	State           []byte
}

// Op implements [Frame].
func (*StreamBegin) Op() Op { return OpStreamBegin }

// Code implements [Frame].
func (f *StreamBegin) Code(c *Coder) {
	c.U32(&f.Handle)
	c.U32(&f.Session)
	c.U16(&f.ID)
	c.S8(&f.Type)
	f.Status.code(c)
	c.U32(&f.Sequence)
	c.B16(&f.State)
}

// StreamChange replaces the status of a stream.
type StreamChange struct {
	Handle uint32
	Status StreamStatus
}

// Op implements [Frame].
func (*StreamChange) Op() Op { return OpStreamChange }

// Code implements [Frame].
func (f *StreamChange) Code(c *Coder) {
	c.U32(&f.Handle)
	f.Status.code(c)
}

// StreamEnd undoes a [StreamBegin].
type StreamEnd struct {
	Handle uint32
	Reason string
}

// Op implements [Frame].
func (*StreamEnd) Op() Op { return OpStreamEnd }

// Code implements [Frame].
func (f *StreamEnd) Code(c *Coder) {
	c.U32(&f.Handle)
	c.S8(&f.Reason)
}

// StreamRefusal answers a start or a step that changed nothing.
type StreamRefusal struct {
	Action Action
	// Subject is the id of a start, and the handle of a step.
	Subject uint32
	Reason  string
}

// Op implements [Frame].
func (*StreamRefusal) Op() Op { return OpStreamRefusal }

// Code implements [Frame].
func (f *StreamRefusal) Code(c *Coder) {
	c.U8(&f.Action)
	c.U32(&f.Subject)
	c.S8(&f.Reason)
}
