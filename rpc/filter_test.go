package rpc

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"strings"
	"testing"
)

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFilter(t *testing.T) {
	payload := unhex(t, "41 41 00 05")
	for i, c := range []struct {
		match  Match
		text   string
		offset int
		length *int
		want   bool
	}{
		{Prefix, "AA", 0, nil, true},
		{Exact, "AA", 0, new(2), true},
		{Contains, "{0x05}", 0, nil, true},
		{Exact, "AA", 2, nil, false},
		{Exact, "AA", 0, nil, false},
		{Exact, "{0x00}{0x05}", 2, nil, true},
		{Prefix, "AA", 0, new(1), false},
		{Contains, "{0x05}", 0, new(3), false},
		{Exact, "", 4, nil, true},
		{Prefix, "", 5, nil, false},
		{Prefix, "", -1, nil, false},
		{Prefix, "", 0, new(-1), false},
		{Prefix, "AA", 0, new(5), false},
		{Prefix, "", 1, new(math.MaxInt), false},
	} {
		wanted, err := ParseBytes(c.text)
		f := Filter{Match: c.match, Bytes: wanted, Offset: c.offset, Length: c.length}
		if err != nil || f.Matches(payload) != c.want {
			t.Errorf("case %d is not %v (error %v)", i, c.want, err)
		}
	}
}

func TestParseBytes(t *testing.T) {
	for text, want := range map[string]string{
		"AA": "4141", "{0xAA}": "aa", "{0xaa}é{0x00}": "aa c3a9 00", "": "",
		`{"}`: "7b227d", "{{0x7B}": "7b7b", "{0x7B}0x05}": "7b 30783035 7d",
	} {
		if got, err := ParseBytes(text); err != nil || !bytes.Equal(got, unhex(t, want)) {
			t.Errorf("ParseBytes(%q) = %x, %v; want %s", text, got, err, want)
		}
	}
	for _, escape := range []string{"{0xZ}", "{0xZZ}", "{0x}", "{0x5}", "{0x0505}", "{0x05", "{0x"} {
		_, err := ParseBytes("A" + escape)
		wantError(t, err, `broken escape "`+escape+`"`)
	}
}

// slowMatch tries every position, and shares no slicing with Matches.
func slowMatch(f *Filter, payload []byte) bool {
	if f == nil {
		return true
	}
	var window []byte
	for i, b := range payload {
		if f.Offset >= 0 && i >= f.Offset && (f.Length == nil || len(window) < *f.Length) {
			window = append(window, b)
		}
	}
	if f.Offset < 0 || f.Offset > len(payload) || (f.Length != nil && len(window) != *f.Length) {
		return false
	}
	for i := 0; i+len(f.Bytes) <= len(window); i++ {
		if string(window[i:i+len(f.Bytes)]) == string(f.Bytes) &&
			(f.Match == Contains || (i == 0 && (f.Match == Prefix || len(window) == len(f.Bytes)))) {
			return true
		}
	}
	return false
}

func FuzzFilter(f *testing.F) {
	f.Add([]byte("AA\x00\x05"), "{0x05}", uint8(Contains), 1, 3, true)
	f.Add([]byte("AA"), "A{0x", uint8(Exact), -1, math.MinInt, false)
	f.Fuzz(func(t *testing.T, payload []byte, text string, match uint8, offset, length int, bounded bool) {
		wanted, _ := ParseBytes(text)
		filter := &Filter{Match: Match(match % 3), Bytes: wanted, Offset: offset}
		if bounded {
			filter.Length = &length
		}
		if got := filter.Matches(payload); got != slowMatch(filter, payload) {
			t.Errorf("Matches is %v", got)
		}
		var escaped strings.Builder
		for _, b := range payload {
			fmt.Fprintf(&escaped, "{0x%02X}", b)
		}
		if got, err := ParseBytes(escaped.String()); err != nil || !bytes.Equal(got, payload) {
			t.Errorf("escapes give %x, %v", got, err)
		}
	})
}
