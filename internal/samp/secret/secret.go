// Package secret knows where players type passwords, so that tools which show traffic can hide them.
package secret

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"knight/internal/samp/protocol"
)

// Hidden stands for a password.
const Hidden = "(hidden)"

// Named reports whether a command, a field or a prompt is about a password.
func Named(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"pass", "pwd", "secret", "login", "register", "парол"}, func(word string) bool {
		return strings.Contains(text, word)
	})
}

var passwordCommand = regexp.MustCompile(`(?i)(^/?(rcon|reg)|login|register|pass|passwd|password|pwd|pw)$`)

// IsPasswordCommand reports whether a name is a usual one for a chat command that takes a password.
func IsPasswordCommand(name string) bool { return passwordCommand.MatchString(name) }

// HideArguments hides what follows the first word that names a secret.
func HideArguments(line string) string {
	start := 0
	for end, r := range line {
		if unicode.IsSpace(r) || r == '=' || r == ':' {
			word := strings.TrimSpace(line[start:end])
			if Named(word) || (strings.HasPrefix(word, "/") && IsPasswordCommand(word)) {
				return line[:end] + " " + Hidden
			}
			start = end
		}
	}
	return line
}

// Dialogs follows the dialogs that one player is shown. The zero value takes every answer for a password.
type Dialogs struct {
	// harmless is the dialog on the player's screen, if that asks for no password, and
	// suspect the last one that did.
	harmless, suspect *int16
}

// Shown notes a dialog.
func (d *Dialogs) Shown(m *protocol.ShowDialog) {
	const passwordStyle = 3
	// The answer to a password box may arrive after the next dialog was sent, so that id stays suspect.
	switch {
	case m.Style == passwordStyle || Named(m.Title) || Named(m.Body):
		d.harmless, d.suspect = nil, new(m.Dialog)
	case d.suspect == nil || *d.suspect != m.Dialog:
		d.harmless = new(m.Dialog)
	}
}

// MayHoldPassword reports whether the answer to a dialog must be hidden.
func (d *Dialogs) MayHoldPassword(dialog int16) bool {
	return d.harmless == nil || *d.harmless != dialog
}
