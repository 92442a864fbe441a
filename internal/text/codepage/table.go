package codepage

import (
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// escape plus a byte is the private-use character that stands for that byte
// where the page gives it no meaning.
const escape = 0xF700

// table maps a page's codes above ASCII to characters, one to one. A code is one byte, or two
// with the first as the high byte.
type table struct {
	runes map[uint16]rune
	codes map[rune]uint16
}

func newTable(enc encoding.Encoding, pairs bool) *table {
	t := &table{runes: map[uint16]rune{}, codes: map[rune]uint16{}}
	decoder := enc.NewDecoder()
	var out [2 * utf8.UTFMax]byte
	add := func(code int, in ...byte) {
		n, _, err := decoder.Transform(out[:], in, true)
		r, size := utf8.DecodeRune(out[:n])
		if _, taken := t.codes[r]; err == nil && size == n && r != utf8.RuneError && !taken {
			t.runes[uint16(code)], t.codes[r] = r, uint16(code)
		}
	}
	for code := 0x80; code <= 0xFF; code++ {
		add(code, byte(code))
		if _, ok := t.runes[uint16(code)]; !ok {
			t.runes[uint16(code)], t.codes[escape+rune(code)] = escape+rune(code), uint16(code)
		}
	}
	for code := 0x8140; pairs && code <= 0xFEFE; code++ {
		add(code, byte(code>>8), byte(code))
	}
	return t
}

func (t *table) code(r rune) uint16 {
	if r < utf8.RuneSelf {
		return uint16(r)
	}
	if code, ok := t.codes[r]; ok {
		return code
	}
	return '?'
}

// next decodes the first character of text.
func (t *table) next(text []byte) (r rune, size int) {
	if text[0] < utf8.RuneSelf {
		return rune(text[0]), 1
	}
	if len(text) > 1 {
		if r, ok := t.runes[uint16(text[0])<<8|uint16(text[1])]; ok {
			return r, 2
		}
	}
	return t.runes[uint16(text[0])], 1
}

func width(code uint16) int {
	if code > 0xFF {
		return 2
	}
	return 1
}
