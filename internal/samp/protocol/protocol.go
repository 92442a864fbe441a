// Package protocol describes SA-MP's RPCs and sync packets. Each message has
// one code method that both writes and reads it, for server and bot alike.
//
// It checks only form: length, text limits and finite floats. Whether an id is
// alive or a value is allowed is for the game to decide.
package protocol

import (
	"errors"
	"strconv"

	"knight/internal/samp/bitstream"
	"knight/internal/text/codepage"
)

// None is the id of no player, vehicle, object, actor or textdraw.
const None = 0xFFFF

// The ways in which parsing and decoding fail.
var (
	ErrShort     = bitstream.ErrShort
	ErrTooLong   = bitstream.ErrTooLong
	ErrNotFinite = errors.New("number is not finite")
	ErrWrongKind = errors.New("frame holds another kind of message")
)

// Dialect is what one client's bytes depend on. Clients of equal dialects can
// share an encoded message.
type Dialect struct {
	DL   bool           // 0.3.DL, not 0.3.7
	Page *codepage.Page // nil is the default page
}

// Colour is 0xRRGGBBAA, in whatever order a message carries it.
type Colour uint32

// Kind is an RPC id or a packet id. The two are numbered apart.
type Kind struct {
	RPC bool
	ID  uint8
}

func (k Kind) String() string {
	if k.RPC {
		return "RPC " + strconv.Itoa(int(k.ID))
	}
	return "packet " + strconv.Itoa(int(k.ID))
}

func rpc(id uint8) Kind    { return Kind{RPC: true, ID: id} }
func packet(id uint8) Kind { return Kind{ID: id} }

// Message is a pointer to one of this package's message types.
type Message interface {
	Kind() Kind
	code(*coder)
}
