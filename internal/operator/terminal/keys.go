package terminal

import (
	"bufio"
	"io"
	"unicode"
	"unicode/utf8"
)

const (
	escape = 0x1B
	ctrlC  = 0x03
	ctrlD  = 0x04
	// keyEndOfInput replaces Ctrl+D, at which the line editor would stop reading.
	keyEndOfInput = 0x1E
	// longestSequence is more than any key sends.
	longestSequence = 16
)

// sequences maps the escape sequences that terminals send for a key to the one that the line
// editor knows. The keys of the map lack the leading escape.
var sequences = map[string]string{
	"[A": "\x1b[A", "OA": "\x1b[A", "[B": "\x1b[B", "OB": "\x1b[B",
	"[C": "\x1b[C", "OC": "\x1b[C", "[D": "\x1b[D", "OD": "\x1b[D",
	"[H": "\x1b[H", "OH": "\x1b[H", "[1~": "\x1b[H", "[7~": "\x1b[H",
	"[F": "\x1b[F", "OF": "\x1b[F", "[4~": "\x1b[F", "[8~": "\x1b[F",
	"[1;3C": "\x1b[1;3C", "[1;5C": "\x1b[1;3C", "f": "\x1b[1;3C",
	"[1;3D": "\x1b[1;3D", "[1;5D": "\x1b[1;3D", "b": "\x1b[1;3D",
	"[3~": "\x1b[3~", "\x7f": "\x17",
}

// keys hands the line editor one whole key at a time, and none that it would
// stall on or echo as a control character.
type keys struct{ in *bufio.Reader }

func newKeys(in io.Reader) keys { return keys{bufio.NewReader(in)} }

func (k keys) Read(b []byte) (int, error) {
	for {
		key, err := k.next()
		if key != "" || err != nil {
			return copy(b, key), err
		}
	}
}

func (k keys) next() (string, error) {
	r, _, err := k.in.ReadRune()
	switch {
	case err != nil:
		return "", err
	case r == escape:
		return sequences[k.sequence()], nil
	case r == ctrlD:
		return string(rune(keyEndOfInput)), nil
	case r == '\r':
		// Of a CR LF, the second would enter an empty line.
		if next, _ := k.in.Peek(min(1, k.in.Buffered())); string(next) == "\n" {
			return "", nil
		}
	case r == ctrlC || r == utf8.RuneError || r > unicode.MaxASCII && !unicode.IsGraphic(r):
		return "", nil
	}
	return string(r), nil
}

// sequence reads what follows an escape. The Escape key itself comes alone.
func (k keys) sequence() string {
	if k.in.Buffered() == 0 {
		return ""
	}
	var s []byte
	for len(s) < longestSequence {
		c, err := k.in.ReadByte()
		if err != nil {
			break
		}
		s = append(s, c)
		if opening := len(s) == 1; opening && c != '[' && c != 'O' || !opening && (c < ' ' || c >= '@') {
			break
		}
	}
	return string(s)
}
