package rpc

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"strings"
)

// Match is how a filter compares its bytes with its window.
type Match uint8

// The ways to match.
const (
	Prefix Match = iota
	Exact
	Contains
)

// String returns the name that scripts use.
func (m Match) String() string { return nameOf(m, "prefix", "exact", "contains") }

// Filter selects packets by their payload.
type Filter struct {
	Match Match
	Bytes []byte
	// Offset and Length cut a window from the payload. A nil Length means to
	// its end.
	Offset int
	Length *int
}

// Matches reports whether payload fits. A window that is negative or reaches
// past the payload never does. A nil filter takes everything.
func (f *Filter) Matches(payload []byte) bool {
	if f == nil {
		return true
	}
	if f.Offset < 0 || f.Offset > len(payload) {
		return false
	}
	window := payload[f.Offset:]
	if f.Length != nil {
		if *f.Length < 0 || *f.Length > len(window) {
			return false
		}
		window = window[:*f.Length]
	}
	switch f.Match {
	case Exact:
		return bytes.Equal(window, f.Bytes)
	case Contains:
		return bytes.Contains(window, f.Bytes)
	default:
		return bytes.HasPrefix(window, f.Bytes)
	}
}

func (f *Filter) clone() *Filter {
	if f == nil {
		return nil
	}
	c := *f
	c.Bytes = bytes.Clone(f.Bytes)
	if f.Length != nil {
		c.Length = new(*f.Length)
	}
	return &c
}

// ParseBytes turns a filter's text into bytes: {0x05} stands for one byte, and
// all else for its UTF-8. Whatever starts with "{0x" must be such an escape.
func ParseBytes(text string) ([]byte, error) {
	const opening = "{0x"
	out := make([]byte, 0, len(text))
	for {
		literal, rest, found := strings.Cut(text, opening)
		out = append(out, literal...)
		if !found {
			return out, nil
		}
		digits, after, closed := strings.Cut(rest, "}")
		b, err := hex.DecodeString(digits)
		if !closed || err != nil || len(b) != 1 {
			escape := opening + rest[:len(rest)-len(after)]
			return nil, fmt.Errorf("broken escape %.12q; write a byte with two hex digits, as in {0x05}", escape)
		}
		out, text = append(out, b[0]), after
	}
}
