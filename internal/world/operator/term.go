package operator

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"knight/internal/world/console"
)

const (
	day         = 24 * time.Hour
	longestTerm = 100 * 365 * day
)

var units = []struct {
	length time.Duration
	names  []string
}{
	{time.Second, []string{"s", "sec", "second"}}, {time.Minute, []string{"m", "min", "minute"}},
	{time.Hour, []string{"h", "hr", "hour"}}, {day, []string{"d", "day"}}, {7 * day, []string{"w", "week"}},
	{30 * day, []string{"mo", "month"}}, {365 * day, []string{"y", "year"}},
}

func unitNamed(name string) time.Duration {
	for _, u := range units {
		// The plural of "m" would be milliseconds.
		if singular := strings.TrimSuffix(name, "s"); slices.Contains(u.names, name) || slices.Contains(u.names[1:], singular) {
			return u.length
		}
	}
	return 0
}

// cutTerm splits "for 7d", "for 1h30m" or "for 2 weeks" off the start of a
// text. Without it d is 0, so "for flying" and "for 3 warnings" are reasons.
func cutTerm(text string) (d time.Duration, rest string, err error) {
	const digits = "0123456789."
	word, rest := console.Cut(text)
	if !strings.EqualFold(word, "for") {
		return 0, text, nil
	}
	word, rest = console.Cut(rest)
	if strings.Trim(word, digits) == "" {
		var unit string
		unit, rest = console.Cut(rest)
		word += unit
	}
	var total float64
	for word = strings.ToLower(strings.TrimRight(word, ",:")); ; {
		number := word[:len(word)-len(strings.TrimLeft(word, digits))]
		unit := word[len(number):]
		if i := strings.IndexAny(unit, digits); i >= 0 {
			unit = unit[:i]
		}
		n, bad := strconv.ParseFloat(number, 64)
		if bad != nil || unitNamed(unit) == 0 {
			return 0, text, nil
		}
		total += n * float64(unitNamed(unit))
		if word = word[len(number)+len(unit):]; word == "" {
			break
		}
	}
	if total < float64(time.Second) || total > float64(longestTerm) {
		return 0, "", errors.New("a ban lasts from a second to 100 years, or without a time for ever")
	}
	return time.Duration(total), rest, nil
}
