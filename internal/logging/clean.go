package logging

import (
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxValue       = 2048 // bytes of a message, a value or a line of detail
	maxDetailLines = 60
	margin         = "    "
)

func cleanAttrs(attrs []slog.Attr) []slog.Attr {
	cleaned := make([]slog.Attr, len(attrs))
	for i, a := range attrs {
		cleaned[i] = cleanAttr(a)
	}
	return cleaned
}

func cleanAttr(a slog.Attr) slog.Attr {
	value := a.Value.Resolve()
	switch v := value.Any().(type) {
	case nil:
	case []slog.Attr:
		value = slog.GroupValue(cleanAttrs(v)...)
	case []byte:
		value = slog.StringValue(clean(fmt.Sprintf("%x", v)))
	default:
		value = slog.StringValue(clean(fmt.Sprintf("%+v", v)))
	}
	return slog.Attr{Key: clean(a.Key), Value: value}
}

// Clean makes text safe to print beside the log, as a line of its own.
func Clean(text string) string { return clean(strings.ReplaceAll(text, "\t", " ")) }

// clean shortens text, and escapes what is not plainly visible: control characters, line
// separators, changes of direction and invalid bytes.
func clean(text string) string {
	var b strings.Builder
	for len(text) > 0 && b.Len() < maxValue {
		r, size := utf8.DecodeRuneInString(text)
		// U+FFFD is escaped too, because tint drops the rest of a value that holds it.
		if r != utf8.RuneError && unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			quoted := strconv.QuoteToASCII(text[:size])
			b.WriteString(quoted[1 : len(quoted)-1])
		}
		text = text[size:]
	}
	if len(text) > 0 {
		fmt.Fprintf(&b, "… (%d more bytes)", len(text))
	}
	// With colours on, tint would turn these four characters into a real escape.
	return strings.ReplaceAll(b.String(), `\x1b`, `\e`)
}

// indent cleans and indents each line of text, so that none looks like a log entry.
func indent(text string) string {
	var b strings.Builder
	text = strings.TrimRight(text, "\r\n")
	for n := 0; text != ""; n++ {
		if n == maxDetailLines {
			fmt.Fprintf(&b, "%s… (%d more lines)\n", margin, 1+strings.Count(text, "\n"))
			break
		}
		var line string
		line, text, _ = strings.Cut(text, "\n")
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", margin)
		b.WriteString(margin + clean(line) + "\n")
	}
	return b.String()
}
