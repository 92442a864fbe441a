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

	"knight/internal/text/textfile"
)

// entry is one setting as the old file has it.
type entry struct {
	key, value string
	line       int
	// notText is set for a JSON value that is no string.
	notText bool
	// variables are the environment variables in the value. The value then has their defaults in their place.
	variables []variable
}

// parseCfg reads lines of a key, a space and a value. Of two with one key, the later counts.
func parseCfg(text string) []entry {
	var entries []entry
	place := map[string]int{}
	for n, line := range strings.Split(text, "\n") {
		line = strings.TrimFunc(line, isBlank)
		if line == "" || line[0] == '#' || line[0] == ';' || strings.HasPrefix(line, "//") {
			continue
		}
		e := entry{key: line, line: n + 1}
		if i := strings.IndexFunc(line, isBlank); i >= 0 {
			e.key, e.value = line[:i], strings.TrimFunc(beforeComment(line[i:]), isBlank)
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

// isBlank includes the invisible characters that pasting and joining files leave.
func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// beforeComment cuts off a comment, but not at the slashes of a URL.
func beforeComment(value string) string {
	value, _, _ = strings.Cut(value, " //")
	value, _, _ = strings.Cut(value, "\t//")
	return value
}

// parseJSON flattens objects into keys such as "network.port", sorted. Of two with one key, the later counts.
func parseJSON(text string) ([]entry, error) {
	text, found := markVariables(text)
	text = quoteMarks(withoutComments(text))
	if err := textfile.CheckJSON(text); err != nil {
		return nil, found.mentionVariables(text, err)
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, errors.New("it is not one JSON object, as open.mp's config.json is")
	}
	byKey := map[string]entry{}
	flatten(byKey, "", textfile.Whole(text))
	var entries []entry
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		entries = append(entries, found.fill(byKey[key]))
	}
	return entries, nil
}

func flatten(byKey map[string]entry, prefix string, object textfile.Item) {
	// A key that long is unknown anyway, and nesting would make it longer still.
	const longestKey = 80
	for member := range object.Items() {
		e := entry{key: fmt.Sprintf("%.*s", longestKey, prefix+member.Name), line: member.Line, notText: member.JSON[0] != '"'}
		switch {
		case member.JSON == "null":
			continue
		case member.JSON[0] == '{' && len(e.key) < longestKey:
			flatten(byKey, e.key+".", member)
			continue
		case member.JSON[0] == '[':
			var words []string
			for element := range member.Items() {
				words = append(words, unquote(element.JSON))
			}
			e.value = strings.Join(words, " ")
		default:
			e.value = unquote(member.JSON)
		}
		byKey[e.key] = e
	}
}

// unquote returns the text of a JSON string, and anything else as it is written.
func unquote(value string) string {
	text := value
	_ = json.Unmarshal([]byte(value), &text) // a failure leaves text alone
	return text
}

const jsonString = `"(?:[^"\\\n]|\\.)*"`

var stringOrComment = regexp.MustCompile(jsonString + `|//.*|/\*(?s:.*?)\*/`)

// withoutComments drops what open.mp allows beyond JSON, and keeps the lines.
func withoutComments(text string) string {
	return stringOrComment.ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '"' {
			return found
		}
		return " " + strings.Repeat("\n", strings.Count(found, "\n"))
	})
}
