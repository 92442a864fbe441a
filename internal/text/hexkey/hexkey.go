// Package hexkey reads the secure channel's public keys from text, for the
// settings and for key files.
package hexkey

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
)

// Size is the length of a key in bytes.
const Size = 32

// Parse reads one key. Its error does not quote the text, which may be a secret
// in the wrong place.
func Parse[K ~[Size]byte](text string) (K, error) {
	data, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(data) != Size {
		return K{}, errors.New("a key is 64 hex digits, as knightd keygen prints it")
	}
	return K([Size]byte(data)), nil
}

// ParseList reads keys with commas or spaces between them.
func ParseList[K ~[Size]byte](text string) ([]K, error) {
	var list []K
	for field := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		key, err := Parse[K](field)
		if err != nil {
			return nil, fmt.Errorf("entry %d is no key: %w", len(list)+1, err)
		}
		list = append(list, key)
	}
	return list, nil
}
