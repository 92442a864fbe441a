package bundle

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// JavaScript once read 013 and "\101" as octal, where Pawn reads decimal.
// Modules forbid both, but esbuild takes a file without imports or exports for
// an old script. Packages may be such scripts; the gamemode's own files are not.
var (
	leadingZeros = regexp.MustCompile(`^0+(\d+)`)
	// 07 and 08 are the same in both languages.
	misreadNumber = regexp.MustCompile(`^0+[1-7][0-7]+\b`)
)

// legacyOctal finds a number or an escape that Pawn would read differently.
func legacyOctal(name, text string, loader api.Loader) *Error {
	if !mayHaveOctal(text) {
		return nil
	}
	for _, message := range api.Transform(text+"\nexport {}", api.TransformOptions{Loader: loader}).Errors {
		advice := octalAdvice(message)
		if advice != "" && (strings.Contains(message.Text, "escape") || misreadNumber.MatchString(fromError(message.Location))) {
			return errorAt(name, message.Location, advice)
		}
	}
	return nil
}

// mayHaveOctal is a quick test, so that most files need no second parse.
func mayHaveOctal(text string) bool {
	isDigit := func(i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }
	for i := range len(text) {
		switch {
		case text[i] == '\\' && isDigit(i+1):
			return true
		case text[i] == '0' && isDigit(i+1) && (i == 0 || !inWord(text[i-1])) && misreadNumber.MatchString(text[i:min(i+32, len(text))]):
			return true
		}
	}
	return false
}

// octalAdvice rewords esbuild's error about old octal forms, and is "" for any other.
func octalAdvice(message api.Message) string {
	switch {
	case message.Location == nil:
		return ""
	case strings.HasPrefix(message.Text, "Legacy octal escape"):
		return `a backslash before a digit is octal in JavaScript and decimal in Pawn; write the character itself, a hex escape such as \x41, or \\ for a backslash`
	}
	digits := leadingZeros.FindStringSubmatch(fromError(message.Location))
	if digits == nil || !strings.HasPrefix(message.Text, "Legacy octal literal") && !strings.HasSuffix(message.Text, "in JSON") {
		return ""
	}
	advice := "a number cannot start with 0; write " + digits[1]
	if octal, err := strconv.ParseUint(digits[1], 8, 64); err == nil && octal > 7 {
		advice += fmt.Sprintf(", since JavaScript would read %s as octal, which is %d", digits[0], octal)
	}
	return advice
}

// fromError returns the line from the place of an error on.
func fromError(at *api.Location) string { return at.LineText[min(at.Column, len(at.LineText)):] }
