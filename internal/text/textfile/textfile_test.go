package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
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
		{"UTF-16 without a mark", "#\x00\x16\x04", 1, "without a byte order mark"},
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

func TestAMisnamedFileIsNotTakenForAMissingOne(t *testing.T) {
	for slip, names := range map[bool][]string{
		true: {
			"config.toml.txt", "Config.toml.TXT", "config.toml.toml", "config.txt", "config.tml", "config.tmol", "confg.toml", "cofnig.toml",
			"configs.toml", "config (1).toml", "config - Copy.toml", " config.toml", ".config.toml", "config.toml.rtf",
		},
		false: {"config.toml.bak", "config.example.toml", "config2.toml", "config.js", "config.json", "config.yaml", "config", "Cargo.toml", "config.toml~"},
	} {
		for _, name := range names {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
				t.Fatal(err)
			}
			_, err := ReadFile(filepath.Join(dir, "config.toml"), 1)
			if errors.Is(err, fs.ErrNotExist) == slip || slip && !strings.Contains(err.Error(), name) {
				t.Errorf("beside %q: %v", name, err)
			}
		}
	}
	if !isMistakeFor("samp.ban", "samp.ban") || isMistakeFor("bans.js", "bans.json") || isMistakeFor("bans.shared.json", "bans.json") {
		t.Error("the ban files are mixed up")
	}
}
