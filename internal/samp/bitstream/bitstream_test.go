package bitstream

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"knight/internal/samp/geom"
)

// model spells a stream with one character for each bit.
type model string

func (m *model) bits(v uint32, n int) {
	for n--; n >= 0; n-- {
		*m += model('0' + rune(v>>n&1))
	}
}

func (m *model) little(v uint64, size int) {
	for i := range size {
		m.bits(uint32(v>>(8*i)), 8)
	}
}

func (m *model) compressed(v uint32, size int) {
	for ; size > 1 && v>>(8*(size-1)) == 0; size-- {
		*m += "1"
	}
	if v < 16 {
		*m += "1"
		m.bits(v, 4)
		return
	}
	*m += "0"
	m.little(uint64(v), size)
}

func (m model) bytes() []byte {
	out := make([]byte, (len(m)+7)/8)
	for i := range len(m) {
		out[i/8] |= (m[i] - '0') << (7 - i%8)
	}
	return out
}

// step writes one random value to both, and returns how to check reading it.
func step(rng *rand.Rand, w *Writer, m *model) func(*Reader) bool {
	v, n := rng.Uint32()>>rng.IntN(33), rng.IntN(33)
	data := make([]byte, rng.IntN(14))
	for i := range data {
		data[i] = byte(rng.Uint32())
	}
	switch rng.IntN(8) {
	case 0:
		w.Bits(v, n)
		m.bits(v, n)
		return func(r *Reader) bool { return uint64(r.Bits(n)) == uint64(v)&(1<<n-1) }
	case 1:
		w.Bit(v&1 == 1)
		m.bits(v, 1)
		return func(r *Reader) bool { return r.Bit() == (v&1 == 1) }
	case 2:
		w.Uint8(uint8(n))
		w.Uint16(uint16(v))
		m.little(uint64(n)|uint64(v)<<8, 3)
		return func(r *Reader) bool { return r.Uint8() == uint8(n) && r.Uint16() == uint16(v) }
	case 3:
		wide := rng.Uint64()
		w.Uint64(wide)
		m.little(wide, 8)
		return func(r *Reader) bool { return r.Uint64() == wide }
	case 4:
		w.Compressed16(uint16(v))
		m.compressed(v&0xFFFF, 2)
		return func(r *Reader) bool { return r.Compressed16() == uint16(v) }
	case 5:
		w.Compressed32(v)
		m.compressed(v, 4)
		return func(r *Reader) bool { return r.Compressed32() == v }
	case 6:
		var part model
		for _, b := range data {
			part.bits(uint32(b), 8)
		}
		part = part[:rng.IntN(len(part)+1)]
		w.Append(data, len(part))
		*m += part
		return func(r *Reader) bool {
			return bytes.Equal(r.AppendBits([]byte{7}, len(part)), append([]byte{7}, part.bytes()...))
		}
	default:
		w.Aligned(data)
		m.bits(0, -len(*m)&7)
		for _, b := range data {
			m.bits(uint32(b), 8)
		}
		return func(r *Reader) bool { return bytes.Equal(r.Aligned(len(data)), data) }
	}
}

func FuzzAgainstModel(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		rng := rand.New(rand.NewPCG(seed, 0))
		w := NewWriter(bytes.Repeat([]byte{0xFF}, 64))
		var m model
		var checks []func(*Reader) bool
		for range 40 {
			checks = append(checks, step(rng, &w, &m))
		}
		if w.Len() != len(m) || !bytes.Equal(w.Bytes(), m.bytes()) {
			t.Fatalf("wrote %d bits %x, want %d bits %x", w.Len(), w.Bytes(), len(m), m.bytes())
		}
		whole, cut := NewReader(w.Bytes(), w.Len()), NewReader(w.Bytes(), rng.IntN(w.Len()))
		for i, check := range checks {
			if !check(&whole) {
				t.Fatalf("value %d reads back wrong", i)
			}
			check(&cut)
		}
		if whole.Err() != nil || whole.Remaining() != 0 || !errors.Is(cut.Err(), ErrShort) {
			t.Fatalf("whole: %v with %d bits left; cut: %v", whole.Err(), whole.Remaining(), cut.Err())
		}
	})
}

