package clone

import (
	"bytes"

	"github.com/dop251/goja"
)

// Builder makes copies into values of its runtime. A copy can be built again
// by another builder.
type Builder struct {
	realm *Realm
	// built has the objects that more than one value refers to.
	built map[*node]*goja.Object
	depth int
	// deeper has the objects that were too deep for one recursion.
	deeper []unfilled

	classes *Classes
	awaited map[*savedClass]*awaitedClass
}

// NewBuilder returns a builder that has built nothing.
func (r *Realm) NewBuilder() *Builder {
	return &Builder{realm: r, built: map[*node]*goja.Object{}}
}

// NewBuilder returns a builder for state. Each instance gets its class when the script declares that.
func (c *Classes) NewBuilder() *Builder {
	b := c.realm.NewBuilder()
	b.classes, b.awaited = c, map[*savedClass]*awaitedClass{}
	return b
}

// Build returns the value of a copy.
func (b *Builder) Build(v Value) goja.Value {
	value := b.build(v)
	for len(b.deeper) > 0 {
		next := b.deeper[0]
		b.deeper = b.deeper[1:]
		b.fill(next.object, next.node)
	}
	return value
}

func (b *Builder) build(v Value) goja.Value {
	n := v.object
	if n == nil {
		return v.primitive
	}
	if n.builtBy == b {
		return n.built
	}
	if n.shared && b.built[n] != nil {
		return b.built[n]
	}
	b.depth++
	defer func() { b.depth-- }()
	// This is the fast way to make an array, but its items cannot refer to it.
	if n.dense && !n.shared && n.instance == nil && b.depth < maxDepth {
		return b.array(n)
	}
	o := b.create(n)
	if n.shared {
		b.built[n] = o
	}
	if b.depth < maxDepth {
		b.fill(o, n)
	} else {
		b.deeper = append(b.deeper, unfilled{n, o})
	}
	return o
}

func (b *Builder) array(n *node) *goja.Object {
	items := make([]any, 0, 16) // a short one needs no allocation
	for _, item := range n.items {
		items = append(items, b.build(item))
	}
	return b.realm.rt.NewArray(items...)
}

func (b *Builder) create(n *node) *goja.Object {
	rt := b.realm.rt
	switch {
	case n.kind == ArrayBuffer:
		return rt.ToValue(rt.NewArrayBuffer(bytes.Clone(n.data))).(*goja.Object)
	case n.kind == Object && n.class == "":
		return rt.CreateObject(nil)
	case n.kind == Object:
		return rt.NewObject()
	case n.dense:
		return rt.NewArray()
	}
	args := make([]goja.Value, len(n.args))
	for i, arg := range n.args {
		args[i] = b.build(arg)
	}
	return b.realm.construct(n.class, args...)
}

func (b *Builder) fill(o *goja.Object, n *node) {
	switch {
	case n.kind == Map || n.kind == Set:
		add, pair := b.realm.adders[n.kind], make([]goja.Value, 2)
		for i := 0; i < len(n.items); i += 2 {
			pair[0], pair[1] = b.build(n.items[i]), b.build(n.items[i+1])
			add(goja.FunctionCall{This: o, Arguments: pair})
		}
	case n.dense:
		items := make([]goja.Value, len(n.items))
		for i, item := range n.items {
			items[i] = b.build(item)
		}
		call(b.realm.adders[Array], o, items...)
	default:
		b.fields(o, n)
	}
	if n.instance == nil {
		return
	}
	if n.instance.own != nil {
		b.fields(o, n.instance.own)
	}
	if n.instance.class != nil {
		b.await(o, n.instance)
	}
}

func (b *Builder) fields(o *goja.Object, n *node) {
	for i, key := range n.keys {
		if err := o.DefineDataProperty(key, b.build(n.items[i]), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE); err != nil {
			panic(err)
		}
	}
}

// await makes an object wait for its class.
func (b *Builder) await(o *goja.Object, instance *instanceCopy) {
	a := b.awaited[instance.class]
	if a == nil {
		a = &awaitedClass{saved: instance.class, prototype: b.realm.rt.CreateObject(o.Prototype()), private: map[*goja.Object][]goja.Value{}}
		b.awaited[a.saved], b.classes.awaited = a, append(b.classes.awaited, a)
	}
	_ = o.SetPrototype(a.prototype) // it is new, so it takes any
	a.instances = append(a.instances, o)
	if len(instance.private) > 0 {
		values := make([]goja.Value, len(instance.private))
		for i, value := range instance.private {
			values[i] = b.build(value)
		}
		a.private[o] = values
	}
}
