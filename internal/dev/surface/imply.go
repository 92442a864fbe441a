package surface

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// imply reports whether a promised line is among the facts, or follows from one.
func (f Facts) imply(promised string) bool {
	if f[promised] {
		return true
	}
	subject, then, _ := strings.Cut(promised, ": ")
	for fact := range f {
		now, ok := strings.CutPrefix(fact, subject+": ")
		if ok && (f.widerType(now, then) || widerRange(now, then) || fewerNeeds(now, then) || moreBytes(now, then)) {
			return true
		}
	}
	return false
}

var accepted = regexp.MustCompile(`^accepts (\w+)( in \S+)?$`)

// widerType reports whether the type that is accepted takes in the promised
// one: as number does 0, or as a name does each type that it stands for.
func (f Facts) widerType(now, then string) bool {
	old, wider := accepted.FindStringSubmatch(then), accepted.FindStringSubmatch(now)
	if old == nil || wider == nil {
		return false
	}
	_, err := strconv.Atoi(old[1])
	if !f[wider[1]+": accepts "+old[1]] && (err != nil || wider[1] != "number") {
		return false
	}
	now = "accepts " + old[1] + wider[2]
	return now == then || widerRange(now, then)
}

var ranged = regexp.MustCompile(`^(accepts .*) in (\S*?)\.\.(\S*)$`)

func widerRange(now, then string) bool {
	old, wider := ranged.FindStringSubmatch(then), ranged.FindStringSubmatch(now)
	if old == nil || wider == nil {
		return old != nil && now == old[1]
	}
	return wider[1] == old[1] && quantity(wider[2], -1) <= quantity(old[2], -1) && quantity(wider[3], 1) >= quantity(old[3], 1)
}

// quantity reads a number, a size or a duration. Empty text is the infinity of that sign.
func quantity(text string, sign int) float64 {
	if text == "" {
		return math.Inf(sign)
	}
	if d, err := time.ParseDuration(text); err == nil {
		return d.Seconds()
	}
	scale := 1.0
	for unit, size := range map[string]float64{"KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30} {
		if number, ok := strings.CutSuffix(text, unit); ok {
			text, scale = number, size
		}
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return n * scale
}

func fewerNeeds(now, then string) bool {
	list := func(fact string) ([]string, bool) {
		names, ok := strings.CutPrefix(fact, "needs {")
		return strings.FieldsFunc(names, func(r rune) bool { return strings.ContainsRune(", }", r) }), ok
	}
	needed, isNow := list(now)
	old, wasThen := list(then)
	return isNow && wasThen && !slices.ContainsFunc(needed, func(name string) bool { return !slices.Contains(old, name) })
}

func moreBytes(now, then string) bool {
	return strings.HasPrefix(then, "begins with ") && strings.HasPrefix(now, then)
}
