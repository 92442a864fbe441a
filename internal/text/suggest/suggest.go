// Package suggest finds what a misspelt name was meant to be.
package suggest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longest keeps the quadratic comparison cheap, whatever the name.
const longest = 64

const short = 4

var separators = strings.NewReplacer("_", "", "-", "")

func fold(name string) string {
	return separators.Replace(strings.ToLower(name[:min(len(name), longest)]))
}

func letters(name string) string { return string(slices.Sorted(slices.Values([]byte(name)))) }

// Nearest returns the first of the candidates most like name, ignoring case and separators,
// and whether it is near enough to be a typo.
func Nearest(name string, candidates []string) (nearest string, near bool) {
	name = fold(name)
	best := -1
	for _, candidate := range candidates {
		if d := levenshtein.ComputeDistance(name, fold(candidate)); best < 0 || d < best {
			nearest, best = candidate, d
		}
	}
	// Two edits turn most short words into another word, so for those only swapped letters count.
	if len(name) <= short && best > 1 && letters(name) != letters(fold(nearest)) {
		return nearest, false
	}
	return nearest, best >= 0 && best <= max(2, len(name)/4) && best < len(name)
}

// Hint returns "; did you mean x?" to end an error with, or "" if no
// candidate is near.
func Hint(name string, candidates []string) string {
	if nearest, near := Nearest(name, candidates); near {
		return "; did you mean " + nearest + "?"
	}
	return ""
}
