package files

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"knight/internal/text/codepage"
	"knight/internal/text/textfile"
)

// Encoding says how a file's bytes are text. The zero value is UTF-8.
type Encoding struct {
	// Raw leaves them bytes.
	Raw  bool
	page *codepage.Page
}

// Content is a file that was read: Bytes if its encoding is raw, or else Text.
type Content struct {
	Bytes []byte
	Text  string
}

// LookupEncoding knows "utf-8", "bytes" and the code pages.
func LookupEncoding(name string) (Encoding, error) {
	switch strings.ToLower(name) {
	case "utf-8", "utf8":
		return Encoding{}, nil
	case "bytes":
		return Encoding{Raw: true}, nil
	}
	page, err := codepage.Lookup(name)
	if err != nil {
		return Encoding{}, fmt.Errorf("%w, utf-8, bytes", err)
	}
	return Encoding{page: page}, nil
}

// Encode returns the bytes of text, unless some of it would be lost.
func (e Encoding) Encode(text string) ([]byte, error) {
	if e.page != nil {
		return e.page.Exact(text)
	}
	return []byte(text), nil
}

// decode prefers a byte order mark to the encoding that was asked for, since
// the mark shows that an editor has saved the file again.
func (e Encoding) decode(data []byte) (*Content, error) {
	if e.Raw {
		return &Content{Bytes: data}, nil
	}
	// In a code page these two marks are letters too, but text has no zero bytes.
	if (bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF})) && (e.page == nil || bytes.Contains(data, []byte{0})) {
		text, err := textfile.Decode(data)
		if err != nil {
			return nil, badFormat.Errorf("%v", err)
		}
		return &Content{Text: text}, nil
	}
	data, marked := bytes.CutPrefix(data, []byte("\uFEFF"))
	if e.page != nil && !marked {
		return &Content{Text: e.page.Decode(data)}, nil
	}
	if !utf8.Valid(data) {
		return nil, badFormat.Errorf(`it is not UTF-8: name its encoding, such as "windows-1252", or ask for "bytes"`)
	}
	return &Content{Text: string(data)}, nil
}
