package safetext

import "strings"

// Input mends what a client says that a player typed. Some clients count the
// text's terminator in, and a phone's keyboard can paste tabs and line breaks.
func Input(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return ' '
		}
		return r
	}, strings.TrimRight(text, "\x00\r\n"))
}
