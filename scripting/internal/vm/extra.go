package vm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja"
)

// getter is a function whose results were arguments in Pawn.
type getter struct {
	arguments int
	usage     string
}

var getters = map[string]getter{}

// DeclareGetter notes how a function of so many arguments is called, for those
// who pass it variables to fill. usage has a %s for the name. It is for package
// initialisation.
func DeclareGetter(arguments int, usage string, names ...string) {
	for _, name := range names {
		getters[name] = getter{arguments, fmt.Sprintf(usage, name)}
	}
}

func (g getter) advice() string { return "results are returned, so write: " + g.usage }

// Extra handles a call of fn with more than the n arguments that it takes. It
// throws if they were meant to be filled, or to be formatted into its text, and
// otherwise warns. A function that serves as a callback may get any number.
func (s *Script) Extra(c goja.FunctionCall, fn string, n int, takesText bool) {
	g, isGetter := getters[fn]
	// A variable that waits for a result is undefined too.
	given := isGetter || slices.ContainsFunc(c.Arguments[n:], func(v goja.Value) bool { return !goja.IsUndefined(v) })
	if !given || s.calledBack(c, fn) {
		return
	}
	complaint := fmt.Sprintf("%s: takes at most %d arguments, got %d", fn, n, len(c.Arguments))
	if n == 1 {
		complaint = strings.Replace(complaint, "arguments", "argument", 1)
	}
	switch {
	case isGetter:
		s.Throw("%s; %s", complaint, g.advice())
	case takesText:
		s.Throw("%s; text is not formatted, so write `score ${n}` for \"score %%d\", n", complaint)
	}
	s.Warn(complaint + "; the rest are ignored")
}

// calledBack reports whether fn was called by a loop such as
// forEach, or by anything else that is not JavaScript.
func (s *Script) calledBack(c goja.FunctionCall, fn string) bool {
	if len(c.Arguments) == 3 {
		if _, isCollection := c.Arguments[2].(*goja.Object); isCollection && goja.IsNumber(c.Arguments[1]) {
			return true
		}
	}
	// goja gives a native function a frame of its own only when JavaScript calls it.
	frames := s.Runtime.CaptureCallStack(1, nil)
	return len(frames) == 0 || !strings.HasSuffix(fn, frames[0].FuncName())
}

var (
	undeclared = regexp.MustCompile(`^ReferenceError: (\S+) is not defined`)
	callStart  = regexp.MustCompile(`(\w+)\s*\(`)
)

// explainOutput rewrites the error of a variable that does not exist, if the
// source line hands it to a getter to fill. That fails before the call is made.
func explainOutput(message, line string) string {
	m := undeclared.FindStringSubmatch(message)
	if m == nil {
		return message
	}
	for _, at := range callStart.FindAllStringSubmatchIndex(line, -1) {
		g, isGetter := getters[line[at[2]:at[3]]]
		arguments := argumentsOf(line[at[1]:])
		if isGetter && slices.Contains(arguments[min(g.arguments, len(arguments)):], m[1]) {
			return m[0] + "; " + g.advice()
		}
	}
	return message
}

// argumentsOf splits what follows the opening bracket of a call, and leaves out
// all that is in further brackets.
func argumentsOf(text string) []string {
	var outer strings.Builder
	depth := 0
	for _, r := range text {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case depth == 0 && !unicode.IsSpace(r):
			outer.WriteRune(r)
		}
		if depth < 0 {
			break
		}
	}
	return strings.Split(outer.String(), ",")
}
