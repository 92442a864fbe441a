package safetext

import "strings"

// Input cleans the text that a player typed. Some clients include the
// text's terminator, and a phone's keyboard can paste tabs and line breaks.
func Input(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return ' '
		}
		return r
	}, strings.TrimRight(text, "\x00\r\n"))
}
