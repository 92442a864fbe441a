package bundle

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"
)

// Text that has been through a web page, a chat or a word processor gets an
// error that names what happened to it.
var (
	fenceLine  = regexp.MustCompile("(?m)^[ \t]*```\\w*[ \t]*$")
	htmlEntity = regexp.MustCompile(`&(?:amp|lt|gt|quot|nbsp|#\d+);`)
	htmlPage   = regexp.MustCompile(`(?i)^\s*<(?:!doctype|html|script|\?xml)`)
	conflict   = regexp.MustCompile(`^(?:<{7}|={7}|>{7})(?: |$)`)

	plainForms = map[rune]string{
		'“': `"`, '”': `"`, '„': `"`, '«': `"`, '»': `"`, '″': `"`, '‘': "'", '’': "'", '´': "'", '′': "'",
		'–': "-", '—': "-", '−': "-", '‑': "-", '…': "...", '×': "*", '≤': "<=", '≥': ">=", '≠': "!==", '⇒': "=>", '\u037e': ";",
	}
)

const fenceAdvice = "``` marks code in Markdown and is not part of it; remove this line and the one that closes it"

// codeFence finds a Markdown fence outside comments. To JavaScript it is a
// tagged template, which fails only as it runs, and with no line.
func codeFence(name, text string, loader api.Loader) *Error {
	if !strings.Contains(text, "```") {
		return nil
	}
	// No statement can start with a bracket that closes.
	probe := fenceLine.ReplaceAllLiteralString(text, "]]]")
	errors := api.Transform(probe, api.TransformOptions{Loader: loader}).Errors
	if len(errors) == 0 || errors[0].Location == nil || errors[0].Location.LineText != "]]]" {
		return nil
	}
	p := Position{File: name, Line: errors[0].Location.Line, Column: 1}
	return &Error{Position: p, Message: fenceAdvice, Excerpt: excerpt(text, p)}
}

// pastedAdvice names the cause of a syntax error, or returns "".
func pastedAdvice(message api.Message) string {
	line, rest := message.Location.LineText, fromError(message.Location)
	found, _ := utf8.DecodeRuneInString(rest)
	if i := strings.IndexAny(line, "“”‘’"); i >= 0 && strings.HasPrefix(message.Text, "Unterminated string") {
		found, _ = utf8.DecodeRuneInString(line[i:])
	}
	plain, typographic := plainForms[found]
	const fullWidthOffset = '！' - '!'
	if found >= '！' && found <= '～' {
		plain, typographic = string(found-fullWidthOffset), true
	}
	before := line[:len(line)-len(rest)]
	switch {
	case typographic:
		return fmt.Sprintf("%c (%U) only looks like %s; type %[3]s in its place", found, found, plain)
	case unicode.Is(unicode.Cf, found):
		return fmt.Sprintf("there is an invisible character here, %U; delete it, or type the line again", found)
	case fenceLine.MatchString(line):
		return fenceAdvice
	case conflict.MatchString(line):
		return "this is the mark of a merge conflict; keep one side, and remove the marks"
	case strings.HasPrefix(line, `{\rtf`):
		return "the file is rich text (RTF); save it as plain text"
	case htmlPage.MatchString(line):
		return "this is HTML, not code; save the code itself, not the page that shows it"
	case strings.HasPrefix(message.Text, "Syntax error") && strings.Contains(before[max(0, len(before)-len(`\u000`)):], `\`):
		return `a backslash starts an escape; for the character itself write \\, or / in a path`
	}
	for _, span := range htmlEntity.FindAllStringIndex(line, -1) {
		if span[0] <= len(before) && len(before) <= span[1]+1 {
			return line[span[0]:span[1]] + " is how a web page stores a character; type the character itself"
		}
	}
	return ""
}

// wholeFileAdvice names the cause of a syntax error that one line does not show, or returns "".
func wholeFileAdvice(message api.Message, text string, loader api.Loader) string {
	switch {
	case strings.HasSuffix(message.Text, "multi-line comment") && len(message.Notes) > 0 && message.Notes[0].Location != nil:
		return fmt.Sprintf("the comment that starts on line %d has no closing */", message.Notes[0].Location.Line)
	case strings.HasPrefix(message.Text, "Unterminated string") && message.Location.Line > strings.Count(text, "\n") &&
		strings.Count(text, "`")%2 == 1:
		return fmt.Sprintf("a template has no closing `; the last one is on line %d", 1+strings.Count(text[:strings.LastIndexByte(text, '`')], "\n"))
	case strings.Contains(message.Text, "end of file"):
		advice := "the file ends before a bracket is closed"
		if line := unclosedBlock(text); line > 0 {
			advice += fmt.Sprintf("; check the block that starts on line %d", line)
		}
		return advice
	case loader == api.LoaderJS && strings.HasPrefix(message.Text, "Expected"),
		loader == api.LoaderJS && strings.Contains(message.Text, "must be initialized"):
		if len(api.Transform(text, api.TransformOptions{Loader: api.LoaderTS}).Errors) == 0 {
			return "this is TypeScript; give the file the extension .ts, or remove the types"
		}
	}
	return ""
}

// unclosedBlock returns the first line that opens a block which seems unclosed,
// or 0. A block should be closed by the next line that is not indented further.
func unclosedBlock(text string) int {
	type opener struct{ line, indent int }
	var open []opener
	for i, line := range strings.Split(text, "\n") {
		code := strings.TrimSpace(line)
		if code == "" || strings.HasPrefix(code, "//") {
			continue
		}
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if last := len(open) - 1; last >= 0 && indent <= open[last].indent {
			if indent < open[last].indent || !strings.ContainsAny(code[:1], ")]}") {
				return open[last].line
			}
			open = open[:last]
		}
		if strings.ContainsAny(code[len(code)-1:], "([{") {
			open = append(open, opener{i + 1, indent})
		}
	}
	if len(open) > 0 {
		return open[len(open)-1].line
	}
	return 0
}
