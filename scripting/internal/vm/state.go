package vm

import (
	"errors"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"knight/scripting/internal/clone"
)

// shared is the player id under which system.state is kept.
const shared = -1

// states is what a script keeps across reloads.
type states struct {
	// tables are by player id.
	tables  map[int]*stateTable
	classes *clone.Classes
	// builder has the objects that were built while the last version's state was copied.
	builder *clone.Builder
	users   stateUsers
}

type stateTable struct {
	session uint64
	entries map[string]*stateEntry
}

type stateEntry struct {
	object *goja.Object
	// files are those whose initialiser has added its fields, in this version.
	files []string
}

func (all *states) table(id int, session uint64) *stateTable {
	table := all.tables[id]
	if table == nil || table.session != session {
		table = &stateTable{session, map[string]*stateEntry{}}
		all.tables[id] = table
	}
	return table
}

func (all *states) release(id int) { delete(all.tables, id) }

// State returns the object kept under key, which initial makes the first time.
func (s *Script) State(key string, initial Func) goja.Value {
	at, table := s.states.users.find(initial.Source, key), s.states.table(shared, 0)
	if entry := table.entries[key]; entry == nil || !slices.Contains(entry.files, at.File) {
		s.noteUser(stateKey(shared, key), at)
	}
	return s.entry(table, key, at.File, initial)
}

// DeclarePlayerState returns the function that gives a player's state under key.
func (s *Script) DeclarePlayerState(key string, initial Func) func(id int) goja.Value {
	at := s.states.users.find(initial.Source, key)
	s.noteUser(stateKey(0, key), at)
	return func(id int) goja.Value { return s.playerState(key, id, at.File, initial) }
}

// PlayerState is State for the session that holds a player id, or has only
// just left it. It returns null if there is none.
func (s *Script) PlayerState(key string, id int, initial Func) goja.Value {
	return s.playerState(key, id, "", initial)
}

func (s *Script) playerState(key string, id int, file string, initial Func) goja.Value {
	session := s.World.Players.SessionOf(id)
	if session == 0 {
		return goja.Null()
	}
	return s.entry(s.states.table(id, session), key, file, initial, s.Runtime.ToValue(id))
}

func (s *Script) entry(table *stateTable, key, file string, initial Func, args ...goja.Value) goja.Value {
	entry := table.entries[key]
	if entry != nil && slices.Contains(entry.files, file) {
		return entry.object
	}
	s.states.classes.AddNewFields()
	// A further file may only mean to read the state, so its function need not work.
	further := entry != nil && len(entry.files) > 0
	if further {
		entry.files = append(entry.files, file)
	}
	value, err := initial.call(goja.Undefined(), slices.Clone(args)...)
	if _, thrown := errors.AsType[*goja.Exception](err); err != nil && (!further || !thrown) {
		panic(err)
	}
	fresh, ok := value.(*goja.Object)
	ok = ok && asPromise(value) == nil
	switch {
	case !ok && further:
		return entry.object
	case !ok:
		s.Throw("the initial value of state %q must be an object, got %s; write () => ({ ... })", key, s.Show(value))
	case entry == nil:
		table.entries[key] = &stateEntry{fresh, []string{file}}
		return fresh
	case !further:
		entry.files = []string{file}
	}
	s.addMissingFields(entry.object, fresh)
	return entry.object
}

func (s *Script) addMissingFields(object, fresh *goja.Object) {
	kind := s.Realm.Kind(fresh)
	if kind != clone.Object && kind != clone.Instance || fresh.ClassName() == "Array" {
		return
	}
	kept := slices.Sorted(slices.Values(object.Keys()))
	for _, name := range fresh.Keys() {
		if _, found := slices.BinarySearch(kept, name); found {
			continue
		}
		value := fresh.Get(name)
		// A function that a constructor made would act on fresh.
		if _, function := goja.AssertFunction(value); !function || kind == clone.Object {
			_ = object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) // a frozen one stays as it is
		}
	}
}

// StateKey is a key as a script asks for it, such as system.state("round").
type StateKey string

func stateKey(id int, key string) StateKey {
	if id == shared {
		return StateKey("system.state(" + strconv.Quote(key) + ")")
	}
	return StateKey("system.playerState(" + strconv.Quote(key) + ")")
}
