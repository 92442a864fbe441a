// Package textfile reads text as the editors of any system save it.
package textfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Error reports a file in an encoding that cannot be read without guessing.
type Error struct {
	Line   int    // of the first character at fault, from 1
	Reason string // the cause and the cure
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

const (
	bom   = "\uFEFF"
	ctrlZ = "\x1a"
)

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode returns the text of a UTF-8 or UTF-16 file, without its byte order
// mark or a closing Ctrl-Z, and with every line ending in LF. Any error is an
// *Error.
func Decode(data []byte) (string, error) {
	text := string(data)
	if order := utf16Order(data); order != nil {
		var whole bool
		if text, whole = fromUTF16(data, order); !whole {
			return "", errorAfter(text, "the file is UTF-16, but damaged here")
		}
	}
	for i, r := range text {
		switch {
		case r == 0:
			return "", errorAfter(text[:i], "a NUL character: the file is UTF-32, a mix of encodings, or not text")
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			return "", errorAfter(text[:i], fmt.Sprintf("byte 0x%02X is not UTF-8: the file seems to be in a Windows (ANSI) encoding", text[i]))
		}
	}
	return newlines.Replace(strings.TrimRight(strings.TrimLeft(text, bom), ctrlZ)), nil
}

func errorAfter(good, cause string) *Error {
	return &Error{
		Line:   1 + strings.Count(newlines.Replace(good), "\n"),
		Reason: cause + "; save it as UTF-8",
	}
}

// utf16Order returns nil unless data is UTF-16. Without a byte order mark the
// sign is the zero high byte of ASCII characters, which code is full of.
func utf16Order(data []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return binary.BigEndian
	}
	// Only the start counts, so that UTF-8 with UTF-16 appended, as
	// PowerShell's >> leaves it, is refused instead of misread.
	switch {
	case len(data) < 2:
		return nil
	case data[0] != 0 && data[1] == 0:
		return binary.LittleEndian
	case data[0] == 0 && data[1] != 0:
		return binary.BigEndian
	}
	return nil
}

// fromUTF16 returns the text up to the first damage, and whether there was none.
func fromUTF16(data []byte, order binary.ByteOrder) (text string, whole bool) {
	out := make([]byte, 0, len(data)/2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) {
			if len(data) < 4 {
				return string(out), false
			}
			data = data[2:]
			if r = utf16.DecodeRune(r, rune(order.Uint16(data))); r == utf8.RuneError {
				return string(out), false
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return string(out), len(data) == 0 || string(data) == ctrlZ
}
