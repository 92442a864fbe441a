package config

import (
	"regexp"
	"slices"
	"strings"
)

var (
	quotedValue = regexp.MustCompile(`(?m)^[ \t]*(?:\w+\.)?(\w+)[ \t]*=[ \t]*"([^"\n]*)"[ \t]*(?:#.*)?$`)
	scriptsList = regexp.MustCompile(`(?m)^[ \t]*(?:server\.)?scripts[ \t]*=[ \t]*(?:\[[^\]]*|".*)`)
	quotedItem  = regexp.MustCompile(`"[^"\n]*"`)
	// The only escapes that someone could mean in a path.
	escapedPath = regexp.MustCompile(`^(?:[^\\]|\\\\|\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8})*$`)
)

// mendPaths lets a Windows path be pasted between double quotes, as Explorer's
// "Copy as path" gives it. TOML would find a line break in "gamemodes\new".
func mendPaths(text string) string {
	text = scriptsList.ReplaceAllStringFunc(text, func(list string) string {
		return quotedItem.ReplaceAllStringFunc(list, func(item string) string {
			if escapedPath.MatchString(item) {
				return item
			}
			return strings.ReplaceAll(item, `\`, "/")
		})
	})
	return quotedValue.ReplaceAllStringFunc(text, func(line string) string {
		m := quotedValue.FindStringSubmatch(line)
		isPath := slices.ContainsFunc(settings, func(s *setting) bool { return s.kind == pathKind && s.key == m[1] })
		if isPath && !escapedPath.MatchString(m[2]) {
			return strings.ReplaceAll(line, `\`, "/")
		}
		return line
	})
}
