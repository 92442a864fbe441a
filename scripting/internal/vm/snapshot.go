package vm

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"knight/internal/logging"
	"knight/scripting/internal/bundle"
	"knight/scripting/internal/clone"
)

// Snapshot is a copy of all state that belongs to no runtime. Loads only read it,
// so one that fails leaves it whole for the next.
type Snapshot struct{ entries []snapshotEntry }

type snapshotEntry struct {
	id      int
	session uint64
	key     string
	value   clone.Value
	size    int
}

func (e snapshotEntry) stateKey() StateKey { return stateKey(e.id, e.key) }

func statePath(id int, key string) string {
	if id == shared {
		return string(stateKey(id, key))
	}
	return fmt.Sprintf("%s(%d)", stateKey(id, key), id)
}

// Snapshot copies the state. It leaves out what cannot be kept, and logs that.
// If next is not nil, it is the version that will start with the copy, which is built there meanwhile.
func (s *Script) Snapshot(next *Script) (snapshot *Snapshot) {
	s.watchdog.setLimit(stopLimit)
	defer s.watchdog.setLimit(s.World.Config.Script.Timeout)
	s.withoutMemoryLimit(func() {
		var complete bool
		snapshot, complete = s.snapshot(false, next)
		if !complete {
			// A getter hangs.
			snapshot, _ = s.snapshot(true, next)
		}
	})
	return snapshot
}

// snapshot copies all keys. If careful is set, it runs no getter, and goes on after a key that fails.
func (s *Script) snapshot(careful bool, next *Script) (snapshot *Snapshot, complete bool) {
	// The time limit is for getters that hang, so it starts again while a large copy gets on.
	progress := func() {
		s.watchdog.disarm()
		s.watchdog.arm()
	}
	// One copier for all, so that entries which share an object still do.
	copier := s.states.classes.NewCopier(careful, progress)
	if next != nil {
		next.states.classes = next.Realm.NewClasses(next.bundle.ClassFiles)
		next.states.builder = next.states.classes.NewBuilder()
		defer copier.BuildEarly(next.states.builder)()
	}
	var waiting []snapshotEntry
	for _, id := range slices.Sorted(maps.Keys(s.states.tables)) {
		table := s.states.tables[id]
		for _, key := range slices.Sorted(maps.Keys(table.entries)) {
			waiting = append(waiting, snapshotEntry{id: id, session: table.session, key: key})
		}
	}
	snapshot = &Snapshot{}
	for len(waiting) > 0 {
		err := s.try(func() {
			for ; len(waiting) > 0; waiting = waiting[1:] {
				e, before := waiting[0], copier.Size()
				e.value, _ = copier.Copy(s.states.tables[e.id].entries[e.key].object, statePath(e.id, e.key))
				e.size = copier.Size() - before
				if !e.value.IsZero() {
					snapshot.entries = append(snapshot.entries, e)
				}
			}
		})
		if len(waiting) == 0 {
			break
		}
		if !careful {
			return nil, false
		}
		s.Slot.Log.Error(statePath(waiting[0].id, waiting[0].key) + " is lost, since it cannot be read: " + s.explain(err, Place{}).Error())
		waiting, copier = waiting[1:], s.states.classes.NewCopier(careful, progress)
	}
	if first, count := copier.Losses(); count > 0 {
		s.Slot.Log.Warn("the reload leaves out state that cannot be kept: "+first[0], "values", count, logging.Detail(strings.Join(first[1:], "\n")))
	}
	return snapshot, true
}

// restore must run before the script does. from may be nil.
func (all *states) restore(s *Script, from *Snapshot) {
	classes, builder := all.classes, all.builder
	if classes == nil {
		classes = s.Realm.NewClasses(s.bundle.ClassFiles)
		builder = classes.NewBuilder()
	}
	*all = states{tables: map[int]*stateTable{}, classes: classes, users: newStateUsers()}
	symbolFor, _ := goja.AssertFunction(s.Runtime.Get("Symbol").(*goja.Object).Get("for"))
	key, err := symbolFor(goja.Undefined(), s.Runtime.ToValue(bundle.DeclareClassKey))
	if err != nil {
		panic(err)
	}
	_ = s.Runtime.GlobalObject().DefineDataPropertySymbol(key.(*goja.Symbol), s.Runtime.ToValue(all.classes.Declare),
		goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE) // the key is new
	if from == nil {
		return
	}
	for _, e := range from.entries {
		if e.id == shared || s.World.Players.SessionOf(e.id) == e.session {
			all.table(e.id, e.session).entries[e.key] = &stateEntry{object: builder.Build(e.value).(*goja.Object)}
		}
	}
	if all.classes.Awaiting() {
		// This runs after the top level, and before the script's own system.start.
		s.Starting.Listen(s.Native(s.finishClasses))
	}
}

func (s *Script) finishClasses() goja.Value {
	if missing := s.states.classes.FinishLoad(); len(missing) > 0 {
		s.Slot.Log.Warn("state has instances of classes that are not declared; they keep their fields, and have no methods until the class is back",
			"classes", strings.Join(missing, ", "))
	}
	return goja.Undefined()
}
