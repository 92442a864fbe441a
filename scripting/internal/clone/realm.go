// Package clone copies JavaScript values, within a runtime or from one to the
// next, and tells the built-in kinds of object apart.
package clone

import (
	"fmt"
	"reflect"
	"time"

	"github.com/dop251/goja"
)

// Kind is what an object was made as.
type Kind uint8

// The kinds of object.
const (
	// Instance is of a class that is not built in, or not one of the others.
	Instance Kind = iota
	Object
	Array
	Map
	Set
	Date
	RegExp
	Error
	Promise
	Function
	ArrayBuffer
	// View is a typed array or a DataView.
	View
	// Opaque is built in, and hides its contents, as a WeakMap does.
	Opaque
)

var builtins = []struct {
	kind  Kind
	names []string
}{
	{Object, []string{"Object"}},
	{Array, []string{"Array"}},
	{Map, []string{"Map"}},
	{Set, []string{"Set"}},
	{Date, []string{"Date"}},
	{RegExp, []string{"RegExp"}},
	{Promise, []string{"Promise"}},
	{ArrayBuffer, []string{"ArrayBuffer"}},
	{Opaque, []string{"WeakMap", "WeakSet"}},
	{Error, []string{"Error", "TypeError", "RangeError", "SyntaxError", "ReferenceError", "EvalError", "URIError"}},
	{View, []string{"DataView"}},
	{View, TypedArrays},
}

// TypedArrays are the names of those classes.
var TypedArrays = []string{
	"Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array", "Int32Array", "Uint32Array",
	"Float16Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array",
}

// Realm knows the built-ins of one runtime. Its methods throw, as a native
// function does, whatever a script's getter throws.
type Realm struct {
	rt                                              *goja.Runtime
	constructors                                    map[string]goja.Constructor
	byPrototype                                     map[*goja.Object]builtin
	uint8Array                                      goja.Constructor
	then, preventExtensions                         goja.Callable
	describe, hasOwnProperty, isEnumerable, getTime native
	// adders and forEach have those methods for each kind of collection.
	adders, forEach [Opaque]native
}

type builtin struct {
	kind Kind
	name string
}

// NewRealm must run before any script does.
func NewRealm(rt *goja.Runtime) *Realm {
	r := &Realm{rt: rt, constructors: map[string]goja.Constructor{}, byPrototype: map[*goja.Object]builtin{nil: {Object, "Object"}}}
	for _, group := range builtins {
		for _, name := range group.names {
			class := rt.Get(name).(*goja.Object)
			prototype := class.Get("prototype").(*goja.Object)
			r.constructors[name], _ = goja.AssertConstructor(class)
			r.byPrototype[prototype] = builtin{group.kind, name}
			if group.kind == Promise {
				r.then, _ = goja.AssertFunction(prototype.Get("then"))
			}
		}
	}
	method := func(class, name string) native {
		return nativeOf(rt.Get(class).(*goja.Object).Get("prototype").(*goja.Object).Get(name))
	}
	r.adders[Array], r.adders[Map], r.adders[Set] = method("Array", "push"), method("Map", "set"), method("Set", "add")
	r.forEach[Map], r.forEach[Set] = method("Map", "forEach"), method("Set", "forEach")
	r.hasOwnProperty, r.getTime = method("Object", "hasOwnProperty"), method("Date", "getTime")
	r.isEnumerable = method("Object", "propertyIsEnumerable")
	r.describe = nativeOf(rt.Get("Object").(*goja.Object).Get("getOwnPropertyDescriptor"))
	r.uint8Array = r.constructors["Uint8Array"]
	r.preventExtensions, _ = goja.AssertFunction(rt.Get("Object").(*goja.Object).Get("preventExtensions"))
	return r
}

// Kind tells what an object is.
func (r *Realm) Kind(o *goja.Object) Kind {
	if _, callable := goja.AssertFunction(o); callable {
		return Function
	}
	if o.ClassName() == "Error" {
		return Error
	}
	return r.byPrototype[o.Prototype()].kind
}

// ClassName returns the name of an object's class.
func (r *Realm) ClassName(o *goja.Object) string {
	if known, ok := r.byPrototype[o.Prototype()]; ok {
		return known.name
	}
	if tag := o.GetSymbol(goja.SymToStringTag); tag != nil && goja.IsString(tag) {
		return tag.String()
	}
	if class, ok := o.Get("constructor").(*goja.Object); ok {
		return Text(class, "name")
	}
	return ""
}

// Text returns a property if it is a string. Converting anything else would
// run script code, and can recurse without end.
func Text(o *goja.Object, key string) string {
	if s, ok := o.Get(key).(goja.String); ok {
		return Printable(s)
	}
	return ""
}

// Printable returns a string, or its length if it is huge: one that was doubled
// with + takes no memory until it is read, and then may take terabytes.
func Printable(s goja.String) string {
	const huge = 1 << 24
	if s.Length() > huge {
		return fmt.Sprintf("[%d characters]", s.Length())
	}
	return s.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r *Realm) construct(class string, args ...goja.Value) *goja.Object {
	return must(r.constructors[class](nil, args...))
}

// NewError makes a plain Error.
func (r *Realm) NewError(message string) *goja.Object {
	return r.construct("Error", r.rt.ToValue(message))
}

// NewDate makes a Date.
func (r *Realm) NewDate(t time.Time) *goja.Object {
	return r.construct("Date", r.rt.ToValue(t.UnixMilli()))
}

// NewBytes makes a Uint8Array that takes over data.
func (r *Realm) NewBytes(data []byte) *goja.Object {
	return must(r.uint8Array(nil, r.rt.ToValue(r.rt.NewArrayBuffer(data))))
}

var (
	bytesType  = reflect.TypeFor[[]byte]()
	bufferType = reflect.TypeFor[goja.ArrayBuffer]()
)

// Bytes returns the memory of a Uint8Array or an ArrayBuffer, not a copy.
func Bytes(v goja.Value) ([]byte, bool) {
	if o, ok := v.(*goja.Object); ok {
		switch o.ExportType() {
		case bytesType:
			return o.Export().([]byte), true
		case bufferType:
			return o.Export().(goja.ArrayBuffer).Bytes(), true
		}
	}
	return nil, false
}

// Then is Promise.prototype.then.
func (r *Realm) Then(promise, fulfilled, rejected goja.Value) goja.Value {
	return must(r.then(promise, fulfilled, rejected))
}

// PreventExtensions is that function of Object.
func (r *Realm) PreventExtensions(o *goja.Object) { must(r.preventExtensions(goja.Undefined(), o)) }

// Entries yields the contents of a Map, or those of a Set with nil values.
func (r *Realm) Entries(o *goja.Object, yield func(key, value goja.Value) bool) {
	isMap := r.Kind(o) == Map
	r.rt.ForOf(o, func(item goja.Value) bool {
		if !isMap {
			return yield(item, nil)
		}
		pair := item.ToObject(r.rt)
		return yield(pair.GetIdx(0), pair.GetIdx(1))
	})
}
