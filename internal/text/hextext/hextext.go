// Package hextext reads bytes that a person has typed or pasted as hex.
package hextext

import (
	"encoding/hex"
	"fmt"
	"strings"
	"unicode"
)

// Parse takes groups of whole bytes, with spaces or commas between them and
// perhaps 0x before each. A byte never spans two groups, since "1 0" is not 0x10.
func Parse(text string) ([]byte, error) {
	data := []byte{}
	for group := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' }) {
		digits := strings.TrimPrefix(strings.ToLower(group), "0x")
		more, err := hex.DecodeString(digits)
		if err != nil || digits == "" {
			return nil, fmt.Errorf("hex takes two digits for each byte, as in 01 00 ff, and %.24q does not", group)
		}
		data = append(data, more...)
	}
	return data, nil
}
