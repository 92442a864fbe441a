package builtins

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"knight/internal/operator/console"
)

const (
	day         = 24 * time.Hour
	longestTerm = 100 * 365 * day
	// noUnit is longer than every unit, so that any unit may come first.
	noUnit = longestTerm
)

var units = []struct {
	length time.Duration
	names  []string
}{
	{time.Second, []string{"s", "sec", "second"}}, {time.Minute, []string{"m", "min", "minute"}},
	{time.Hour, []string{"h", "hr", "hour"}}, {day, []string{"d", "day"}}, {7 * day, []string{"w", "wk", "week"}},
	{30 * day, []string{"mo", "month"}}, {365 * day, []string{"y", "yr", "year"}},
}

// unitNamed returns the length of a unit, or 0 if there is none of that name.
func unitNamed(name string) time.Duration {
	name = strings.ToLower(name)
	for _, u := range units {
		// A unit's shortest name has no plural, because "ms" would be read as milliseconds.
		if singular := strings.TrimSuffix(name, "s"); slices.Contains(u.names, name) || slices.Contains(u.names[1:], singular) {
			return u.length
		}
	}
	return 0
}

var (
	// An amount is a number with letters after it, such as "7d" or "2 weeks".
	amount        = regexp.MustCompile(`(\d+\.?\d*|\.\d+)\s*(\pL+)`)
	leadingAmount = regexp.MustCompile(`^` + amount.String())
	forEver       = regexp.MustCompile(`(?i)^for\s*ever\b`)
	ordinal       = regexp.MustCompile(`(?i)^(for\s+)?\d+(st|nd|rd|th)\b`)
	// These words make an amount part of the reason, as in "9 kills in 2s" and "90 m/s".
	beforeMeasure = regexp.MustCompile(`(?i)\b(in|within|after|every|per)\s+$`)
	afterMeasure  = regexp.MustCompile(`(?i)^(/s\b|\s+(ago|away|from)\b)`)
	// startsLikeTime matches a mistyped time at the start: "for 7x", "30", "for d7", "for a week", "until Monday".
	startsLikeTime = regexp.MustCompile(`(?i)^(for\W*)?[-+.~<(\[]?\d|^for\s+[smhdwylo]\d+[smhdwy]?\b|^for$|^(until|till)\s|` +
		`^(for\s+(\S+\s+){0,3}|an?\s+)(seconds|(minute|hour|day|week|month|year)s?)\b`)
	// endsLikeTime matches one at the end: "cheating for 7x", "cheating for a week". "for 500k" is money.
	endsLikeTime  = regexp.MustCompile(`(?i)\sfor\s+(\d{1,3}([^\PLk]\pL*)?|\S+\s+(minute|hour|day|week|month|year)s?)[.!]*$`)
	endsInOrdinal = regexp.MustCompile(`(?i)\d(st|nd|rd|th)[.!]*$`)
)

// cutTerm splits "for 7d", "for 1h 30m", "for 2 weeks" or "for ever" off the
// start of a text. d is 0 for a ban without end: "for ever", or no time at all.
// A mistyped time is an error. If it were taken as the reason, the ban would never end.
func cutTerm(text string) (d time.Duration, reason string, err error) {
	const punctuation = ".,:; \t"
	if words := forEver.FindString(text); words != "" {
		return 0, strings.TrimLeft(text[len(words):], punctuation), nil
	}
	word, rest := console.Cut(text)
	if !strings.EqualFold(word, "for") {
		rest = ""
	}
	var total float64
	lastUnit := noUnit
	for m := leadingAmount.FindStringSubmatch(rest); m != nil && unitNamed(m[2]) != 0; m = leadingAmount.FindStringSubmatch(rest) {
		unit := unitNamed(m[2])
		if m[2] == "M" && lastUnit > unitNamed("mo") {
			return 0, "", errors.New("a capital M could be minutes or months; write m or mo")
		}
		if unit >= lastUnit {
			return 0, "", fmt.Errorf("%q could be more time or the reason; give the larger unit first, or start the reason with a word", m[0])
		}
		n, _ := strconv.ParseFloat(m[1], 64) // too large a number is infinite, and refused below
		total, lastUnit = total+n*float64(unit), unit
		after := rest[len(m[0]):]
		rest = strings.TrimLeft(after, punctuation)
		if next := leadingAmount.FindStringSubmatch(rest); rest != "" && rest == after && (next == nil || unitNamed(next[2]) == 0) {
			return 0, "", mistypedTime(text) // as in "1h30"
		}
	}
	switch {
	case lastUnit == noUnit && looksLikeTime(text):
		return 0, "", mistypedTime(text)
	case lastUnit == noUnit:
		return 0, text, nil
	case total < float64(time.Second) || total > float64(longestTerm):
		return 0, "", errors.New("a ban lasts from a second to 100 years, or without a time for ever")
	}
	return time.Duration(total), rest, nil
}

// looksLikeTime reports whether a reason holds a time that is mistyped or misplaced, as in "cheating for 7d".
func looksLikeTime(text string) bool {
	if startsLikeTime.MatchString(text) && !ordinal.MatchString(text) {
		return true
	}
	if endsLikeTime.MatchString(text) && !endsInOrdinal.MatchString(text) {
		return true
	}
	for _, m := range amount.FindAllStringSubmatchIndex(text, -1) {
		startsWord := m[0] == 0 || strings.ContainsRune(" \t(=:", rune(text[m[0]-1]))
		if startsWord && unitNamed(text[m[4]:m[5]]) != 0 && !beforeMeasure.MatchString(text[:m[0]]) && !afterMeasure.MatchString(text[m[1]:]) {
			return true
		}
	}
	return false
}

func mistypedTime(text string) error {
	return fmt.Errorf(`nobody was banned, since %.40q looks like a mistyped time. Put "for 30m", "for 12h", "for 7d" or "for ever" before the reason`, text)
}
