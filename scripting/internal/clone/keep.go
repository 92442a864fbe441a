package clone

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// maxLosses is how many losses are described. The others are only counted.
const maxLosses = 5

// keeper is the part of a [Copier] that copies state. It keeps instances with their class,
// and leaves out what cannot be copied.
type keeper struct {
	classes *Classes
	layouts map[*goja.Object]*layout // by prototype
	// careful is set when getters and proxies may not run.
	careful  bool
	progress func()
	// deeper has the objects that were too deep for one recursion.
	deeper []unfilled
	early  *earlyBuild
	// shapes are by the names of an object, as spelling has those of the latest.
	shapes   map[string]*shape
	spelling []byte

	losses []*uncopyable
	lost   int
}

type unfilled struct {
	node   *node
	object *goja.Object
}

// layout is what the instances with one prototype have in common.
type layout struct {
	base builtin
	// saved is nil if the class cannot be found again.
	saved *savedClass
	// private has the fields of saved.private, unless the class is awaited.
	private []*field
	awaited *awaitedClass
	// remade are the public fields whose functions the next version's class makes again.
	remade []string
}

// NewCopier returns a copier for state. Its Copy never fails: see [Copier.Losses]. It calls
// progress now and then. If careful is set, it leaves out what getters and proxies would give.
func (c *Classes) NewCopier(careful bool, progress func()) *Copier {
	copier := c.realm.NewCopier(PlainData)
	copier.keep = &keeper{classes: c, layouts: map[*goja.Object]*layout{}, shapes: map[string]*shape{}, careful: careful, progress: progress}
	return copier
}

// Losses describes the first few values that a copier for state has not kept whole, and counts them all.
func (c *Copier) Losses() (first []string, count int) {
	for _, loss := range c.keep.losses {
		first = append(first, loss.path+" is "+loss.what)
	}
	return first, c.keep.lost
}

func (k *keeper) lose(bad *uncopyable) {
	k.lost++
	if len(k.losses) < maxLosses {
		k.losses = append(k.losses, bad)
	}
}

// layoutOf is for a prototype that is not built in.
func (k *keeper) layoutOf(prototype *goja.Object) *layout {
	if l := k.layouts[prototype]; l != nil {
		return l
	}
	classes, base := k.classes.lineage(prototype)
	l := &layout{base: base}
	k.layouts[prototype] = l
	if i := slices.IndexFunc(k.classes.awaited, func(a *awaitedClass) bool { return a.prototype == prototype }); i >= 0 {
		l.awaited, l.saved = k.classes.awaited[i], k.classes.awaited[i].saved
		return l
	}
	if len(classes) == 0 || classes[0].prototype != prototype || slices.ContainsFunc(classes, func(c *class) bool { return c.hidden }) {
		return l
	}
	l.saved = &savedClass{id: classes[0].id}
	for _, owner := range classes {
		for _, f := range owner.fields {
			if f.get != nil {
				l.private, l.saved.private = append(l.private, f), append(l.saved.private, privateName{owner.id.name, f.name})
			} else if f.isFunction {
				l.remade = append(l.remade, f.name)
			}
		}
	}
	return l
}

var ordinaryType = reflect.TypeFor[map[string]any]()

// instance copies an object whose prototype is not built in.
func (c *Copier) instance(n *node, o *goja.Object, l *layout) *uncopyable {
	n.kind, n.class = l.base.kind, l.base.name
	// Knight's own classes, such as Handle, have their contents in Go or in private fields.
	foreign := n.kind == Object && (o.ExportType() != ordinaryType || l.saved == nil && o.GetSymbol(goja.SymToStringTag) != nil)
	if foreign || n.kind == Promise || n.kind == Opaque {
		return &uncopyable{what: "an instance of " + c.realm.ClassName(o)}
	}
	bad := c.contents(n, o, l.remade)
	if bad == nil && n.kind != Object && n.kind != Array && n.kind != Error && n.kind != View {
		n.instance = &instanceCopy{own: &node{}}
		bad = c.fields(n.instance.own, o, l.remade)
	}
	if bad != nil {
		return bad
	}
	if l.saved == nil {
		c.keep.lose(&uncopyable{what: "an instance of " + c.realm.ClassName(o) + ", of which only the public fields are kept"})
		return nil
	}
	if n.instance == nil {
		n.instance = &instanceCopy{}
	}
	n.instance.class = l.saved
	c.privateFields(n.instance, o, l)
	return nil
}

func (c *Copier) privateFields(into *instanceCopy, o *goja.Object, l *layout) {
	into.private = make([]Value, len(l.saved.private))
	for i, name := range l.saved.private {
		var value goja.Value
		if l.awaited == nil {
			// An object from Object.create lacks the fields, and reading them throws.
			_ = c.realm.rt.Try(func() { value = call(l.private[i].get, o) })
		} else if values := l.awaited.private[o]; values != nil {
			value = values[i]
		}
		if value != nil && (l.awaited != nil || !l.private[i].isFunction || !isFunction(value)) {
			into.private[i], _ = c.child(value, func() string { return "." + name.field })
		}
	}
}

func isFunction(v goja.Value) bool {
	_, callable := goja.AssertFunction(v)
	return callable
}

var proxyType = reflect.TypeFor[goja.Proxy]()

// hasScriptGetter reports whether reading a property would run the script's code.
func (r *Realm) hasScriptGetter(o *goja.Object, key string) bool {
	descriptor, ok := call(r.describe, nil, o, r.rt.ToValue(key)).(*goja.Object)
	if !ok {
		return false
	}
	getter, ok := descriptor.Get("get").(*goja.Object)
	return ok && !strings.Contains(getter.String(), "[native code]")
}

func (r *Realm) hasOwn(o *goja.Object, key string) bool {
	return call(r.hasOwnProperty, o, r.rt.ToValue(key)).ToBoolean()
}

// copyState returns the zero Value if v itself is left out.
func (c *Copier) copyState(v goja.Value, name string) Value {
	k := c.keep
	known := len(k.losses)
	value, _ := c.child(v, func() string { return "" })
	for len(k.deeper) > 0 {
		next := k.deeper[0]
		k.deeper = k.deeper[1:]
		bad := c.tryFill(next.node, next.object)
		if bad != nil {
			next.node.empty()
			k.lose(bad.under("..."))
		}
	}
	for _, loss := range k.losses[known:] {
		loss.path = loss.from(name)
	}
	return value
}

// IsZero reports whether the value was left out.
func (v Value) IsZero() bool { return v.object == nil && v.primitive == nil }
