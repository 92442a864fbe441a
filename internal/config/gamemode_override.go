package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

var separators = regexp.MustCompile(`[^\pL\pN]+`)

// A tableKey is one key of a table, at any depth.
type tableKey struct {
	table Table
	key   string
	path  string // with dots
}

func keysOf(table Table, prefix string) (all []tableKey) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		all = append(all, tableKey{table, key, prefix + key})
		if inner, ok := table[key].(Table); ok {
			all = append(all, keysOf(inner, prefix+key+".")...)
		}
	}
	return all
}

// spelled returns a name in lower case, with another separator between its words.
func spelled(name, separator string) string {
	return strings.ToLower(separators.ReplaceAllString(name, separator))
}

// overrideGamemode sets a key of the [gamemode] table from a variable or a flag.
// Its errors never quote the text, which may be a secret.
func (l *loader) overrideGamemode(name, text, origin string) error {
	if l.Gamemode == nil {
		l.Gamemode = Table{}
	}
	all := keysOf(l.Gamemode, "")
	// The second round lets TAX_RATE set taxRate.
	for _, separator := range []string{"_", ""} {
		matches := slices.DeleteFunc(slices.Clone(all), func(k tableKey) bool { return spelled(k.path, separator) != spelled(name, separator) })
		if len(matches) > 1 {
			return fmt.Errorf("%s: it could mean %s or %s in [%s]; rename one of them", origin, matches[0].path, matches[1].path, gamemodeTable)
		}
		if len(matches) == 1 {
			k := matches[0]
			value, err := parseLike(k.table[k.key], text)
			if err != nil {
				return fmt.Errorf("%s: %s.%s %w, as it is in the file", origin, gamemodeTable, k.path, err)
			}
			k.table[k.key] = value
			return nil
		}
	}
	// A new key goes into the innermost table that its name starts with.
	table, key := l.Gamemode, name
	for _, k := range all {
		inner, isTable := k.table[k.key].(Table)
		for _, gap := range separators.FindAllStringIndex(name, -1) {
			if isTable && spelled(name[:gap[0]], "") == spelled(k.path, "") && len(name)-gap[1] < len(key) {
				table, key = inner, name[gap[1]:]
			}
		}
	}
	if key == "" {
		return fmt.Errorf("%s: the name of the key is missing", origin)
	}
	table[key] = guessValue(text, secretKey.MatchString(name))
	return nil
}

// guessValue reads the value of a key that the file lacks. It stays text unless a
// script would print the boolean or number in the same way, so nothing is lost.
func guessValue(text string, secret bool) any {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case secret:
	case text == "true" || text == "false":
		return text == "true"
	case err == nil && math.Abs(n) < 1<<53 && strconv.FormatFloat(n, 'f', -1, 64) == text:
		return n
	}
	return text
}

// parseLike reads text as a value of the same type as old.
func parseLike(old any, text string) (any, error) {
	var parsed struct{ V any }
	if toml.Unmarshal([]byte("V = "+text), &parsed) != nil {
		parsed.V = nil
	}
	sameType := reflect.TypeOf(parsed.V) == reflect.TypeOf(old)
	switch old := old.(type) {
	case string:
		return text, nil
	case bool:
		value, err := parseBool(text)
		if err != nil {
			return nil, errors.New("must be true or false")
		}
		return value, nil
	case int64, float64:
		switch parsed.V.(type) {
		case int64, float64: // a script has one type for both
			return parsed.V, nil
		}
		return nil, errors.New("must be a number, such as 5 or 0.25")
	case []any:
		if !sameType {
			return parseList(old, text)
		}
	case Table:
		if !sameType {
			return nil, errors.New("must be a table, such as { a = 1 }")
		}
	default:
		if !sameType {
			return nil, errors.New("must be a date or time of the same form")
		}
	}
	return parsed.V, nil
}

// parseList reads items with commas between them, each of the type of old's first.
func parseList(old []any, text string) (any, error) {
	list, like := []any{}, any("")
	if len(old) > 0 {
		like = old[0]
	}
	if strings.TrimSpace(text) == "" {
		return list, nil
	}
	for item := range strings.SplitSeq(text, ",") {
		value, err := parseLike(like, strings.TrimSpace(item))
		if err != nil || strings.HasPrefix(strings.TrimSpace(text), "[") {
			return nil, errors.New(`must be a list, such as a, b or ["a", "b"], with items of the same type`)
		}
		list = append(list, value)
	}
	return list, nil
}
