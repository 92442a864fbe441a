package wire

import (
	"fmt"
	"math"
)

// The ops of blobs.
const (
	OpOffer    Op = 0x20
	OpCredit   Op = 0x21
	OpData     Op = 0x22
	OpWithdraw Op = 0x23
	OpDecline  Op = 0x24
)

const (
	// MaxMeta is the size of the largest meta of an offer.
	MaxMeta = 1024
	// MaxPiece is the most that one Data carries.
	MaxPiece = 4096
)

// CheckBlob says why a blob cannot be offered.
func CheckBlob(name string, data, meta []byte) error {
	switch {
	case len(meta) > MaxMeta:
		return fmt.Errorf("meta has %d bytes, and the most is %d", len(meta), MaxMeta)
	case len(data) > math.MaxInt32:
		return fmt.Errorf("a blob of %d bytes is too large for any server", len(data))
	}
	return CheckName(name)
}

// Offer asks whether the other end wants a blob.
type Offer struct {
	ID   uint32
	Name string
	Size uint32
	Meta []byte
}

// Op implements [Frame].
func (*Offer) Op() Op { return OpOffer }

// Code implements [Frame].
func (f *Offer) Code(c *Coder) {
	c.U32(&f.ID)
	c.S8(&f.Name)
	c.U32(&f.Size)
	c.B16(&f.Meta)
}

// Credit tells the sender how much has arrived, and up to which offset it may
// send. The first accepts the offer.
type Credit struct{ ID, Received, Limit uint32 }

// Op implements [Frame].
func (*Credit) Op() Op { return OpCredit }

// Code implements [Frame].
func (f *Credit) Code(c *Coder) {
	c.U32(&f.ID)
	c.U32(&f.Received)
	c.U32(&f.Limit)
}

// Data is a piece of a blob. It travels as Bulk.
type Data struct {
	ID, Offset uint32
	Bytes      []byte
}

// Op implements [Frame].
func (*Data) Op() Op { return OpData }

// Code implements [Frame].
func (f *Data) Code(c *Coder) {
	c.U32(&f.ID)
	c.U32(&f.Offset)
	c.B16(&f.Bytes)
}

// Withdraw is how the sender ends a blob early.
type Withdraw Failure

// Op implements [Frame].
func (*Withdraw) Op() Op { return OpWithdraw }

// Code implements [Frame].
func (f *Withdraw) Code(c *Coder) { (*Failure)(f).Code(c) }

// Decline is how the receiver refuses a blob, or ends it early.
type Decline Failure

// Op implements [Frame].
func (*Decline) Op() Op { return OpDecline }

// Code implements [Frame].
func (f *Decline) Code(c *Coder) { (*Failure)(f).Code(c) }
