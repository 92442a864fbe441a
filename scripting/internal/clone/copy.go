package clone

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/dop251/goja"
)

// maxDepth keeps a long linked list from overflowing Go's stack.
const maxDepth = 10_000

// Value is a copy that belongs to no runtime.
type Value struct {
	// primitive values are not tied to a runtime in goja.
	primitive goja.Value
	object    *node
}

type node struct {
	kind Kind
	// shared says that more than one value refers to it.
	shared bool
	// dense says that it is an array with no holes and no named fields. It then has no args or keys.
	dense    bool
	class    string
	instance *instanceCopy
	// args are those of the class's constructor.
	args []Value
	// keys name the items of an object; the items of a Map alternate.
	keys  []string
	items []Value
	data  []byte
	// built is what builtBy has made of it early. Only the builder uses these two.
	built   *goja.Object
	builtBy *Builder
}

// instanceCopy is what an instance in state has beyond the built-in object that it extends.
type instanceCopy struct {
	// class is nil if it cannot be found again.
	class *savedClass
	// own has the fields of an instance that is also a Map, a Set or the like.
	own *node
	// private is in the order of class.private. An absent field has the zero Value.
	private []Value
}

// Policy says what may be copied.
type Policy uint8

const (
	// PlainData refuses an instance of a class, whose methods a copy would lose.
	PlainData Policy = iota
	// Structured keeps the fields of such an instance, as structuredClone does.
	Structured
)

// Copier copies values, and preserves shared objects and cycles among them.
type Copier struct {
	realm   *Realm
	policy  Policy
	seen    seenObjects
	objects int
	depth   int
	size    int
	// keep is set for a copy of state.
	keep *keeper
}

// Roughly what goja takes for an object, and for each value in one.
const objectSize, valueSize = 400, 32

// Size estimates the bytes that all it has copied took in the runtime.
func (c *Copier) Size() int { return c.size }

// ShallowSize estimates the bytes of a value without those that it holds.
func ShallowSize(v goja.Value) int {
	switch v := v.(type) {
	case goja.String:
		return valueSize + v.Length()
	case *goja.Object:
		if n := v.Get("byteLength"); n != nil && goja.IsNumber(n) {
			return objectSize + int(n.ToInteger())
		}
		return objectSize
	}
	return valueSize
}

// NewCopier returns a copier that has seen nothing.
func (r *Realm) NewCopier(policy Policy) *Copier {
	return &Copier{realm: r, policy: policy, seen: seenObjects{pages: map[uintptr]*[pageSlots]seenObject{}}}
}

// uncopyable is a value that cannot be copied. Its path is built while the
// calls return, so a copy that works builds no path.
type uncopyable struct{ path, what string }

// Copy copies v. An error names the part that cannot be copied, by its path from name.
func (c *Copier) Copy(v goja.Value, name string) (Value, error) {
	if c.keep != nil {
		return c.copyState(v, name), nil
	}
	value, bad := c.copy(v)
	if bad != nil {
		return Value{}, fmt.Errorf("%s is %s", bad.from(name), bad.what)
	}
	return value, nil
}

// child copies a value that step leads to. In state, one that cannot be copied gives the zero Value.
func (c *Copier) child(v goja.Value, step func() string) (Value, *uncopyable) {
	if c.keep == nil {
		value, bad := c.copy(v)
		if bad != nil {
			bad.under(step())
		}
		return value, bad
	}
	known := len(c.keep.losses)
	value, bad := c.copy(v)
	if bad != nil {
		value = Value{}
		c.keep.lose(bad)
	}
	for _, loss := range c.keep.losses[known:] {
		loss.under(step())
	}
	return value, nil
}

func (c *Copier) copy(v goja.Value) (Value, *uncopyable) {
	c.size += valueSize
	var o *goja.Object
	switch v := v.(type) {
	case nil:
		return Value{primitive: goja.Undefined()}, nil
	case *goja.Symbol:
		return Value{}, &uncopyable{what: "a symbol"}
	case *goja.Object:
		o = v
	case goja.String:
		c.size += v.Length()
	}
	if o == nil {
		return Value{primitive: v}, nil
	}
	seen := c.seen.slot(o)
	if n := seen.node; n != nil {
		n.shared = true
		return Value{object: n}, nil
	}
	if c.depth == maxDepth && c.keep == nil {
		return Value{}, &uncopyable{what: fmt.Sprintf("nested over %d deep", maxDepth)}
	}
	n := &node{}
	*seen = seenObject{o, n}
	c.objects++
	c.size += objectSize
	if c.depth == maxDepth {
		// Getters could make up new objects without end.
		c.keep.deeper, c.keep.careful = append(c.keep.deeper, unfilled{n, o}), true
		return Value{object: n}, nil
	}
	c.depth++
	bad := c.tryFill(n, o)
	c.depth--
	if bad != nil {
		n.empty()
		seen.node = nil
	} else if c.keep != nil && c.keep.early != nil {
		c.keep.early.add(n)
	}
	return Value{object: n}, bad
}

// empty makes an empty object of one that failed, for whatever already refers to it.
func (n *node) empty() {
	n.kind, n.class, n.dense, n.instance = Object, "Object", false, nil
	n.args, n.keys, n.items = nil, nil, nil
}

// tryFill is fill, except that in state, an object that throws is only left out.
func (c *Copier) tryFill(n *node, o *goja.Object) (bad *uncopyable) {
	if c.keep == nil {
		return c.fill(n, o)
	}
	const often = 1024
	if c.objects%often == 0 {
		c.keep.progress()
	}
	if c.keep.careful && o.ExportType() == proxyType {
		return &uncopyable{what: "a Proxy"}
	}
	thrown := c.realm.rt.Try(func() { bad = c.fill(n, o) })
	if thrown != nil {
		return &uncopyable{what: "an object that throws when it is read"}
	}
	return bad
}

func (c *Copier) fill(n *node, o *goja.Object) *uncopyable {
	if isFunction(o) {
		return &uncopyable{what: "a function"}
	}
	prototype := o.Prototype()
	known, builtIn := c.realm.byPrototype[prototype]
	n.kind, n.class = known.kind, known.name
	switch {
	case prototype == nil:
		n.class = ""
	case builtIn:
	case c.keep != nil:
		return c.instance(n, o, c.keep.layoutOf(prototype))
	case c.policy == PlainData:
		return &uncopyable{what: "an instance of " + c.realm.ClassName(o)}
	case o.ClassName() == "Error":
		n.kind, n.class = Error, "Error"
	default:
		n.kind, n.class = Object, "Object"
	}
	return c.contents(n, o, nil)
}

// from returns the whole path, shortened.
func (u *uncopyable) from(name string) string {
	const longest = 200
	if len(u.path) > longest {
		return name + "..." + u.path[len(u.path)-longest:]
	}
	return name + u.path
}

func (u *uncopyable) under(step string) *uncopyable {
	const enough = 400
	if len(u.path) < enough {
		u.path = step + u.path
	}
	return u
}

var identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)

// Accessor returns how source code reaches a property: .name, [3] or ["a b"].
func Accessor(key string) string {
	if identifier.MatchString(key) {
		return "." + key
	}
	if _, err := strconv.ParseUint(key, 10, 32); err == nil {
		return "[" + key + "]"
	}
	return "[" + strconv.Quote(key) + "]"
}
