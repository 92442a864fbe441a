package sqltext

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	// tokenNone is a space, or what lies past either end of a statement.
	tokenNone tokenKind = iota
	tokenComment
	tokenWord
	tokenNumber
	tokenSymbol
	// tokenName and tokenText are a name and a text in quotes.
	tokenName
	tokenText
	// tokenPlaceholder is one of the database's own, and tokenValue a value of a template.
	tokenPlaceholder
	tokenValue
	// tokenUnclosed is a quote or a comment that has no end.
	tokenUnclosed
)

// token is a piece of SQL. Knight checks a statement by its tokens, and does not parse it.
type token struct {
	kind tokenKind
	// text is in lower case for a word or a name. A name has lost its quotes.
	text     string
	from, to int
}

// is reports whether the token is one of these words or symbols.
func (t token) is(texts ...string) bool {
	return (t.kind == tokenWord || t.kind == tokenSymbol) && slices.Contains(texts, t.text)
}

func (t token) isName() bool { return t.kind == tokenWord || t.kind == tokenName }

// scanner returns the kind and the length of the token that text begins with.
type scanner func(text string) (tokenKind, int)

// next returns the token at an offset, which may be a space or a comment.
func (scan scanner) next(sql string, at int) token {
	kind, n := scan(sql[at:])
	t := token{kind, sql[at : at+n], at, at + n}
	switch kind {
	case tokenWord:
		t.text = strings.ToLower(t.text)
	case tokenName:
		t.text = strings.ToLower(t.text[1 : n-1])
	}
	return t
}

// tokens splits SQL into tokens, without spaces and comments.
func (scan scanner) tokens(sql string) tokens {
	list := make(tokens, 0, min(len(sql)/4, 64))
	for at := 0; at < len(sql); {
		t := scan.next(sql, at)
		at = t.to
		if t.kind > tokenComment {
			list = append(list, t)
		}
	}
	return list
}

var twoByteSymbols = []string{"<=", ">=", "<>", "!=", "==", "||", "::"}

// scanStandard is the scanner for what all databases write alike.
func scanStandard(text string) (tokenKind, int) {
	switch c := text[0]; {
	case c == ' ', c >= '\t' && c <= '\r':
		return tokenNone, 1
	case c >= '0' && c <= '9':
		return tokenNumber, wordLength(text)
	case isWordByte(c):
		return tokenWord, wordLength(text)
	case strings.HasPrefix(text, "--"):
		return tokenComment, lineLength(text)
	case strings.HasPrefix(text, "/*"):
		return scanUpTo(text, 2, "*/", tokenComment)
	case c == '\'':
		return scanUpTo(text, 1, "'", tokenText)
	case c == '"':
		return scanUpTo(text, 1, `"`, tokenName)
	case c == '$':
		return tokenPlaceholder, 1 + wordLength(text[1:])
	case len(text) > 1 && slices.Contains(twoByteSymbols, text[:2]):
		return tokenSymbol, 2
	}
	return tokenSymbol, 1
}

func scanUpTo(text string, from int, closer string, kind tokenKind) (tokenKind, int) {
	if i := strings.Index(text[from:], closer); i >= 0 {
		return kind, from + i + len(closer)
	}
	return tokenUnclosed, len(text)
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

func wordLength(text string) int {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return n
}

// lineLength leaves the line's end out.
func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

// pastedCharacter describes a space or a punctuation mark in the token that a
// database would take for a letter of a name. It returns "" if there is none.
func (t token) pastedCharacter() string {
	if t.kind != tokenWord && t.kind != tokenNumber {
		return ""
	}
	for _, r := range t.text {
		switch {
		case r < utf8.RuneSelf:
		case unicode.IsSpace(r), unicode.Is(unicode.Cf, r):
			return fmt.Sprintf("the invisible character %U, as text from a web page may; replace it with a plain space", r)
		case unicode.IsPunct(r):
			return fmt.Sprintf("the character %c (%U), as text from a web page or a word processor may; replace it with the plain one, such as ' or -", r, r)
		}
	}
	return ""
}

type tokens []token

// at returns an empty token past either end.
func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// has reports whether any token is one of these words or symbols.
func (ts tokens) has(texts ...string) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.is(texts...) })
}

// closer returns the index of the bracket that closes the one at i, or else len(ts).
func (ts tokens) closer(i int) int {
	for depth := 0; i < len(ts); i++ {
		if ts[i].is("(") {
			depth++
		} else if ts[i].is(")") {
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return i
}

// find returns the index of the first of these words or symbols outside brackets, or else len(ts).
func (ts tokens) find(texts ...string) int {
	for i := 0; i < len(ts); i = ts.closer(i) + 1 {
		if ts[i].is(texts...) {
			return i
		}
	}
	return len(ts)
}

// items splits the tokens at the commas outside brackets.
func (ts tokens) items() []tokens {
	var items []tokens
	for len(ts) > 0 {
		n := ts.find(",")
		items, ts = append(items, ts[:n]), ts[min(n+1, len(ts)):]
	}
	return items
}

// statementCollector collects the tokens of one statement.
type statementCollector struct {
	tokens tokens
	depth  int
	// inBody is set in a trigger or a function, whose own statements end in semicolons.
	inBody bool
}

// add takes the next token. It leaves out and reports the semicolon that ends the statement.
func (g *statementCollector) add(t token) (ended bool) {
	last := g.tokens.at(len(g.tokens) - 1)
	switch {
	case t.is("("):
		g.depth++
	case t.is(")"):
		g.depth--
	case t.is(";") && g.depth <= 0:
		if !g.inBody || last.is("end") && g.tokens.at(len(g.tokens)-2).is(";", "atomic") {
			return true
		}
	case last.is("begin") && g.tokens[0].is("create") && t.is("atomic", "insert", "update", "delete", "replace", "select", "with", "values"):
		g.inBody = true
	}
	g.tokens = append(g.tokens, t)
	return false
}

// edits are changes to some SQL that do not overlap.
type edits []edit

type edit struct {
	from, to int
	text     string
}

func (es *edits) insert(at int, text string) { *es = append(*es, edit{at, at, text}) }

// replace keeps what lies between the tokens, so that the lines keep their numbers.
func (es *edits) replace(ts tokens, text string) {
	for _, t := range ts {
		*es, text = append(*es, edit{t.from, t.to, text}), ""
	}
}

func (es edits) apply(sql string) string {
	if len(es) == 0 {
		return sql
	}
	slices.SortStableFunc(es, func(a, b edit) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var out strings.Builder
	at := 0
	for _, e := range es {
		out.WriteString(sql[at:max(at, e.from)])
		out.WriteString(e.text)
		at = max(at, e.to)
	}
	out.WriteString(sql[at:])
	return out.String()
}
