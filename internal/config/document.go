package config

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const sampleHeader = `# Knight's settings. Delete a line to get its default.
# KNIGHT_<SECTION>_<KEY> variables override this file, and flags override both.
# Paths are relative to this file. Restart the server after a change.
`

const sampleGamemode = `
# The gamemode's own settings, which scripts read as system.settings.
# [gamemode]
# tax_rate = 0.05
`

// Sample returns the commented settings file that the project ships.
func Sample() string {
	var b strings.Builder
	b.WriteString(sampleHeader)
	for _, sec := range sections {
		fmt.Fprintf(&b, "\n%s[%s]\n", comment(sec.doc), sec.name)
		for _, s := range sec.settings {
			doc := s.doc
			if s.max != "" {
				doc += " Takes " + s.accepts() + "."
			}
			fmt.Fprintf(&b, "\n%s%s = %s\n", comment(doc), s.key, s.literal(cmp.Or(s.sample, s.fallback)))
		}
	}
	b.WriteString(sampleGamemode)
	return b.String()
}

const referenceMark = "<!-- go generate writes the rest from internal/config/config.go. -->\n"

// Reference returns the manual's page with its tables of settings rewritten.
func Reference(page string) string {
	prose, _, _ := strings.Cut(page, referenceMark)
	var b strings.Builder
	b.WriteString(prose + referenceMark)
	for _, sec := range sections {
		fmt.Fprintf(&b, "\n## `[%s]`\n\n%s\n\n| Key | Default | Takes | Meaning |\n| --- | --- | --- | --- |\n", sec.name, sec.doc)
		for _, s := range sec.settings {
			fmt.Fprintf(&b, "| `%s` | `%s` | %s | %s |\n", s.key, s.literal(s.fallback), s.accepts(), s.doc)
		}
	}
	return b.String()
}

var bareLiteral = regexp.MustCompile(`^(?:\d+|true|false)$`)

// literal writes a value of the setting as TOML.
func (s *setting) literal(text string) string {
	if s.kind == scriptsKind {
		var items []string
		for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' }) {
			items = append(items, strconv.Quote(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	if bareLiteral.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

var commentLine = regexp.MustCompile(`(.{1,77})(?: |$)`)

func comment(text string) string { return commentLine.ReplaceAllString(text, "# $1\n") }
