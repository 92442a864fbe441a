package web

import (
	"encoding/base64"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"knight/scripting/internal/vm"
)

// latin1 returns the text that has one character for each byte.
func latin1(data string) string {
	text, _ := charmap.ISO8859_1.NewDecoder().String(data) // every byte is a Latin-1 character
	return text
}

// Btoa encodes text as Base64. Each character is one byte, so it must be from 0 to 255.
//
//knight:func platform name=btoa
func Btoa(s *vm.Script, text string) string {
	data, err := charmap.ISO8859_1.NewEncoder().Bytes([]byte(text))
	if err != nil {
		throwDOMException(s, "InvalidCharacterError",
			"btoa: a character is above 255; for UTF-8, pass String.fromCharCode(...new TextEncoder().encode(text))")
	}
	return base64.StdEncoding.EncodeToString(data)
}

// Atob decodes Base64 into text with one character for each byte.
//
//knight:func platform name=atob
func Atob(s *vm.Script, text string) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n\f\r", r) }), "")
	encoding := base64.RawStdEncoding
	if len(text)%4 == 0 {
		encoding = base64.StdEncoding
	}
	data, err := encoding.DecodeString(text)
	if err != nil {
		throwDOMException(s, "InvalidCharacterError", "atob: the text is not Base64")
	}
	return latin1(string(data))
}
