package vm

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"knight/scripting/internal/clone"
)

// shared is the player id under which system.state is kept.
const shared = -1

// states is what a gamemode keeps across reloads, by player id and key.
type states map[int]*stateTable

type stateTable struct {
	session uint64
	entries map[string]*stateEntry
}

type stateEntry struct {
	object *goja.Object
	// inherited is set until this version's initialiser has added its new fields.
	inherited bool
}

func (all *states) table(id int, session uint64) *stateTable {
	if *all == nil {
		*all = states{}
	}
	table := (*all)[id]
	if table == nil || table.session != session {
		table = &stateTable{session, map[string]*stateEntry{}}
		(*all)[id] = table
	}
	return table
}

func (all *states) release(id int) { delete(*all, id) }

// State returns the object kept under key, which initial makes the first time.
func (s *Script) State(key string, initial Func) goja.Value {
	return s.entry(s.states.table(shared, 0), key, initial)
}

// PlayerState is State for the session that holds a player id, or has only
// just left it. It returns null if there is none.
func (s *Script) PlayerState(key string, id int, initial Func) goja.Value {
	session := s.World.Players.SessionOf(id)
	if session == 0 {
		return goja.Null()
	}
	return s.entry(s.states.table(id, session), key, initial, s.Runtime.ToValue(id))
}

func (s *Script) entry(table *stateTable, key string, initial Func, args ...goja.Value) goja.Value {
	entry := table.entries[key]
	if entry != nil && !entry.inherited {
		return entry.object
	}
	value, err := initial.call(goja.Undefined(), slices.Clone(args)...)
	if err != nil {
		panic(err)
	}
	fresh, ok := value.(*goja.Object)
	if !ok || asPromise(value) != nil {
		s.Throw("the initial value of state %q must be an object, got %s; write () => ({ ... })", key, s.Show(value))
	}
	if entry == nil {
		table.entries[key] = &stateEntry{object: fresh}
		return fresh
	}
	entry.inherited = false
	if s.Realm.Kind(fresh) == clone.Object {
		kept := slices.Sorted(slices.Values(entry.object.Keys()))
		for _, name := range fresh.Keys() {
			if _, found := slices.BinarySearch(kept, name); !found {
				Define(entry.object, name, fresh.Get(name))
			}
		}
	}
	return entry.object
}

// Snapshot is a copy of all state that belongs to no runtime.
type Snapshot struct{ entries []snapshotEntry }

type snapshotEntry struct {
	id      int
	session uint64
	key     string
	value   clone.Value
	size    int
}

// Snapshot copies the state, or names the part of it that cannot be copied.
func (s *Script) Snapshot() (snapshot *Snapshot, fault *Fault) {
	s.withoutMemoryLimit(func() { snapshot, fault = s.snapshot() })
	return snapshot, fault
}

func (s *Script) snapshot() (*Snapshot, *Fault) {
	var snapshot Snapshot
	var uncopyable error
	complete := false
	s.watchdog.setLimit(stopLimit)
	defer s.watchdog.setLimit(s.World.Config.Script.Timeout)
	err := s.try(func() {
		// One copier for all, so that entries which share an object still do.
		copier := s.Realm.NewCopier(clone.PlainData)
		for _, id := range slices.Sorted(maps.Keys(s.states)) {
			table := s.states[id]
			for _, key := range slices.Sorted(maps.Keys(table.entries)) {
				var value clone.Value
				before := copier.Size()
				value, uncopyable = copier.Copy(table.entries[key].object, statePath(id, key))
				if uncopyable != nil {
					return
				}
				snapshot.entries = append(snapshot.entries, snapshotEntry{id, table.session, key, value, copier.Size() - before})
			}
		}
		complete = true
	})
	// The time limit is for getters that hang, and must not fail a large copy that is done.
	if err != nil && !complete {
		return nil, s.explain(err, Place{})
	}
	if uncopyable != nil {
		return nil, &Fault{Message: uncopyable.Error() + "; state holds only plain data, Map, Set, Date, BigInt and bytes, and the console command gmx starts without it"}
	}
	return &snapshot, nil
}

// StateKey is a key as a script asks for it, such as system.state("round").
type StateKey string

func (e snapshotEntry) stateKey() StateKey {
	if e.id == shared {
		return StateKey(statePath(shared, e.key))
	}
	return StateKey(fmt.Sprintf("system.playerState(%q)", e.key))
}

func statePath(id int, key string) string {
	if id == shared {
		return "system.state(" + strconv.Quote(key) + ")"
	}
	return fmt.Sprintf("system.playerState(%q)(%d)", key, id)
}

func (all *states) restore(s *Script, from *Snapshot) {
	if from == nil {
		return
	}
	builder := s.Realm.NewBuilder()
	for _, e := range from.entries {
		if e.id == shared || s.World.Players.SessionOf(e.id) == e.session {
			object := builder.Build(e.value).(*goja.Object)
			all.table(e.id, e.session).entries[e.key] = &stateEntry{object: object, inherited: true}
		}
	}
}
