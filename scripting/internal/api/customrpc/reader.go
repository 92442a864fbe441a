package customrpc

import (
	"bytes"
	"math"
	"math/big"

	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// Reader reads values from a payload, in little-endian order. A bad payload never
// makes it throw. A read that fails returns 0, `false`, `""` or no bytes, and so does
// every later read. Call `valid()` once, after the last read.
//
//knight:class payloads
type Reader struct {
	bind.Instance
	r rpc.Reader
}

// RPCReader returns a reader of a copy of some bytes.
//
//knight:func payloads
func RPCReader(data bind.Payload) *Reader {
	return &Reader{r: rpc.NewReader(bytes.Clone(data), 8*len(data))}
}

// byteCount is a number of bytes that may itself come from a payload. So a value that
// is out of range must fail the read or the match, and not throw.
type byteCount int

//knight:arg number
func argByteCount(a vm.Arg) byteCount {
	n := a.Number()
	if n != math.Trunc(n) {
		a.Expect("an integer")
	}
	return byteCount(max(-1, min(n, 2*rpc.MaxPayload)))
}

// Int8 reads one byte, signed.
//
//knight:method name=read_int8
func (r *Reader) Int8() int64 { return int64(r.r.Int8()) }

// Uint8 reads one byte, unsigned.
//
//knight:method name=read_uint8
func (r *Reader) Uint8() int64 { return int64(r.r.Uint8()) }

// Int16 reads two bytes, signed.
//
//knight:method name=read_int16
func (r *Reader) Int16() int64 { return int64(r.r.Int16()) }

// Uint16 reads two bytes, unsigned.
//
//knight:method name=read_uint16
func (r *Reader) Uint16() int64 { return int64(r.r.Uint16()) }

// Int32 reads four bytes, signed.
//
//knight:method name=read_int32
func (r *Reader) Int32() int64 { return int64(r.r.Int32()) }

// Uint32 reads four bytes, unsigned.
//
//knight:method name=read_uint32
func (r *Reader) Uint32() int64 { return int64(r.r.Uint32()) }

// Int64 reads eight bytes, signed.
//
//knight:method name=read_int64
func (r *Reader) Int64() *big.Int { return big.NewInt(r.r.Int64()) }

// Uint64 reads eight bytes, unsigned.
//
//knight:method name=read_uint64
func (r *Reader) Uint64() *big.Int { return new(big.Int).SetUint64(r.r.Uint64()) }

// Float reads a 32-bit float (IEEE 754). The read fails for NaN and the infinities,
// because they crash game clients if they are relayed.
//
//knight:method name=read_float
func (r *Reader) Float() float64 { return float64(r.r.Float()) }

// Double reads a 64-bit float (IEEE 754). The read fails for NaN and the infinities.
//
//knight:method name=read_double
func (r *Reader) Double() float64 { return r.r.Double() }

// Bool reads one byte, which is true unless it is zero.
//
//knight:method name=read_bool
func (r *Reader) Bool() bool { return r.r.Bool() }

// Bit reads one bit. Later reads continue from the next bit, not from the next byte.
//
//knight:method name=read_bit
func (r *Reader) Bit() bool { return r.r.Bit() }

// String16 reads a two-byte length, and then that many bytes of UTF-8. The read fails
// if the length is over `max`. Invalid UTF-8 becomes U+FFFD.
//
//knight:method name=read_string
func (r *Reader) String16(max_ bind.Optional[byteCount]) string {
	return r.r.String16(int(max_.Or(rpc.MaxPayload)))
}

// String8 works like `read_string`, with a one-byte length.
//
//knight:method name=read_string8
func (r *Reader) String8(max_ bind.Optional[byteCount]) string {
	return r.r.String8(int(max_.Or(rpc.MaxPayload)))
}

// String32 works like `read_string`, with a four-byte length.
//
//knight:method name=read_string32
func (r *Reader) String32(max_ bind.Optional[byteCount]) string {
	return r.r.String32(int(max_.Or(rpc.MaxPayload)))
}

// CString reads at most `max` bytes of UTF-8, and the zero byte that ends them.
//
//knight:method name=read_cstring
func (r *Reader) CString(max_ bind.Optional[byteCount]) string {
	return r.r.CString(int(max_.Or(rpc.MaxPayload)))
}

// Bytes reads `n` bytes, or all that is left.
//
//knight:method name=read_bytes
func (r *Reader) Bytes(n bind.Optional[byteCount]) []byte {
	return r.r.Bytes(int(n.Or(byteCount(r.r.Remaining()))))
}

// Skip moves forward by `n` bytes.
//
//knight:method
func (r *Reader) Skip(n byteCount) { r.r.Skip(int(n)) }

// MoveTo moves to `n` bytes from the start.
//
//knight:method name=seek
func (r *Reader) MoveTo(n byteCount) { r.r.Seek(int(n)) }

// Reset goes back to the start, and clears a failure.
//
//knight:method
func (r *Reader) Reset() { r.r.Reset() }

// Position returns the current position, in whole bytes from the start.
//
//knight:method
func (r *Reader) Position() int { return r.r.Position() }

// Remaining returns how many whole bytes are left to read. After a failed read it returns 0.
//
//knight:method
func (r *Reader) Remaining() int { return r.r.Remaining() }

// Valid returns whether every read and move has succeeded.
//
//knight:method
func (r *Reader) Valid() bool { return r.r.Valid() }
