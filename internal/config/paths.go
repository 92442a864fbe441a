package config

import (
	"regexp"
	"slices"
	"strings"
)

var (
	quotedValue = regexp.MustCompile(`(?m)^[ \t]*(?:\w+\.)?(\w+)[ \t]*=[ \t]*"([^"\n]*)"[ \t]*(?:#.*)?$`)
	// The only escapes that someone could mean in a path.
	escapedPath = regexp.MustCompile(`^(?:[^\\]|\\\\|\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8})*$`)
)

// mendPaths lets a Windows path be pasted between double quotes, as Explorer's
// "Copy as path" gives it. TOML would find a line break in "gamemodes\new".
func mendPaths(text string) string {
	return quotedValue.ReplaceAllStringFunc(text, func(line string) string {
		m := quotedValue.FindStringSubmatch(line)
		isPath := slices.ContainsFunc(settings, func(s *setting) bool { return s.kind == pathKind && s.key == m[1] })
		if isPath && !escapedPath.MatchString(m[2]) {
			return strings.ReplaceAll(line, `\`, "/")
		}
		return line
	})
}
