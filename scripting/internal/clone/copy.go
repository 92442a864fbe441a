package clone

import (
	"bytes"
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
	kind  Kind
	class string
	// args are those of the class's constructor.
	args []Value
	// keys name the items of an object; the items of a Map alternate.
	keys  []string
	items []Value
	data  []byte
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
	realm  *Realm
	policy Policy
	seen   map[*goja.Object]*node
	depth  int
	size   int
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
	return &Copier{realm: r, policy: policy, seen: map[*goja.Object]*node{}}
}

// uncopyable is a value that cannot be copied. Its path is built while the
// calls return, so a copy that works builds no path.
type uncopyable struct{ path, what string }

// Copy copies v. An error names the part that cannot be copied, by its path from name.
func (c *Copier) Copy(v goja.Value, name string) (Value, error) {
	value, bad := c.copy(v)
	if bad != nil {
		const longest = 200
		if len(bad.path) > longest {
			bad.path = "..." + bad.path[len(bad.path)-longest:]
		}
		return Value{}, fmt.Errorf("%s%s is %s", name, bad.path, bad.what)
	}
	return value, nil
}

func (c *Copier) copy(v goja.Value) (Value, *uncopyable) {
	c.size += valueSize
	o, ok := v.(*goja.Object)
	if !ok {
		if s, isText := v.(goja.String); isText {
			c.size += s.Length()
		}
		if _, symbol := v.(*goja.Symbol); symbol {
			return Value{}, &uncopyable{what: "a symbol"}
		}
		if v == nil {
			v = goja.Undefined()
		}
		return Value{primitive: v}, nil
	}
	if n := c.seen[o]; n != nil {
		return Value{object: n}, nil
	}
	if c.depth == maxDepth {
		return Value{}, &uncopyable{what: fmt.Sprintf("nested over %d deep", maxDepth)}
	}
	n := &node{kind: c.realm.Kind(o), class: c.realm.ClassName(o)}
	c.seen[o] = n
	c.size += objectSize
	c.depth++
	defer func() { c.depth-- }()
	return Value{object: n}, c.fill(n, o)
}

func (c *Copier) fill(n *node, o *goja.Object) *uncopyable {
	switch n.kind {
	case Function:
		return &uncopyable{what: "a function"}
	case Promise, Opaque:
		return &uncopyable{what: "a " + n.class}
	case Instance:
		if c.policy == PlainData {
			return &uncopyable{what: "an instance of " + n.class}
		}
		n.kind, n.class = Object, "Object"
		return c.fields(n, o)
	case Object:
		if o.Prototype() == nil {
			n.class = ""
		}
		return c.fields(n, o)
	case Array:
		n.args = []Value{{primitive: o.Get("length").ToNumber()}}
		return c.fields(n, o)
	case Map, Set:
		return c.entries(n, o)
	case Date:
		n.args = []Value{{primitive: o.ToNumber()}}
	case RegExp:
		return c.arguments(n, o, "source", "flags")
	case Error:
		if c.realm.constructors[n.class] == nil {
			if c.policy == PlainData {
				return &uncopyable{what: "an instance of " + n.class}
			}
			n.class = "Error"
		}
		n.args = []Value{{primitive: c.realm.rt.ToValue(Text(o, "message"))}}
		return c.fields(n, o)
	case ArrayBuffer:
		data, _ := Bytes(o)
		n.data = bytes.Clone(data)
		c.size += len(data)
	case View:
		if n.class == "DataView" {
			return c.arguments(n, o, "buffer", "byteOffset", "byteLength")
		}
		return c.arguments(n, o, "buffer", "byteOffset", "length")
	}
	return nil
}

func (c *Copier) arguments(n *node, o *goja.Object, properties ...string) *uncopyable {
	for _, name := range properties {
		arg, bad := c.copy(o.Get(name))
		if bad != nil {
			return bad
		}
		n.args = append(n.args, arg)
	}
	return nil
}

func (c *Copier) fields(n *node, o *goja.Object) *uncopyable {
	n.keys = o.Keys()
	n.items = make([]Value, len(n.keys))
	for i, key := range n.keys {
		var bad *uncopyable
		n.items[i], bad = c.copy(o.Get(key))
		if bad != nil {
			return bad.under(Accessor(key))
		}
	}
	return nil
}

func (c *Copier) entries(n *node, o *goja.Object) (bad *uncopyable) {
	c.realm.Entries(o, func(key, value goja.Value) bool {
		var k, v Value
		k, bad = c.copy(key)
		if bad != nil {
			bad = bad.under(".keys()[...]")
			return false
		}
		v, bad = c.copy(value)
		if bad != nil {
			name := "..."
			if goja.IsString(key) {
				name = strconv.Quote(key.String())
			} else if k.object == nil {
				name = key.String()
			}
			bad = bad.under(".get(" + name + ")")
			return false
		}
		n.items = append(n.items, k, v)
		return true
	})
	return bad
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
