package vm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja"

	"knight/internal/text/suggest"
	"knight/scripting/internal/foreign"
)

var (
	noGlobal = regexp.MustCompile(`^ReferenceError: (\S+) is not defined$`)
	noMember = regexp.MustCompile(`^TypeError: Object has no member '(\S+)'$`)
	readOnly = regexp.MustCompile(`^TypeError: Cannot assign to read only property '(On\w+)'`)
)

// members are the functions of the API that are called on an object.
var members []string

// DeclareMember makes a name one that errors may suggest. It is for package initialisation.
func DeclareMember(name string) { members = append(members, name) }

// hint returns the advice for an error about a name, or "".
func (s *Script) hint(message string) string {
	if m := noGlobal.FindStringSubmatch(message); m != nil {
		if advice := foreign.Explain(m[1]); advice != "" {
			return "; " + advice
		}
		return withOddLetter(m[1], suggest.Hint(m[1], globalNames(s.Runtime)))
	}
	if s.fullKeys != nil && strings.Contains(message, "not extensible") {
		return "; " + s.fullState()
	}
	if m := readOnly.FindStringSubmatch(message); m != nil {
		return "; register a handler: " + m[1] + "((…) => { … });"
	}
	// goja does not say which object lacked it, so a right name may be on a wrong one.
	if m := noMember.FindStringSubmatch(message); m != nil && !slices.Contains(members, m[1]) {
		return withOddLetter(m[1], suggest.Hint(m[1], members))
	}
	return ""
}

// withOddLetter points out why a name differs from a suggestion that looks the same.
func withOddLetter(name, hint string) string {
	for _, r := range name {
		if r > unicode.MaxASCII && hint != "" {
			return fmt.Sprintf("; it has the character %c (%U), which is not a plain Latin letter%s", r, r, hint)
		}
	}
	return hint
}

func globalNames(rt *goja.Runtime) []string {
	return slices.Sorted(slices.Values(rt.GlobalObject().GetOwnPropertyNames()))
}
