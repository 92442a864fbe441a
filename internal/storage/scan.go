package storage

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// outline is what Knight needs to know of some SQL without parsing it.
type outline struct {
	// statements are lists of words in lower case, without what is quoted.
	statements [][]string
	// open names what the text ends inside of, or is "".
	open string
	// placeholder says that it has one of the database's own.
	placeholder bool
	// hidden is the first character outside quotes that looks like a space or like
	// nothing, but that a database takes for a letter of a name.
	hidden rune
	// ended is set after a semicolon.
	ended bool
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

func isHidden(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// hiddenAdvice takes the character, and follows the name of what has it.
const hiddenAdvice = "has the invisible character %U, as text from a web page may; replace it with a plain space"

func wordLength(text string) int {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return n
}

// scan adds a piece of SQL.
func (o *outline) scan(text string, postgres bool) {
	for text != "" && o.open == "" {
		n := 1
		switch c := text[0]; {
		case strings.HasPrefix(text, "--"):
			n = o.skip(text, 2, "\n", "a comment")
		case strings.HasPrefix(text, "/*"):
			n = o.skip(text, 2, "*/", "a comment")
		case c == '\'', c == '"', c == '`' && !postgres:
			n = o.skip(text, 1, text[:1], "quotes")
		case postgres && c|0x20 == 'e' && strings.HasPrefix(text[1:], "'"):
			n = o.skipEscaped(text)
		case c == '$':
			n += wordLength(text[1:])
			if postgres && strings.HasPrefix(text[n:], "$") {
				n = o.skip(text, n+1, text[:n+1], "quotes")
			} else {
				o.placeholder = true
			}
		case !postgres && (c == '?' || (c == ':' || c == '@') && wordLength(text[1:]) > 0):
			o.placeholder = true
		case c == ';':
			o.ended = true
		case isWordByte(c):
			n = wordLength(text)
			o.addWord(strings.ToLower(text[:n]))
			if i := strings.IndexFunc(text[:n], isHidden); i >= 0 && o.hidden == 0 {
				o.hidden, _ = utf8.DecodeRuneInString(text[i:])
			}
		}
		text = text[n:]
	}
}

func (o *outline) addWord(word string) {
	if o.ended || o.statements == nil {
		o.statements, o.ended = append(o.statements, nil), false
	}
	last := &o.statements[len(o.statements)-1]
	*last = append(*last, word)
}

// skip returns the length of text up to and with the closer.
func (o *outline) skip(text string, from int, closer, what string) int {
	if i := strings.Index(text[from:], closer); i >= 0 {
		return from + i + len(closer)
	}
	o.open = what
	return len(text)
}

// skipEscaped is skip for PostgreSQL's E'it\'s'.
func (o *outline) skipEscaped(text string) int {
	for i := 2; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\'':
			return i + 1
		}
	}
	o.open = "quotes"
	return len(text)
}
