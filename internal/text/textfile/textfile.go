// Package textfile reads the text files that people write.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Error is a fault on one line of a file.
type Error struct {
	Line   int    // from 1
	Reason string // what is wrong, and what to do
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// ErrorAt returns a fault on the line that holds a byte offset of text.
func ErrorAt(text string, offset int, format string, args ...any) *Error {
	return &Error{1 + strings.Count(text[:min(max(offset, 0), len(text))], "\n"), fmt.Sprintf(format, args...)}
}

// In puts a file's name before an error, as "name:3: cause" if it is an *Error.
func In(name string, err error) error {
	if bad, ok := errors.AsType[*Error](err); ok {
		return fmt.Errorf("%s:%d: %s", name, bad.Line, bad.Reason)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Decode returns the text of a file that is UTF-8, or what its byte order mark
// says. Every line ends in LF. Any error is an *Error.
func Decode(data []byte) (string, error) { return DecodeWith(data, transform.Nop) }

// DecodeWith is Decode, but uses unmarked for a file that has no byte order mark.
func DecodeWith(data []byte, unmarked transform.Transformer) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarked), data)
	// Some Windows tools end a file with Ctrl-Z.
	text := newlines.Replace(strings.TrimRight(strings.TrimLeft(string(decoded), "\uFEFF"), "\x1a"))
	if err != nil {
		return "", ErrorAt(text, len(text), "%v; save it as UTF-8", err)
	}
	// A decoder puts this character in the place of what it cannot read.
	const replacement = string(utf8.RuneError)
	fileHasReplacement := bytes.Contains(data, []byte(replacement))
	for i, r := range text {
		switch {
		case r == 0:
			return "", ErrorAt(text, i, "a NUL character: the file is UTF-16 without a byte order mark, UTF-32, a mix of encodings, or not text; save it as UTF-8")
		case r != utf8.RuneError:
		case !strings.HasPrefix(text[i:], replacement):
			return "", ErrorAt(text, i, "byte 0x%02X is not UTF-8: the file seems to be in a Windows (ANSI) encoding; save it as UTF-8", text[i])
		case !fileHasReplacement:
			return "", ErrorAt(text, i, "the file is damaged here, or is in another encoding than was stated; save it as UTF-8")
		}
	}
	return text, nil
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadFile returns the bytes of a file of up to limit bytes. If it is missing,
// the error names a file that was probably meant.
func ReadFile(path string, limit int) ([]byte, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, missing(path, err)
	} else if err != nil {
		return nil, err
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder, not a file", path)
	}
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s is over %d KiB, too large for such a file", path, limit>>10)
	}
	return data, err
}
