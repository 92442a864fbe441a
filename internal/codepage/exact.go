package codepage

import (
	"fmt"
	"math"
	"strings"
)

// Exact is Encode for text of which nothing may be lost. Its error does not
// quote the text, which may be a password.
func (p *Page) Exact(s string) ([]byte, error) {
	data := p.Encode(nil, s, math.MaxInt)
	// No two-byte character of GBK ends in '?'.
	if strings.Count(string(data), "?") != strings.Count(s, "?") {
		return nil, fmt.Errorf("it has a character that %s lacks", p.Name())
	}
	return data, nil
}
