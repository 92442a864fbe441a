package vm

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"knight/scripting/internal/bundle"
)

// stateUsers knows which files use each key of state, in one version of a script.
type stateUsers struct {
	// positions remembers where each frame is, since the source map is slow.
	positions map[goja.StackFrame]bundle.Position
	// quoted has the texts that each file has between quotes.
	quoted map[string]map[string]bool
	// first has the first use of each key in each file.
	first map[StateKey][]bundle.Position
}

func newStateUsers() stateUsers {
	return stateUsers{map[goja.StackFrame]bundle.Position{}, map[string]map[string]bool{}, map[StateKey][]bundle.Position{}}
}

// find returns where a key comes from. That is the call of system.state itself, unless its
// file only passes the key on: then it is the nearest caller whose file has the key in quotes.
func (u *stateUsers) find(call Place, key string) (innermost bundle.Position) {
	for _, frame := range call.frames {
		at, known := u.positions[frame]
		if !known {
			at, _ = call.bundle.Locate(frame)
			u.positions[frame] = at
		}
		switch {
		case at.File == "" || at.File == innermost.File:
		case innermost.File == "":
			innermost = at
		case u.quotes(call.bundle, innermost.File, key):
			return innermost
		case u.quotes(call.bundle, at.File, key):
			return at
		}
	}
	return innermost
}

func (u *stateUsers) quotes(b *bundle.Bundle, file, key string) bool {
	if u.quoted[file] == nil {
		u.quoted[file] = b.Quoted(file)
	}
	return u.quoted[file][key]
}

// noteUser warns when a further file uses a key.
func (s *Script) noteUser(key StateKey, at bundle.Position) {
	users := s.states.users.first[key]
	if slices.ContainsFunc(users, func(user bundle.Position) bool { return user.File == at.File }) {
		return
	}
	s.states.users.first[key] = append(users, at)
	if len(users) > 0 {
		s.report(s.origin, &Fault{Position: at, warning: true, Message: fmt.Sprintf(
			"%s is also used at %s, so both files share one object; use another key, or export it from one file if that is meant", key, users[0])})
	}
}
