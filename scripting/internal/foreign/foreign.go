// Package foreign knows the names that SA-MP, open.mp and common plugins have
// and Knight lacks. Such a name is no typo: the nearest name of Knight's may
// take other arguments.
package foreign

import (
	_ "embed" // for the table
	"fmt"
	"strings"
	"sync"
)

// names.txt has paragraphs of a heading, "origin: advice", and then names. A
// name that ends in * stands for all that start so. An origin of - is not shown.
//
//go:embed names.txt
var table string

type group struct{ origin, advice string }

var groups = sync.OnceValue(func() map[string]group {
	byName := map[string]group{}
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(table, "\r", ""), "\n\n") {
		heading, names, _ := strings.Cut(paragraph, "\n")
		origin, advice, _ := strings.Cut(heading, ": ")
		for name := range strings.FieldsSeq(names) {
			byName[name] = group{origin, advice}
		}
	}
	return byName
})

// Explain says what a name is and what to do without it, or returns "" for one
// that it does not know. The caller has found that Knight lacks the name.
func Explain(name string) string {
	const longestPrefix = 32
	if g, ok := groups()[name]; ok {
		if g.origin == "-" {
			return g.advice
		}
		return fmt.Sprintf("it is %s of %s that Knight does not have: %s", kindOf(name), g.origin, g.advice)
	}
	for end := min(len(name)-1, longestPrefix); end > 0; end-- {
		if g, ok := groups()[name[:end]+"*"]; ok {
			return fmt.Sprintf("names that start with %s belong to %s, and Knight does not have this one: %s", name[:end], g.origin, g.advice)
		}
	}
	return ""
}

// IsEvent reports whether a name is that of a callback which Explain knows.
func IsEvent(name string) bool { return kindOf(name) == "an event" && Explain(name) != "" }

func kindOf(name string) string {
	switch {
	case strings.HasPrefix(name, "On"), strings.Contains(name, "_On"):
		return "an event"
	case name == strings.ToUpper(name) && name != "HTTP", strings.HasPrefix(name, "floatround_"),
		strings.HasPrefix(name, "cell"), strings.HasPrefix(name, "io_"), strings.HasPrefix(name, "seek_"):
		return "a constant"
	}
	return "a function"
}