func TestKnownBytes(t *testing.T) {
	for want, write := range map[string]func(*Writer){
		"8: F0":                             func(w *Writer) { w.Compressed32(0) },
		"12: E5 00":                         func(w *Writer) { w.Compressed32(80) },
		"17: 7E 04 80":                      func(w *Writer) { w.Compressed16(2556) },
		"6: C0":                             func(w *Writer) { w.Huffman(nil) },
		"26: 84 1F 08 80":                   func(w *Writer) { w.Huffman([]byte("Hi")) },
		"52: 5F F7 FF F7 FF F7 F0":          func(w *Writer) { w.PackedQuat(geom.Quat{W: 0.5, X: -0.5, Y: 0.5, Z: -0.5}) },
		"52: 10 00 00 00 0F FF F0":          func(w *Writer) { w.PackedQuat(geom.Quat{Z: -270}) },
		"80: 00 00 A0 40 FF 7F CC CC 99 19": func(w *Writer) { w.PackedVector(geom.Vec3{Y: 3, Z: -4}) },
		"32: 00 00 00 00":                   func(w *Writer) { w.PackedVector(geom.Vec3{X: 0.000009}) },
	} {
		var w Writer
		write(&w)
		if got := fmt.Sprintf("%d: % X", w.Len(), w.Bytes()); got != want {
			t.Errorf("wrote %s, want %s", got, want)
		}
	}
}

func TestReadPacked(t *testing.T) {
	r := NewReader([]byte{0, 0, 0xA0, 0x40, 0xFF, 0x7F, 0xCC, 0xCC, 0x99, 0x19, 0x5F, 0xF7, 0xFF, 0xF7, 0xFF, 0xF7, 0xF0}, 132)
	v, q := r.PackedVector(), r.PackedQuat()
	if got, want := fmt.Sprintf("%.3f %.3f", v, q), "{-0.000 3.000 -4.000} {0.500 -0.500 0.500 -0.500}"; got != want || r.Remaining() != 0 {
		t.Errorf("read %s with %d bits left, want %s", got, r.Remaining(), want)
	}
}

func TestFirstErrorSticks(t *testing.T) {
	r := NewReader([]byte{0xFF, 0xFF}, 99)
	r.SetPosition(4)
	r.Uint16()
	r.Fail(ErrTooLong)
	if r.Bit() || r.Position() != 4 || !errors.Is(r.Err(), ErrShort) {
		t.Errorf("at %d with %v", r.Position(), r.Err())
	}
}

func TestHugeLengthsAreShort(t *testing.T) {
	for _, n := range []int{-1, math.MinInt, math.MaxInt, math.MaxInt/4 + 1} {
		a, b := NewReader([]byte{1}, 8), NewReader([]byte{1}, 8)
		if a.Aligned(n) != nil || b.AppendBits(nil, n) != nil || a.Err() == nil || b.Err() == nil {
			t.Errorf("a length of %d gave %v and %v", n, a.Err(), b.Err())
		}
	}
}

func TestHuffmanLimit(t *testing.T) {
	var w Writer
	w.Huffman([]byte("four"))
	r := NewReader(w.Bytes(), w.Len())
	if got := r.AppendHuffman(nil, 3); len(got) != 0 || !errors.Is(r.Err(), ErrTooLong) {
		t.Errorf("read %q, %v", got, r.Err())
	}
}

func FuzzHuffman(f *testing.F) {
	var all model
	for b := range uint32(256) {
		all.bits(b, 8)
	}
	f.Add(all.bytes())
	f.Add([]byte(strings.Repeat("\x00", 5000)))
	f.Fuzz(func(t *testing.T, text []byte) {
		raw := NewReader(text, 8*len(text))
		if got := raw.AppendHuffman(nil, 10); len(got) > 10 {
			t.Fatalf("read %d bytes", len(got))
		}
		var w Writer
		w.Bit(true)
		w.Huffman(text)
		r := NewReader(w.Bytes(), w.Len())
		r.Bit()
		n := HuffmanFit(text)
		if got := r.AppendHuffman(nil, n); n < min(len(text), 4095) || !bytes.Equal(got, text[:n]) || r.Remaining() != 0 {
			t.Fatalf("read %x, want %x (%v)", got, text[:n], r.Err())
		}
	})
}
