package vm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"knight/internal/suggest"
)

var (
	noGlobal = regexp.MustCompile(`^ReferenceError: (\S+) is not defined$`)
	noMember = regexp.MustCompile(`^TypeError: Object has no member '(\S+)'$`)
	readOnly = regexp.MustCompile(`^TypeError: Cannot assign to read only property '(On\w+)'`)
)

// foreign are the globals of Pawn, Node.js and test runners that authors reach for first.
var foreign = map[string]string{
	"OnGameModeInit": "use the top level, or system.start(() => { … })",
	"OnGameModeExit": "use system.stop(() => { … })",
	"main":           "the top level runs by itself, so leave main() out",
	"SetTimer":       "use setTimeout(fn, ms), or setInterval to repeat",
	"SetTimerEx":     "use setTimeout(() => fn(a, b), ms), or setInterval to repeat",
	"KillTimer":      "use clearTimeout(id)",
	"print":          "use console.log",
	"printf":         "use console.log with a template string",
	"format":         "use a template string: `score ${n}`",
	"random":         "use Math.floor(Math.random() * n)",
	"floatround":     "use Math.round",
	"gettime":        "use Math.floor(Date.now() / 1000)",
	"sizeof":         "use array.length",
	"strlen":         "use text.length",
	"strcmp":         "use a === b",
	"strval":         "use parseInt(text, 10)",
	"sscanf":         "Command parses a command's arguments",
	"SetPVarInt":     "use system.playerState",
	"GetPVarInt":     "use system.playerState",
	"Buffer":         "Knight is not Node.js: use Uint8Array, RPCPack or TextEncoder",
	"process":        "Knight is not Node.js: import settings from a .json file",
	"test":           `a test file starts with: import { test, expect } from "knight:test";`,
	"expect":         `a test file starts with: import { test, expect } from "knight:test";`,
}

// members are the functions of the API that are called on an object.
var members []string

// DeclareMember makes a name one that errors may suggest. It is for package initialisation.
func DeclareMember(name string) { members = append(members, name) }

// hint returns the advice for an error about a name, or "".
func (s *Script) hint(message string) string {
	if m := noGlobal.FindStringSubmatch(message); m != nil {
		if advice, ok := foreign[m[1]]; ok {
			return "; " + advice
		}
		return suggest.Hint(m[1], globalNames(s.Runtime))
	}
	if s.fullKey != "" && strings.Contains(message, "not extensible") {
		return "; " + s.fullState()
	}
	if m := readOnly.FindStringSubmatch(message); m != nil {
		return "; register a handler: " + m[1] + "((…) => { … });"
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
