package clone

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/dop251/goja"
)

// contents copies what an object of n's kind holds. Functions in the fields named by remade are passed over.
func (c *Copier) contents(n *node, o *goja.Object, remade []string) *uncopyable {
	switch n.kind {
	case Promise, Opaque:
		return &uncopyable{what: "a " + n.class}
	case Object:
		return c.fields(n, o, remade)
	case Array:
		return c.array(n, o, remade)
	case Map, Set:
		return c.entries(n, o)
	case Date:
		n.args = []Value{{primitive: call(c.realm.getTime, o)}}
	case RegExp:
		return c.arguments(n, o, "source", "flags")
	case Error:
		n.args = []Value{{primitive: c.realm.rt.ToValue(Text(o, "message"))}}
		return c.fields(n, o, remade)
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

func (c *Copier) array(n *node, o *goja.Object, remade []string) *uncopyable {
	length := o.Get("length").ToInteger()
	if c.keep == nil || !isPlainList(o, length) {
		// Indices come first among keys, and in order.
		keys := o.Keys()
		if length != int64(len(keys)) || length > 0 && keys[length-1] != strconv.FormatInt(length-1, 10) {
			n.args = []Value{{primitive: c.realm.rt.ToValue(length)}}
			return c.named(n, o, keys, remade)
		}
	}
	n.dense = true
	n.items = make([]Value, length)
	for i := range length {
		item, bad := c.child(o.GetIdx(i), func() string { return "[" + strconv.FormatInt(i, 10) + "]" })
		if bad != nil {
			return bad
		}
		if item.IsZero() {
			item.primitive = goja.Undefined()
		}
		n.items[i] = item
	}
	return nil
}

func (c *Copier) fields(n *node, o *goja.Object, remade []string) *uncopyable {
	if c.keep != nil {
		return c.named(n, o, c.keep.keysOf(o), remade)
	}
	return c.named(n, o, o.Keys(), remade)
}

func (c *Copier) named(n *node, o *goja.Object, keys, remade []string) *uncopyable {
	n.keys, n.items = keys, make([]Value, 0, len(keys))
	for _, key := range keys {
		var item Value
		var bad *uncopyable
		value := c.read(o, key)
		if value != nil && (!slices.Contains(remade, key) || !isFunction(value)) {
			item, bad = c.child(value, func() string { return Accessor(key) })
		}
		if bad != nil {
			return bad
		}
		n.items = append(n.items, item)
	}
	if slices.ContainsFunc(n.items, Value.IsZero) {
		n.keys = nil // other objects may share the list
		for i, item := range n.items {
			if !item.IsZero() {
				n.keys = append(n.keys, keys[i])
			}
		}
		n.items = slices.DeleteFunc(n.items, Value.IsZero)
	}
	return nil
}

// read returns a field. In state it returns nil for one that cannot be read.
func (c *Copier) read(o *goja.Object, key string) (value goja.Value) {
	if c.keep == nil {
		return o.Get(key)
	}
	if c.keep.careful && c.realm.hasScriptGetter(o, key) {
		c.keep.lose(&uncopyable{Accessor(key), "a getter"})
		return nil
	}
	thrown := c.realm.rt.Try(func() { value = o.Get(key) })
	if thrown != nil {
		c.keep.lose(&uncopyable{Accessor(key), "a getter that throws"})
	}
	return value
}

func (c *Copier) entries(n *node, o *goja.Object) (bad *uncopyable) {
	each := func(entry goja.FunctionCall) goja.Value {
		if bad == nil {
			bad = c.entry(n, entry.Arguments[1], entry.Arguments[0])
		}
		return goja.Undefined()
	}
	call(c.realm.forEach[n.kind], o, c.realm.rt.ToValue(each))
	return bad
}

func (c *Copier) entry(n *node, key, value goja.Value) *uncopyable {
	k, bad := c.child(key, func() string { return ".keys()[...]" })
	if bad != nil || k.IsZero() {
		return bad
	}
	if n.kind == Set {
		value = nil
	}
	v, bad := c.child(value, func() string {
		switch {
		case goja.IsString(key):
			return ".get(" + strconv.Quote(key.String()) + ")"
		case k.object == nil:
			return ".get(" + key.String() + ")"
		}
		return ".get(...)"
	})
	if bad == nil && !v.IsZero() {
		n.items = append(n.items, k, v)
	}
	return bad
}
