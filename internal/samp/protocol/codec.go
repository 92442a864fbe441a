package protocol

import (
	"reflect"
	"slices"

	"knight/internal/samp/bitstream"
)

const timestampBytes = 5

// Frame is a message whose kind is known and whose fields are still unread.
type Frame struct {
	Kind    Kind
	Payload []byte // starts on a byte boundary
	Bits    int
}

// Codec encodes and decodes in memory that it reuses. Its zero value is ready,
// and it serves one goroutine.
type Codec struct {
	coder  coder
	framed []byte // the last RPC that Encode returned
	parsed []byte // the last payload that Parse had to copy
}

// Encode returns the whole body of a RakNet message, valid until the next
// Encode. It does not change m.
func (c *Codec) Encode(m Message, d Dialect) (body []byte, bits int) {
	kind, w := m.Kind(), &c.coder.w
	c.coder.Dialect, c.coder.reading = d, false
	w.Reset()
	if !kind.RPC {
		w.Uint8(kind.ID)
		m.code(&c.coder)
		return w.Bytes(), w.Len()
	}
	m.code(&c.coder)
	c.framed, bits = AppendRPC(c.framed[:0], kind.ID, w.Bytes(), w.Len())
	return c.framed, bits
}

// EncodeUncut is Encode without the game's limits on texts and lists, for bots that test
// a server. They are cut only where their count has too few bits.
func (c *Codec) EncodeUncut(m Message, d Dialect) (body []byte, bits int) {
	c.coder.uncut = true
	body, bits = c.Encode(m, d)
	c.coder.uncut = false
	return body, bits
}

// Decode clears m and fills it from f, ignoring bits after the last field.
// m shares no memory with f. After an error m must not be used.
func (c *Codec) Decode(m Message, f Frame, d Dialect) error {
	reflect.ValueOf(m).Elem().SetZero()
	if f.Kind != m.Kind() {
		return ErrWrongKind
	}
	c.coder.Dialect, c.coder.reading = d, true
	c.coder.r = bitstream.NewReader(f.Payload, f.Bits)
	m.code(&c.coder)
	return c.coder.r.Err()
}

// Parse finds the kind and payload of a RakNet message. The payload is valid
// until the next Parse, and while body is. If an RPC is cut short after its
// id, the frame's Kind comes with the error.
func (c *Codec) Parse(body []byte, bits int) (Frame, error) {
	bits = min(bits, 8*len(body))
	if bits >= 8*timestampBytes && body[0] == packetTimestamp {
		body, bits = body[timestampBytes:], bits-8*timestampBytes
	}
	switch {
	case bits < 8 || body[0] == packetTimestamp:
		return Frame{}, ErrShort
	case body[0] != packetRPC:
		return Frame{Kind: Packet(body[0]), Payload: c.withoutPadding(body[1:(bits+7)/8], bits%8), Bits: bits - 8}, nil
	case bits < 16:
		return Frame{}, ErrShort
	}
	r := bitstream.NewReader(body[2:], bits-16)
	size := int(r.Compressed32())
	c.parsed = r.AppendBits(c.parsed[:0], size)
	if err := r.Err(); err != nil {
		return Frame{Kind: RPC(body[1])}, err
	}
	return Frame{Kind: RPC(body[1]), Payload: c.parsed, Bits: size}, nil
}

// withoutPadding zeroes what follows the used bits of the last byte, which
// filters and scripts would otherwise take for part of the payload.
func (c *Codec) withoutPadding(payload []byte, used int) []byte {
	last := len(payload) - 1
	if used == 0 || payload[last]<<used == 0 {
		return payload
	}
	c.parsed = append(c.parsed[:0], payload...)
	c.parsed[last] &^= 0xff >> used
	return c.parsed
}

// Append is [AppendRPC] or [AppendPacket], whichever suits the kind.
func (k Kind) Append(dst, payload []byte, bits int) (body []byte, bodyBits int) {
	if k.RPC {
		return AppendRPC(dst, k.ID, payload, bits)
	}
	return AppendPacket(dst, k.ID, payload, bits)
}

// AppendPacket is [AppendRPC] for a packet: its id, and then the payload as it is.
func AppendPacket(dst []byte, id uint8, payload []byte, bits int) (body []byte, bodyBits int) {
	dst = append(slices.Grow(dst, bits/8+2), id)
	return append(dst, payload[:(bits+7)/8]...), 8*len(dst) + bits
}

// AppendRPC appends the frame of an RPC that carries the first bits of payload.
// bodyBits counts all of body, what dst held included.
func AppendRPC(dst []byte, id uint8, payload []byte, bits int) (body []byte, bodyBits int) {
	const spare = 16 // the header, and the word that the writer writes ahead
	dst = append(slices.Grow(dst, bits/8+spare), packetRPC, id)
	w := bitstream.NewWriter(dst)
	w.Aligned(dst) // copies dst onto itself, so that the stream goes on where dst ends
	w.Compressed32(uint32(bits))
	w.Append(payload, bits)
	if bits == 0 {
		w.Compressed32(0) // RakNet writes the length of nothing twice
	}
	return w.Bytes(), w.Len()
}
