package chat

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"knight/internal/codepage"
	"knight/internal/protocol"
)

const colourCodeSize = len("{RRGGBB}")

var (
	colourCode = regexp.MustCompile(`\{[0-9A-Fa-f]{6}\}`)
	// A client reads % as a format and ~k as a key name; either can crash it.
	defuse = strings.NewReplacer("%", "#", "~k", "#k", "~K", "#K")
)

func isControl(r rune) bool { return r < ' ' || r == 0x7F }

// typed makes what a player typed harmless to show to others. It refuses what
// no chat box can send.
func typed(text string) (string, bool) {
	if text == "" || strings.ContainsFunc(text, isControl) {
		return "", false
	}
	return colourCode.ReplaceAllString(defuse.Replace(text), " "), true
}

// lines breaks text at its newlines, and wherever a line would be too long
// for the client to show it at all. An embedded colour carries over.
func lines(text string, page *codepage.Page) []string {
	var all []string
	colour := ""
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		rest := strings.Map(showable, paragraph)
		for more := true; more; more = rest != "" {
			var line string
			line, rest = fit(rest, protocol.MaxChatLine-len(colour), page)
			all = append(all, colour+line)
			if codes := colourCode.FindAllString(line, -1); codes != nil {
				colour = codes[len(codes)-1]
			}
		}
	}
	return all
}

func showable(r rune) rune {
	switch {
	case r == '%':
		return '#'
	case isControl(r):
		return ' '
	}
	return r
}

// fit cuts off as much as takes at most limit bytes: at a space if there is
// one in the second half, and never inside a character or a colour code.
func fit(text string, limit int, page *codepage.Page) (line, rest string) {
	size, space := 0, 0
	for i := 0; i < len(text); {
		_, n := utf8.DecodeRuneInString(text[i:])
		if text[i] == '{' && colourCode.MatchString(text[i:min(i+colourCodeSize, len(text))]) {
			n = colourCodeSize
		}
		if text[i] == ' ' && size > limit/2 {
			space = i
		}
		if size += page.Len(text[i : i+n]); size > limit {
			if space > 0 {
				return text[:space], text[space+1:]
			}
			return text[:i], text[i:]
		}
		i += n
	}
	return text, ""
}
