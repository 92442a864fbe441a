package world

import (
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"knight/internal/samp/bitstream"
)

// layoutBits is a payload as a string of 0 and 1. It shares no code with the
// server's encoder, apart from the Huffman codes, which the recordings pin.
type layoutBits struct{ strings.Builder }

func (b *layoutBits) number(v uint32, bytes int) {
	for i := range bytes {
		fmt.Fprintf(b, "%08b", uint8(v>>(8*i)))
	}
}

func (b *layoutBits) text(s string) {
	for _, c := range []byte(s) {
		b.number(uint32(c), 1)
	}
}

func (b *layoutBits) field(kind string, value any) {
	text := fmt.Sprint(value)
	number, _ := strconv.ParseFloat(text, 64)
	whole := uint32(int64(number))
	size := map[string]int{"8": 1, "16": 2, "32": 4}[strings.TrimLeft(kind, "ustr")]
	switch kind {
	case "bit":
		b.WriteString(text)
	case "u8", "u16", "u32":
		b.number(whole, size)
	case "f32":
		b.number(math.Float32bits(float32(number)), 4)
	case "abgr": // from a script's RGBA
		b.number(bits.ReverseBytes32(whole), 4)
	case "argb>abgr":
		b.number(whole&0xFF00FF00|whole>>16&0xFF|whole&0xFF<<16, 4)
	case "str8", "str16", "str32":
		b.number(uint32(len(text)), size)
		b.text(text)
	case "fix32":
		b.text(text + strings.Repeat("\x00", 32-len(text)))
	case "huff":
		var w bitstream.Writer
		w.Huffman([]byte(text))
		var coded layoutBits
		coded.text(string(w.Bytes()))
		b.WriteString(coded.String()[:w.Len()])
	default:
		panic("no such kind of field: " + kind)
	}
}

// layoutLine writes a message as a transcript has it. A layout is the id, and
// then fields: kind:N is the call's argument N, kind:N-M several, and kind=V a constant.
func layoutLine(layout string, args []any) string {
	words := strings.Fields(layout)
	var b layoutBits
	for _, word := range words[1:] {
		if kind, constant, ok := strings.Cut(word, "="); ok {
			b.field(kind, constant)
			continue
		}
		kind, span, _ := strings.Cut(word, ":")
		ends := strings.Split(span, "-")
		first, _ := strconv.Atoi(ends[0])
		last, _ := strconv.Atoi(ends[len(ends)-1])
		for _, arg := range args[first : last+1] {
			b.field(kind, arg)
		}
	}
	var payload []byte
	for rest := b.String() + "0000000"; len(rest) >= 8; rest = rest[8:] {
		c, _ := strconv.ParseUint(rest[:8], 2, 8)
		payload = append(payload, byte(c))
	}
	return fmt.Sprintf("%s %d %x", words[0], b.Len(), payload)
}
