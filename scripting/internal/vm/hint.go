package vm

import (
	"regexp"
	"slices"

	"github.com/dop251/goja"

	"knight/internal/suggest"
)

var (
	noGlobal = regexp.MustCompile(`^ReferenceError: (\S+) is not defined$`)
	noMember = regexp.MustCompile(`^TypeError: Object has no member '(\S+)'$`)
)

// members are the functions of the API that are called on an object.
var members []string

// DeclareMember makes a name one that errors may suggest. It is for package initialisation.
func DeclareMember(name string) { members = append(members, name) }

// hint returns the "did you mean" for an error about a name, or "".
func (s *Script) hint(message string) string {
	if m := noGlobal.FindStringSubmatch(message); m != nil {
		return suggest.Hint(m[1], globalNames(s.Runtime))
	}
	// goja does not say which object lacked it, so a right name may be on a wrong one.
	if m := noMember.FindStringSubmatch(message); m != nil && !slices.Contains(members, m[1]) {
		return suggest.Hint(m[1], members)
	}
	return ""
}

func globalNames(rt *goja.Runtime) []string {
	return slices.Sorted(slices.Values(rt.GlobalObject().GetOwnPropertyNames()))
}
