// Package bounds reads ranges as scripts spell them after a type, in commands
// and in messages alike: "int(1..5)", "u8(1..)", "f32(..0.5)".
package bounds

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	typeForm = regexp.MustCompile(`^(\w+)(?:\((.*)\))?$`)
	whole    = regexp.MustCompile(`^[+-]?\d+$`)
	decimal  = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)$`)
)

// Split cuts "int(1..5)" into "int" and "1..5". The name is empty if spec has
// another form.
func Split(spec string) (name, text string, ranged bool) {
	parts := typeForm.FindStringSubmatch(spec)
	if parts == nil {
		return "", "", false
	}
	return parts[1], parts[2], parts[1] != spec
}

// Range is the numbers from Low to High, both included.
type Range struct {
	Low, High float64
	// Whole allows only whole numbers.
	Whole bool
}

// Number reads a plain decimal that lies in the range.
func (r Range) Number(word string) (float64, bool) {
	n, err := strconv.ParseFloat(word, 64)
	if n == 0 {
		n = 0 // not -0
	}
	form := decimal
	if r.Whole {
		form = whole
	}
	return n, err == nil && form.MatchString(word) && r.Has(n)
}

// Has reports whether n lies between the ends. NaN does not.
func (r Range) Has(n float64) bool { return n >= r.Low && n <= r.High }

// Narrow returns the part of r that text names. An end that is left out stays.
func (r Range) Narrow(text string) (Range, bool) {
	low, high, ok := strings.Cut(text, "..")
	if ok && low != "" {
		r.Low, ok = r.Number(low)
	}
	if ok && high != "" {
		r.High, ok = r.Number(high)
	}
	return r, ok && text != ".."
}
