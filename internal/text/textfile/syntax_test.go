package textfile

import (
	"slices"
	"strings"
	"testing"
)

func TestJSONFaultsHaveALineAndACause(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "line 1: not valid JSON: the file is empty",
		"{\n\"a\": 1,\n}":             "line 2: not valid JSON: no comma may follow",
		"{\n\"a\": 1\n\"b\": 2}":      "line 2: not valid JSON: a comma",
		"{\n\"a\": [1\n\n":            "line 2: not valid JSON: the file ends too early",
		"{\n“a”: 1}":                  "line 2: not valid JSON: the line has curly",
		"{\n\u00a0\"a\": 1}":          "line 2: not valid JSON: the line has an invisible character (U+00A0)",
		"{\n\"a\": \"C:\\Qs\"}":       "line 2: not valid JSON: a backslash",
		"{\n\"a\": \"Q\n}":            "line 2: not valid JSON: a text has no closing quote",
		"{\n\"a\": Q}":                "line 2: not valid JSON: names and texts need double quotes",
		"{}\n{}":                      "line 2: not valid JSON: more follows",
		"```json\n{}":                 "line 1: not valid JSON: the line has a Markdown",
		"{\n// a note\n\"a\": \"Q\"}": "line 2: not valid JSON: a comment",
	} {
		if err := CheckJSON(text); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), "Q") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestItemsKnowTheirLines(t *testing.T) {
	members := slices.Collect(Whole("\n{\"a\": 1,\n\"b\" : [\n{},\n\n\"x\"]}").Items())
	got := slices.AppendSeq(members, members[1].Items())
	want := []Item{{"a", "1", 2}, {"b", "[\n{},\n\n\"x\"]", 3}, {"", "{}", 4}, {"", `"x"`, 6}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
