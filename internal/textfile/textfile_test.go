package textfile

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"
)

var readable = []struct{ name, data, want string }{
	{"empty", "", ""},
	{"UTF-8", "é\uFFFD\n", "é\uFFFD\n"},
	{"UTF-8 with a mark", "\xEF\xBB\xBFa", "a"},
	{"line ends", "a\r\nb\rc\n\r\n", "a\nb\nc\n\n"},
	{"Ctrl-Z", "a\r\n\x1a", "a\n"},
	{"UTF-16 LE", "\xFF\xFE\x16\x04\r\x00\n\x00\x3D\xD8\x00\xDE", "Ж\n😀"},
	{"UTF-16 BE", "\xFE\xFF\x04\x16\x00\r\x00\n\xD8\x3D\xDE\x00", "Ж\n😀"},
	{"UTF-16 LE without a mark", "#\x00\x16\x04", "#Ж"},
	{"UTF-16 BE without a mark", "\x00#\x04\x16", "#Ж"},
	{"UTF-16 and a one-byte Ctrl-Z", "\xFF\xFEa\x00\x1a", "a"},
}

func TestDecode(t *testing.T) {
	for _, c := range readable {
		if got, err := Decode([]byte(c.data)); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for _, c := range []struct {
		name, data string
		line       int
		cause      string
	}{
		{"ANSI", "a\r\nb\rcaf\xE9\n", 3, "0xE9"},
		{"lone surrogate", "\xFF\xFE\n\x00\x3D\xD8a\x00", 2, "damaged"},
		{"cut surrogate", "\xFF\xFE\x3D\xD8", 1, "damaged"},
		{"odd length", "\xFF\xFEa\x00b", 1, "damaged"},
		{"UTF-32", "\xFF\xFE\x00\x00a\x00\x00\x00", 1, "UTF-32"},
		{"UTF-16 appended to UTF-8", "abc\nd\x00e\x00f\x00", 2, "mix"},
	} {
		_, err := Decode([]byte(c.data))
		e, ok := errors.AsType[*Error](err)
		if !ok || e.Line != c.line || !strings.Contains(e.Reason, c.cause) || !strings.Contains(e.Reason, "save it as UTF-8") {
			t.Errorf("%s: got %v; want line %d and %q", c.name, err, c.line, c.cause)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, c := range readable {
		f.Add([]byte(c.data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := Decode(data)
		if err != nil {
			return
		}
		if again, err := Decode([]byte(text)); again != text || err != nil || !utf8.ValidString(text) {
			t.Errorf("%q decodes again as %q, %v", text, again, err)
		}
	})
}
