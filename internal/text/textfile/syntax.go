package textfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"
)

// The messages of this file quote nothing, unlike those of the parsers: the
// line at fault may hold a password.

// BackslashAdvice is for a backslash in TOML that was not meant as an escape.
const BackslashAdvice = "between double quotes a backslash starts an escape, so use single quotes, or forward slashes in a path"

// explainPasted says how a character came from a word processor, a web page or a chat, if it did.
func explainPasted(r rune) string {
	switch {
	case strings.ContainsRune("“”„‘’‚«»", r):
		return `the line has curly (smart) quotes, as a word processor makes them; type straight ones: "`
	case r == '`':
		return "the line has a Markdown code fence or a backtick; delete it"
	case r != '\t' && r != '\n' && !unicode.IsPrint(r):
		return fmt.Sprintf("the line has an invisible character (%U), as text copied from a web page may; type it again", r)
	}
	return ""
}

// ExplainTOML says why a line that the parser has refused is not TOML.
func ExplainTOML(line string) string {
	// Between a pair of straight quotes, curly ones are only text.
	parts := strings.Split(line, `"`)
	for i, part := range parts {
		for _, r := range part {
			isText := i%2 == 1 && i < len(parts)-1 && !unicode.IsControl(r)
			if cause := explainPasted(r); cause != "" && !isText {
				return cause
			}
		}
	}
	line = strings.TrimSpace(line)
	key, value, assigns := strings.Cut(line, "=")
	value, _, _ = strings.Cut(strings.TrimSpace(value), " #")
	switch {
	case strings.HasPrefix(line, `{\rtf`):
		return "the file was saved as rich text (RTF); save it as plain text"
	case strings.HasPrefix(line, "{"):
		return "this is JSON, and the file must be TOML"
	case strings.IndexAny(line, ";/") == 0:
		return "a comment starts with #"
	case strings.HasPrefix(line, "["):
		return "a section's name stands alone on its line, in brackets, as in [server]"
	case !assigns || len(strings.Fields(key)) != 1:
		return "expected key = value"
	case value == "" || value[0] == '#':
		return `the value is missing; empty text is written ""`
	case value[0] == '"' && strings.Contains(value, `\`):
		return BackslashAdvice
	case strings.HasSuffix(value, ";") || strings.HasSuffix(value, ","):
		return "a line ends without a semicolon or comma"
	case value[0] == '"' || value[0] == '\'':
		return "text ends with the same closing quote as it starts with, and only a # comment may follow the closing quote"
	case strings.EqualFold(value, "true") || strings.EqualFold(value, "false"):
		return "true and false are written in lower case"
	}
	return `text needs quotes, "like this"; a number is written without commas, spaces or leading zeros`
}

// CheckJSON returns an *Error if text is not one JSON value.
func CheckJSON(text string) error {
	syntax, bad := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text+" "), new(ignored)))
	if !bad {
		return nil
	}
	at := int(syntax.Offset) - 1
	before := strings.TrimSpace(text[:at])
	fault := func(offset int, cause string) error { return ErrorAt(text, offset, "not valid JSON: %s", cause) }
	switch {
	case strings.TrimSpace(text) == "":
		return fault(0, "the file is empty")
	case at == len(text):
		return fault(len(before), "the file ends too early; a closing bracket is missing, or the file was cut short")
	}
	r := []rune(text[at:min(at+4, len(text))])[0]
	switch message := syntax.Error(); {
	case explainPasted(r) != "":
		return fault(at, explainPasted(r))
	case strings.Contains(message, "escape"):
		return fault(at, `a backslash in a text is written \\`)
	case strings.Contains(message, "in string"):
		return fault(at, `a text has no closing quote, or holds a tab`)
	case (r == '}' || r == ']') && strings.HasSuffix(before, ","):
		return fault(len(before), "no comma may follow the last item")
	case r == '/' || r == '#':
		return fault(at, "a comment cannot stand here")
	case strings.Contains(message, "after top-level"):
		return fault(at, "more follows the last closing bracket")
	case strings.Contains(message, "after"):
		return fault(len(before), "a comma, colon or closing bracket is missing here, or a number or quote is mistyped")
	}
	return fault(at, `names and texts need double quotes, "like this"; true and false are written in lower case`)
}

// ignored lets a JSON value be checked without being copied.
type ignored struct{}

func (*ignored) UnmarshalJSON([]byte) error { return nil }

// Item is an element of a JSON list, or a member of an object.
type Item struct {
	Name string // of a member
	JSON string // its value
	Line int    // on which the value starts
}

// Whole returns a file's text as an item.
func Whole(text string) Item { return Item{JSON: text, Line: 1} }

// Items yields what a list or an object holds. It must have passed [CheckJSON].
func (outer Item) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		decoder := json.NewDecoder(strings.NewReader(outer.JSON))
		opening, _ := decoder.Token() // valid, as is all below
		line, counted := outer.Line, 0
		for decoder.More() {
			var name json.Token
			if opening == json.Delim('{') {
				name, _ = decoder.Token()
			}
			var value json.RawMessage
			if decoder.Decode(&value) != nil {
				return
			}
			end := int(decoder.InputOffset())
			start := end - len(value)
			line, counted = line+strings.Count(outer.JSON[counted:start], "\n"), start
			item := Item{JSON: outer.JSON[start:end], Line: line}
			item.Name, _ = name.(string)
			if !yield(item) {
				return
			}
		}
	}
}
