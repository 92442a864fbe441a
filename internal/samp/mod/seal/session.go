package seal

import (
	"encoding/binary"
	"errors"

	"github.com/flynn/noise"

	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

const (
	// Each delivery has an order of its own, and so its own lane of nonces. A nonce's
	// lane is its remainder when divided by the number of lanes. No lane outdates another.
	lanes = 4
	// innerHead is the RPC id and the length in bits.
	innerHead  = 1 + 4
	maxPayload = 65535
)

// Why a sealed frame is refused.
var (
	ErrTampered  = errors.New("the frame was changed, or sealed with another key")
	ErrReplayed  = errors.New("the frame has come before, or is older than one that has")
	ErrMalformed = errors.New("the frame's length in bits does not fit its payload")
)

// RPC is what a sealed frame hides.
type RPC struct {
	ID      uint8
	Payload []byte
	Bits    int
}

// Session seals for the other end, and opens what that end has sealed.
type Session struct {
	out, in noise.Cipher
	// Both count in each lane: the frames sent, and the least number still good.
	sent, next [lanes]uint64
	unordered  window
}

func laneOf(how protocol.Delivery) uint64 {
	switch how {
	case protocol.Unreliable:
		return 1
	case protocol.Bulk:
		return 2
	case protocol.Unordered:
		return unorderedLane
	}
	return 0
}

// Seal fills f, in the memory that it has. The frames of one delivery must
// leave in the order of their sealing.
func (s *Session) Seal(f *wire.Sealed, r RPC, how protocol.Delivery) {
	lane := laneOf(how)
	f.Nonce = s.sent[lane]*lanes + lane
	s.sent[lane]++
	plain := binary.LittleEndian.AppendUint32(append(f.Ciphertext[:0], r.ID), uint32(r.Bits))
	plain = append(plain, r.Payload...)
	f.Ciphertext = s.out.Encrypt(plain[:0], f.Nonce, nil, plain)
}

// Open decrypts into buffer, which it may outgrow. A frame that is not
// authentic changes nothing.
func (s *Session) Open(buffer []byte, f *wire.Sealed) (RPC, error) {
	plain, err := s.in.Decrypt(buffer[:0], f.Nonce, nil, f.Ciphertext)
	if err != nil {
		return RPC{}, ErrTampered
	}
	if !s.fresh(f.Nonce%lanes, f.Nonce/lanes) {
		return RPC{}, ErrReplayed
	}
	if len(plain) < innerHead {
		return RPC{}, ErrMalformed
	}
	bits, payload := uint64(binary.LittleEndian.Uint32(plain[1:])), plain[innerHead:]
	if len(payload) > maxPayload || (bits+7)/8 != uint64(len(payload)) {
		return RPC{}, ErrMalformed
	}
	// A plain RPC has no bits past its length, and filters count on that.
	if used := bits % 8; used != 0 {
		payload[len(payload)-1] &= 0xff << (8 - used)
	}
	return RPC{ID: plain[0], Payload: payload, Bits: int(bits)}, nil
}
