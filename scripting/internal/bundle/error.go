package bundle

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Position is a place in a source file.
type Position struct {
	// File has forward slashes. It is relative to the working folder if the
	// gamemode is in there, and otherwise starts with the gamemode's folder.
	File string
	// Line and Column count from 1, Column in UTF-16 units as editors do.
	// Both are 0 when the whole file is meant.
	Line, Column int
}

// String returns "file:line", or the file alone.
func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Error is a fault in a gamemode's source, or a warning about it.
type Error struct {
	Position
	Message string
	// Excerpt is the source line over a line with a caret, or "".
	Excerpt string
}

// Error returns "file:line: message".
func (e *Error) Error() string {
	return fmt.Sprintf("%s: %s", e.Position, e.Message)
}

// excerptRadius is how many characters an excerpt shows on each side of its caret.
const excerptRadius = 100

func excerpt(text string, p Position) string {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if number == p.Line {
			return excerptOfLine(line, p)
		}
	}
	return ""
}

func excerptOfLine(line string, p Position) string {
	runes := []rune(strings.TrimRight(line, "\r\n"))
	caret := 0
	for units := 1; caret < len(runes) && units < p.Column; caret++ {
		units += utf16.RuneLen(runes[caret])
	}
	var shown, indent strings.Builder
	from, to := max(0, caret-excerptRadius), min(len(runes), caret+excerptRadius)
	for i := from; i < to; i++ {
		r, blank := runes[i], ' '
		switch {
		case i == from && from > 0, i == to-1 && to < len(runes):
			r = '…'
		case r == '\t':
			blank = r
		case unicode.IsControl(r):
			r = unicode.ReplacementChar
		}
		shown.WriteRune(r)
		if i < caret {
			indent.WriteRune(blank)
		}
	}
	number := strconv.Itoa(p.Line)
	return fmt.Sprintf("%s | %s\n%*s | %s^", number, &shown, len(number), "", &indent)
}
