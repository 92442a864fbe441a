package surface

import (
	"regexp"
	"slices"
	"strings"
)

// word is one token of a declaration, or a bracket with all that it holds.
type word struct {
	text   string
	inside tokens
	// doc is the comment before it.
	doc    string
	spaced bool
}

type tokens []word

// template matches a text in backquotes, which may hold another.
const template = "`(?:[^`$]|\\$\\{(?:[^}`]|`[^`]*`)*\\})*`"

var (
	lexeme  = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|\s+|"[^"]*"|` + template + `|=>|\.\.\.|-?\w+(?:\.\w+)*|.`)
	closers = map[string]string{"(": ")", "[": "]", "{": "}", "<": ">"}
)

// scan reads TypeScript that only declares, where < and > are always brackets.
func scan(source string) tokens {
	left := lexeme.FindAllString(source, -1)
	var until func(closer string) tokens
	until = func(closer string) (list tokens) {
		var next word
		for len(left) > 0 {
			text := left[0]
			switch left = left[1:]; {
			case text == closer:
				return list
			case strings.HasPrefix(text, "/**"):
				next.doc = text
			case strings.HasPrefix(text, "/*"), strings.HasPrefix(text, "//"), strings.TrimSpace(text) == "":
				next.spaced = true
			default:
				if next.text = text; closers[text] != "" {
					next.inside = until(closers[text])
				}
				list, next = append(list, next), word{}
			}
		}
		return list
	}
	return until("")
}

// at is the text of a token, or "" where there is none.
func (list tokens) at(i int) string {
	if i < 0 || i >= len(list) {
		return ""
	}
	return list[i].text
}

func (list tokens) index(text string) int {
	return slices.IndexFunc(list, func(t word) bool { return t.text == text })
}

// skip drops the leading tokens that are among the texts.
func (list tokens) skip(texts ...string) tokens {
	for slices.Contains(texts, list.at(0)) {
		list = list[1:]
	}
	return list
}

// split leaves out the parts that are empty.
func (list tokens) split(separators ...string) (parts []tokens) {
	start := 0
	for i := 0; i <= len(list); i++ {
		if i == len(list) || slices.Contains(separators, list[i].text) {
			if i > start {
				parts = append(parts, list[start:i])
			}
			start = i + 1
		}
	}
	return parts
}

// String is the same wherever a formatter breaks the lines.
func (list tokens) String() string {
	return list.spell(func(t word) string { return t.inside.String() })
}

func (list tokens) spell(inside func(word) string) string {
	var b strings.Builder
	for i, t := range list {
		if i == len(list)-1 && (t.text == "," || t.text == ";") {
			break
		}
		if i > 0 && t.spaced {
			b.WriteByte(' ')
		}
		if b.WriteString(t.text); closers[t.text] != "" {
			b.WriteString(inside(t) + closers[t.text])
		}
	}
	return b.String()
}
