package clone

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
)

type native = func(goja.FunctionCall) goja.Value

func call(fn native, this goja.Value, args ...goja.Value) goja.Value {
	return fn(goja.FunctionCall{This: this, Arguments: args})
}

// classID names a class in a way that holds from one version of a script to the next.
type classID struct {
	name, file string
	// nth counts the classes that the file has made under this name.
	nth int
}

// class is one that the script has declared.
type class struct {
	id        classID
	prototype *goja.Object
	fields    []*field
	// addPrivate gives an existing object the private members of the class. It is nil if there are none.
	addPrivate goja.Constructor
	// hidden says that the class has private members which cannot be reached.
	hidden bool
}

// field is an instance field that is private or has an initialiser.
type field struct {
	name string
	// initial evaluates the initialiser, if there is one. isFunction says that it is a function literal.
	initial    native
	isFunction bool
	// get and set are nil for a public field.
	get, set native
}

// privateName is a private field, with the name of the class that declares it.
type privateName struct{ class, field string }

// savedClass describes the class of copied instances. It belongs to no runtime.
type savedClass struct {
	id      classID
	private []privateName
}

// awaitedClass has the built instances of a class that the script has not declared yet.
type awaitedClass struct {
	saved *savedClass
	// prototype stands in for that of the class.
	prototype *goja.Object
	instances []*goja.Object
	// private has each instance's values, in the order of saved.private. An absent one is nil.
	private map[*goja.Object][]goja.Value
}

// newField is a field that an instance lacks, and that its class has an initialiser for.
type newField struct {
	object *goja.Object
	field  *field
}

// Classes knows the classes of one version of a script, and gives copied instances to them.
type Classes struct {
	realm *Realm
	// files lists the files that have a class of each name.
	files map[string][]string
	// byPrototype is a WeakMap, since a function may make a class in each call.
	byPrototype *goja.Object
	get, set    native
	// latest is the last class that was made under each name and file.
	latest    map[classID]*class
	awaited   []*awaitedClass
	newFields []newField
	loaded    bool
}

// NewClasses must run before the script does. files lists the files that have a class of each name.
func (r *Realm) NewClasses(files map[string][]string) *Classes {
	weak := r.construct("WeakMap")
	return &Classes{
		realm: r, files: files, latest: map[classID]*class{},
		byPrototype: weak, get: nativeOf(weak.Get("get")), set: nativeOf(weak.Get("set")),
	}
}

// nativeOf returns nil for anything but a function.
func nativeOf(v goja.Value) native {
	if v == nil {
		return nil
	}
	fn, _ := v.Export().(native)
	return fn
}

// Declare is the function that a bundle calls as it defines a class. Package bundle describes the arguments.
func (c *Classes) Declare(call goja.FunctionCall) goja.Value {
	prototype, ok := call.Argument(0).ToObject(c.realm.rt).Get("prototype").(*goja.Object)
	if !ok {
		return goja.Undefined()
	}
	about := call.Argument(1).ToObject(c.realm.rt)
	first := classID{name: Text(about, "name"), file: Text(about, "file")}
	declared := &class{id: first, prototype: prototype, hidden: about.Get("hidden") != nil}
	if earlier := c.latest[first]; earlier != nil {
		declared.id.nth = earlier.id.nth + 1
	}
	c.latest[first] = declared
	declared.addPrivate, _ = goja.AssertConstructor(about.Get("addPrivate"))
	fields := about.Get("fields").ToObject(c.realm.rt)
	for i := range fields.Get("length").ToInteger() {
		f := fields.GetIdx(i).ToObject(c.realm.rt)
		declared.fields = append(declared.fields, &field{
			name: Text(f, "name"), initial: nativeOf(f.Get("initial")), isFunction: f.Get("isFunction") != nil,
			get: nativeOf(f.Get("get")), set: nativeOf(f.Get("set")),
		})
	}
	c.set(goja.FunctionCall{This: c.byPrototype, Arguments: []goja.Value{prototype, c.realm.rt.ToValue(declared)}})
	c.offer(declared)
	if c.loaded {
		c.AddNewFields()
	}
	return goja.Undefined()
}

// lookUp returns the class that has a prototype, or nil.
func (c *Classes) lookUp(prototype *goja.Object) *class {
	found, _ := call(c.get, c.byPrototype, prototype).Export().(*class)
	return found
}

