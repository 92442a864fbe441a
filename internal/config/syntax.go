package config

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	quotedValue = regexp.MustCompile(`(?m)^[ \t]*(?:\w+\.)?(\w+)[ \t]*=[ \t]*"([^"\n]*)"[ \t]*(?:#.*)?$`)
	// The only escapes that someone could mean in a path.
	escapedPath = regexp.MustCompile(`^(?:[^\\]|\\\\|\\u[[:xdigit:]]{4}|\\U[[:xdigit:]]{8})*$`)
)

// mendPaths lets a Windows path be pasted between double quotes, where TOML
// would find a line break in "gamemodes\new".
func mendPaths(text string) string {
	return quotedValue.ReplaceAllStringFunc(text, func(line string) string {
		m := quotedValue.FindStringSubmatch(line)
		for _, s := range settings {
			if s.kind == pathKind && s.key == m[1] && !escapedPath.MatchString(m[2]) {
				return strings.ReplaceAll(line, `\`, "/")
			}
		}
		return line
	})
}

var (
	closedString = regexp.MustCompile(`^(?:"(?:[^"\\]|\\["\\])*"|'[^']*')`)
	anyQuoted    = regexp.MustCompile(`"[^"]*"|'[^']*'|#.*`)
	bareKey      = regexp.MustCompile(`^[\w.-]+$`)
	numberLike   = regexp.MustCompile(`^[+-]?\d[\d ,]*$`)
)

// explainSyntax says why a line is not TOML. Unlike the parser's messages it
// quotes nothing of the value, which may be a password.
func explainSyntax(line string) string {
	const smartQuotes = "“”„‘’‚«»"
	outside := anyQuoted.ReplaceAllString(line, "")
	if strings.ContainsAny(outside, smartQuotes) {
		return `the line has curly (smart) quotes, as a word processor makes them; type straight ones: "`
	}
	for _, r := range outside {
		if r != '\t' && !unicode.IsPrint(r) {
			return fmt.Sprintf("the line has an invisible character (%U), as text copied from a web page may; type it again", r)
		}
	}
	line = strings.TrimSpace(line)
	key, value, assigns := strings.Cut(line, "=")
	switch {
	case strings.HasPrefix(line, ";"), strings.HasPrefix(line, "//"), strings.HasPrefix(line, "/*"):
		return "a comment starts with #"
	case strings.HasPrefix(line, "```"):
		return "this line is a Markdown code fence, copied along with the settings; delete it"
	case strings.HasPrefix(line, "#"):
		return "the comment holds a control character"
	case strings.HasPrefix(line, "["):
		return "a section's name stands alone on its line, in brackets, as in [server]"
	case !assigns || !bareKey.MatchString(strings.TrimSpace(key)):
		return "expected key = value, as in port = 7777"
	}
	return fmt.Sprintf("%.60s: %s", strings.TrimSpace(key), explainValue(strings.TrimSpace(value)))
}

func explainValue(value string) string {
	bare, _, _ := strings.Cut(value, "#")
	switch bare = strings.TrimSpace(bare); {
	case bare == "":
		return `the value is missing; empty text is written ""`
	case closedString.MatchString(value):
		return "only a # comment may follow the closing quote, and no control character may precede it"
	case value[0] == '"' && strings.Contains(value, `\`):
		return backslashAdvice
	case value[0] == '"' || value[0] == '\'':
		return "the closing quote is missing, or is not the same as the opening one"
	case strings.EqualFold(bare, "true") || strings.EqualFold(bare, "false"):
		return "true and false are written in lower case"
	case strings.HasSuffix(bare, ";") || strings.HasSuffix(bare, ","):
		return "a line ends without a semicolon or comma"
	case numberLike.MatchString(bare):
		return "a number is written without commas, spaces or leading zeros; text needs quotes"
	}
	return `the value needs quotes, "like this", unless it is a plain number, true or false`
}
