package vm

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"knight/scripting/internal/clone"
)

// smallPart of the state is no leak, and may go on growing.
const smallPart = 64 << 10

// StopGrowth makes adding to the largest part of a key of the state throw, for
// the rest of this version. What is there can be read, changed and removed.
func (s *Script) StopGrowth(key StateKey) {
	s.fullKey = key
	s.watchdog.setLimit(stopLimit)
	defer s.watchdog.setLimit(s.World.Config.Script.Timeout)
	s.withoutMemoryLimit(func() {
		_ = s.try(func() { // only a getter can throw, and what follows it then stays as it is
			for _, id := range slices.Sorted(maps.Keys(s.states)) {
				for name, entry := range s.states[id].entries {
					if (snapshotEntry{id: id, key: name}).stateKey() == key {
						s.sealLargestPart(entry.object)
					}
				}
			}
		})
	})
}

// part is a value in the state, and the object and key that hold it, if any.
type part struct {
	value  goja.Value
	size   int
	holder *goja.Object
	key    string
}

func (s *Script) sealLargestPart(root *goja.Object) {
	_, largest := s.weigh(part{value: root}, map[*goja.Object]bool{})
	if largest.size < smallPart {
		return
	}
	s.seal(largest.value, map[*goja.Object]bool{})
	if largest.holder != nil {
		s.refuseLonger(largest)
	}
}

// weigh returns the rough size of p, and the innermost part that is most of it.
func (s *Script) weigh(p part, seen map[*goja.Object]bool) (size int, largest part) {
	p.size = clone.ShallowSize(p.value)
	if o, ok := p.value.(*goja.Object); ok && !seen[o] {
		seen[o] = true
		heaviest := 0
		s.eachPart(o, func(child part) {
			size, inner := s.weigh(child, seen)
			if p.size += size; size > heaviest {
				heaviest, largest = size, inner
			}
		})
		if heaviest > p.size/2 {
			return p.size, largest
		}
	}
	return p.size, p
}

func (s *Script) eachPart(o *goja.Object, visit func(part)) {
	switch s.Realm.Kind(o) {
	case clone.Object, clone.Array:
		for _, key := range o.Keys() {
			visit(part{value: o.Get(key), holder: o, key: key})
		}
	case clone.Map, clone.Set:
		s.Realm.Entries(o, func(key, value goja.Value) bool {
			visit(part{value: key})
			visit(part{value: value})
			return true
		})
	}
}

func (s *Script) seal(v goja.Value, seen map[*goja.Object]bool) {
	o, ok := v.(*goja.Object)
	if !ok || seen[o] {
		return
	}
	seen[o] = true
	switch s.Realm.Kind(o) {
	case clone.Map:
		s.refuseNewKeys(o, "set")
	case clone.Set:
		s.refuseNewKeys(o, "add")
	case clone.Object, clone.Array:
		s.Realm.PreventExtensions(o)
	}
	s.eachPart(o, func(child part) { s.seal(child.value, seen) })
}

func (s *Script) refuseNewKeys(collection *goja.Object, method string) {
	add := collection.Get(method).Export().(Native)
	has := collection.Get("has").Export().(Native)
	_ = collection.DefineDataProperty(method, s.Function(method, func(c goja.FunctionCall) goja.Value {
		if !has(c).ToBoolean() {
			s.Throw("%s", s.fullState())
		}
		return add(c)
	}), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE) // a frozen one stays as it is
}

// refuseLonger covers a text or a list that grows by being replaced.
func (s *Script) refuseLonger(p part) {
	length := func(v goja.Value) int64 {
		if goja.IsUndefined(v) || goja.IsNull(v) {
			return 0
		}
		if n := v.ToObject(s.Runtime).Get("length"); n != nil {
			return n.ToInteger()
		}
		return 0
	}
	value, most := p.value, length(p.value)
	get := s.Function(p.key, func(goja.FunctionCall) goja.Value { return value })
	set := s.Function(p.key, func(c goja.FunctionCall) goja.Value {
		if length(c.Argument(0)) > most {
			s.Throw("%s", s.fullState())
		}
		value = c.Argument(0)
		return goja.Undefined()
	})
	_ = p.holder.DefineAccessorProperty(p.key, get, set, goja.FLAG_TRUE, goja.FLAG_TRUE) // so does a frozen holder
}

func (s *Script) fullState() string {
	return string(s.fullKey) + " fills script.memory, so nothing can be added to it until the next reload"
}
