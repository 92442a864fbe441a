package raknet

import (
	"errors"

	"knight/internal/samp/bitstream"
)

// Reliability says whether a message is resent, and how it is ordered.
type Reliability uint8

// Ordering and sequencing hold within one of 32 channels. A sequenced message
// is dropped if a later one has already arrived; an ordered one waits its turn.
const (
	Unreliable Reliability = iota
	UnreliableSequenced
	Reliable
	ReliableOrdered
	ReliableSequenced
)

// wireUnreliable is how Unreliable is written. The others follow it.
const wireUnreliable = 6

func (r Reliability) reliable() bool  { return r >= Reliable }
func (r Reliability) sequenced() bool { return r == UnreliableSequenced || r == ReliableSequenced }
func (r Reliability) indexed() bool   { return r != Unreliable && r != Reliable }

// Range is a run of acknowledged message numbers, both ends included.
type Range struct{ First, Last uint16 }

// Message is a message, or one part of a split one, as it lies in a datagram.
type Message struct {
	Number      uint16
	Reliability Reliability
	Channel     uint8  // if ordered or sequenced
	Order       uint16 // if ordered or sequenced
	Split       bool
	SplitID     uint16
	Part, Parts uint32
	Bits        int
	Body        []byte // Bits, rounded up to bytes
}

// Datagram is the plain form of any datagram but a query or an offline message.
type Datagram struct {
	Acks     []Range
	Messages []Message
}

var (
	errBackwardRange = errors.New("ack range ends before it starts")
	errReliability   = errors.New("unknown reliability")
	errEmptyMessage  = errors.New("message has no body")
)

// IsOffline reports whether a plain datagram is one of the bare messages that
// open a connection, rather than a [Datagram].
func IsOffline(plain []byte) bool {
	return len(plain) > 0 && len(plain) <= 3 && plain[0]&0x80 == 0
}

// Decode replaces the contents of d, reusing its memory. Bodies point into
// plain. After an error, nothing in d may be used.
func (d *Datagram) Decode(plain []byte) error {
	d.Acks, d.Messages = d.Acks[:0], d.Messages[:0]
	r := bitstream.NewReader(plain, 8*len(plain))
	if r.Bit() {
		for n := r.Compressed16(); n > 0 && r.Err() == nil; n-- {
			single, first := r.Bit(), r.Uint16()
			last := first
			if !single {
				last = r.Uint16()
			}
			if last < first {
				r.Fail(errBackwardRange)
			}
			d.Acks = append(d.Acks, Range{first, last})
		}
	}
	for r.Err() == nil && r.Remaining() >= 16 {
		d.Messages = append(d.Messages, Message{})
		d.Messages[len(d.Messages)-1].decode(&r)
	}
	return r.Err()
}

func (m *Message) decode(r *bitstream.Reader) {
	m.Number = r.Uint16()
	m.Reliability = Reliability(r.Bits(4) - wireUnreliable)
	if m.Reliability > ReliableSequenced {
		r.Fail(errReliability)
	}
	if m.Reliability.indexed() {
		m.Channel, m.Order = uint8(r.Bits(5)), r.Uint16()
	}
	m.Split = r.Bit()
	if m.Split {
		m.SplitID, m.Part, m.Parts = r.Uint16(), r.Compressed32(), r.Compressed32()
	}
	m.Bits = int(r.Compressed16())
	if m.Bits == 0 {
		r.Fail(errEmptyMessage)
	}
	m.Body = r.Aligned(byteLen(m.Bits))
}

// Append appends the plain bytes of d to dst.
func (d *Datagram) Append(dst []byte) []byte {
	w := bitstream.NewWriter(dst[len(dst):])
	writeAcks(&w, d.Acks)
	for i := range d.Messages {
		d.Messages[i].encode(&w)
	}
	return append(dst, w.Bytes()...)
}

func writeAcks(w *bitstream.Writer, acks []Range) {
	w.Bit(len(acks) > 0)
	if len(acks) > 0 {
		w.Compressed16(uint16(len(acks)))
	}
	for _, ack := range acks {
		w.Bit(ack.First == ack.Last)
		w.Uint16(ack.First)
		if ack.First != ack.Last {
			w.Uint16(ack.Last)
		}
	}
}

func (m *Message) encode(w *bitstream.Writer) {
	m.encodeHeader(w)
	w.Aligned(m.Body[:byteLen(m.Bits)])
}

func (m *Message) encodeHeader(w *bitstream.Writer) {
	w.Uint16(m.Number)
	w.Bits(uint32(m.Reliability+wireUnreliable), 4)
	if m.Reliability.indexed() {
		w.Bits(uint32(m.Channel), 5)
		w.Uint16(m.Order)
	}
	w.Bit(m.Split)
	if m.Split {
		w.Uint16(m.SplitID)
		w.Compressed32(m.Part)
		w.Compressed32(m.Parts)
	}
	w.Compressed16(uint16(m.Bits))
}

// wireSize is the most bytes that encode adds to a datagram.
func (m *Message) wireSize() int {
	header := 5
	if m.Reliability.indexed() {
		header += 3
	}
	if m.Split {
		header += 7
	}
	return header + len(m.Body)
}
