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

// Copier copies values, and keeps objects shared or cyclic among them so.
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

// unfit gathers its path on the way out, so that success builds none.
type unfit struct{ path, what string }

// Copy copies v. An error names the unfit part by its path from name.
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

func (c *Copier) copy(v goja.Value) (Value, *unfit) {
	c.size += valueSize
	o, ok := v.(*goja.Object)
	if !ok {
		if s, isText := v.(goja.String); isText {
			c.size += s.Length()
		}
		if _, symbol := v.(*goja.Symbol); symbol {
			return Value{}, &unfit{what: "a symbol"}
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
		return Value{}, &unfit{what: fmt.Sprintf("nested over %d deep", maxDepth)}
	}
	n := &node{kind: c.realm.Kind(o), class: c.realm.ClassName(o)}
	c.seen[o] = n
	c.size += objectSize
	c.depth++
	defer func() { c.depth-- }()
	return Value{object: n}, c.fill(n, o)
}

func (c *Copier) fill(n *node, o *goja.Object) *unfit {
	switch n.kind {
	case Function:
		return &unfit{what: "a function"}
	case Promise, Opaque:
		return &unfit{what: "a " + n.class}
	case Instance:
		if c.policy == PlainData {
			return &unfit{what: "an instance of " + n.class}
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
				return &unfit{what: "an instance of " + n.class}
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

func (c *Copier) arguments(n *node, o *goja.Object, properties ...string) *unfit {
	for _, name := range properties {
		arg, bad := c.copy(o.Get(name))
		if bad != nil {
			return bad
		}
		n.args = append(n.args, arg)
	}
	return nil
}

func (c *Copier) fields(n *node, o *goja.Object) *unfit {
	n.keys = o.Keys()
	n.items = make([]Value, len(n.keys))
	for i, key := range n.keys {
		var bad *unfit
		if n.items[i], bad = c.copy(o.Get(key)); bad != nil {
			return bad.under(Accessor(key))
		}
	}
	return nil
}

func (c *Copier) entries(n *node, o *goja.Object) (bad *unfit) {
	c.realm.Entries(o, func(key, value goja.Value) bool {
		var k, v Value
		if k, bad = c.copy(key); bad != nil {
			bad = bad.under(".keys()[...]")
			return false
		}
		if v, bad = c.copy(value); bad != nil {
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

func (u *unfit) under(step string) *unfit {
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