// lineage returns the declared classes in a chain of prototypes, and the built-in that ends it.
func (c *Classes) lineage(prototype *goja.Object) (classes []*class, base builtin) {
	for range maxDepth { // a Proxy can make the chain endless
		if known, ok := c.realm.byPrototype[prototype]; ok {
			return classes, known
		}
		if found := c.lookUp(prototype); found != nil {
			classes = append(classes, found)
		}
		prototype = prototype.Prototype()
	}
	return nil, builtin{Opaque, "Proxy"}
}

// offer gives a class the instances that wait for it.
func (c *Classes) offer(declared *class) {
	id, files := declared.id, c.files[declared.id.name]
	var taken []*awaitedClass
	c.awaited = slices.DeleteFunc(c.awaited, func(a *awaitedClass) bool {
		old := a.saved.id
		// A class may have moved to another file, if its name leaves no doubt.
		samePlace := old.file == id.file || id.name != "" && len(files) == 1
		if old.name != id.name || !samePlace || old.nth != id.nth && !c.loaded {
			return false
		}
		taken = append(taken, a)
		return true
	})
	for _, a := range taken {
		c.adopt(a, declared)
	}
}

func (c *Classes) adopt(a *awaitedClass, declared *class) {
	classes, _ := c.lineage(declared.prototype)
	slices.Reverse(classes) // a base class's fields come first
	// A private field may have moved to a base class or a subclass.
	sources := map[*field]int{}
	for _, owner := range classes {
		for _, f := range owner.fields {
			sources[f] = slices.Index(a.saved.private, privateName{owner.id.name, f.name})
		}
	}
	for i, name := range a.saved.private {
		claimed := false
		for _, source := range sources {
			claimed = claimed || source == i
		}
		for _, owner := range classes {
			for _, f := range owner.fields {
				if !claimed && f.get != nil && f.name == name.field && sources[f] < 0 {
					sources[f], claimed = i, true
				}
			}
		}
	}
	for _, o := range a.instances {
		if o.Prototype() != a.prototype || o.SetPrototype(declared.prototype) != nil {
			continue // the script has changed or frozen it
		}
		for _, owner := range classes {
			if owner.addPrivate != nil {
				must(owner.addPrivate(nil, o))
			}
			for _, f := range owner.fields {
				switch {
				case f.set != nil && sources[f] >= 0 && a.private[o][sources[f]] != nil:
					call(f.set, o, a.private[o][sources[f]])
				case f.initial != nil && (f.set != nil || !c.realm.hasOwn(o, f.name)):
					c.newFields = append(c.newFields, newField{o, f})
				}
			}
		}
	}
}

// AddNewFields runs the initialisers of the fields that adopted instances lack. During
// the load, one that throws or gives undefined is tried again later, since it may use
// something that is not declared yet.
func (c *Classes) AddNewFields() {
	waiting := c.newFields
	c.newFields = nil
	for i, each := range waiting {
		f, o := each.field, each.object
		if f.get != nil && !goja.IsUndefined(call(f.get, o)) || f.get == nil && c.realm.hasOwn(o, f.name) {
			continue // the script has set it meanwhile
		}
		value := goja.Undefined()
		thrown := c.realm.rt.Try(func() { value = call(f.initial, o) })
		switch {
		case !c.loaded && goja.IsUndefined(value):
			c.newFields = append(waiting[i:], c.newFields...)
			return
		case thrown != nil:
			panic(thrown)
		case f.set != nil:
			call(f.set, o, value)
		default:
			_ = o.DefineDataProperty(f.name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) // a frozen one stays as it is
		}
	}
}

// Awaiting reports whether instances wait for their class.
func (c *Classes) Awaiting() bool { return len(c.awaited) > 0 }

// FinishLoad is for the end of the top level. It returns the names of the classes
// that instances still wait for.
func (c *Classes) FinishLoad() (missing []string) {
	c.loaded = true
	for _, a := range slices.Clone(c.awaited) {
		id := a.saved.id
		if files := c.files[id.name]; len(files) == 1 && id.name != "" {
			id.file = files[0]
		}
		if declared := c.latest[classID{name: id.name, file: id.file}]; declared != nil {
			c.offer(declared)
		} else {
			missing = append(missing, cmp.Or(id.name, "(no name)"))
		}
	}
	c.AddNewFields()
	slices.Sort(missing)
	return slices.Compact(missing)
}
