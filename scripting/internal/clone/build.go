package clone

import (
	"bytes"

	"github.com/dop251/goja"
)

// Builder makes copies into values of its runtime. A copy can be built again
// by another builder.
type Builder struct {
	realm *Realm
	built map[*node]*goja.Object
}

// NewBuilder returns a builder that has built nothing.
func (r *Realm) NewBuilder() *Builder {
	return &Builder{r, map[*node]*goja.Object{}}
}

// Build returns the value of a copy.
func (b *Builder) Build(v Value) goja.Value {
	n := v.object
	if n == nil {
		return v.primitive
	}
	if o := b.built[n]; o != nil {
		return o
	}
	o := b.create(n)
	b.built[n] = o
	switch n.kind {
	case Map:
		b.add(o, "set", n.items)
	case Set:
		b.add(o, "add", n.items)
	default:
		for i, key := range n.keys {
			if err := o.DefineDataProperty(key, b.Build(n.items[i]), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE); err != nil {
				panic(err)
			}
		}
	}
	return o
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
	}
	args := make([]goja.Value, len(n.args))
	for i, arg := range n.args {
		args[i] = b.Build(arg)
	}
	return b.realm.construct(n.class, args...)
}

func (b *Builder) add(collection *goja.Object, method string, pairs []Value) {
	add, _ := goja.AssertFunction(collection.Get(method))
	for i := 0; i < len(pairs); i += 2 {
		must(add(collection, b.Build(pairs[i]), b.Build(pairs[i+1])))
	}
}
