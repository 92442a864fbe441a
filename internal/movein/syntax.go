package movein

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// entry is one setting as the old file has it.
type entry struct{ key, value string }

// parseCfg reads lines of a key, a space and a value. Of two with one key, the later counts.
func parseCfg(text string) []entry {
	var entries []entry
	place := map[string]int{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' || line[0] == ';' || strings.HasPrefix(line, "//") {
			continue
		}
		e := entry{key: line}
		if i := strings.IndexFunc(line, unicode.IsSpace); i >= 0 {
			e = entry{line[:i], strings.TrimSpace(beforeComment(line[i:]))}
		}
		// What follows the sign in "password=secret" must not be shown as a key.
		if i := strings.IndexAny(e.key, "=:"); i >= 0 {
			e.key = e.key[:i+1]
		}
		e.key = strings.ToLower(e.key)
		if i, again := place[e.key]; again {
			entries[i] = e
		} else {
			place[e.key], entries = len(entries), append(entries, e)
		}
	}
	return entries
}

// beforeComment spares the slashes of a URL.
func beforeComment(value string) string {
	value, _, _ = strings.Cut(value, " //")
	value, _, _ = strings.Cut(value, "\t//")
	return value
}

// parseJSON flattens objects into keys such as "network.port", sorted.
func parseJSON(text string) ([]entry, error) {
	var top any
	if err := decodeJSON(text, &top); err != nil {
		return nil, err
	}
	object, ok := top.(map[string]any)
	if !ok {
		return nil, errors.New("it is not one JSON object, as open.mp's config.json is")
	}
	return flatten(nil, "", object), nil
}

func flatten(entries []entry, prefix string, object map[string]any) []entry {
	for _, name := range slices.Sorted(maps.Keys(object)) {
		// A key that long is unknown anyway, and nesting would make it longer still.
		key := fmt.Sprintf("%.80s", prefix+name)
		switch value := object[name].(type) {
		case nil:
		case map[string]any:
			entries = flatten(entries, key+".", value)
		case []any:
			entries = append(entries, entry{key, strings.Trim(fmt.Sprint(value), "[]")})
		default:
			entries = append(entries, entry{key, fmt.Sprint(value)})
		}
	}
	return entries
}

// decodeJSON allows comments, as open.mp does.
func decodeJSON(text string, into any) error {
	textOrComment := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*|/\*(?s:.*?)\*/`)
	text = textOrComment.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return " " + strings.Repeat("\n", strings.Count(found, "\n"))
	})
	// A decoder alone would overlook what follows the first value.
	err := json.Unmarshal([]byte(text), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid JSON: %w", 1+strings.Count(text[:max(0, syntax.Offset-1)], "\n"), err)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber() // or a long password of digits would be rounded
	return decoder.Decode(into)
}
