package docsample

import (
	"reflect"
	"strings"
	"testing"
)

func fenced(text string) string { return strings.ReplaceAll(text, "~", "```") }

func TestParseReadsMarkers(t *testing.T) {
	got, err := parse(fenced("# A\r\n~js\r\na\r\n~\n~ts fragment\nb\n~\n  ~ts append=x/y.ts\nc\n  ~\n~\nd\n~"))
	want := []Block{
		{Line: 2, Section: 1, Language: "js", Text: "a\n"},
		{Line: 8, Section: 1, Language: "ts", Text: "c\n", File: "x/y.ts", Append: true},
		{Line: 11, Section: 1, Text: "d\n"},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestParseRefusesWhatWouldGoUnchecked(t *testing.T) {
	for text, want := range map[string]string{
		"\n~js\na":            "2: the block has no end",
		"~javascript\n~":      "write js or ts",
		"~js fragmnet\n~":     `unknown marker "fragmnet"`,
		"~js file=../a.js\n~": "unknown marker",
	} {
		if _, err := parse(fenced(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
