package stock

import (
	"reflect"
	"sync"

	"github.com/dop251/goja"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// layout has the fields of a struct, by the names that scripts use.
type layout struct {
	names   []string
	members []member
	// several is the type of an array of blanksAtOnce such structs.
	several reflect.Type
}

const blanksAtOnce = 8

type member struct {
	name string
	path fields.Path
	// inner is set for a struct.
	inner *layout
}

var layouts sync.Map // from reflect.Type to *layout

func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		return known.(*layout)
	}
	l := &layout{names: fields.Names(t), several: reflect.ArrayOf(blanksAtOnce, t)}
	for _, name := range l.names {
		m := member{name: name}
		m.path, _ = fields.PathOf(t, name) // the name is the struct's own
		if m.path.Type.Kind() == reflect.Struct {
			m.inner = layoutOf(m.path.Type)
		}
		l.members = append(l.members, m)
	}
	layouts.Store(t, l)
	return l
}

// find looks through the members, which for so few is quicker than a map.
func (l *layout) find(name string) *member {
	for i := range l.members {
		if m := &l.members[i]; len(m.name) == len(name) && m.name[0] == name[0] && m.name == name {
			return m
		}
	}
	return nil
}

// view is a struct as a script's object. A field becomes a JavaScript value only when it is read.
type view struct {
	message *message
	layout  *layout
	value   reflect.Value
}

// message is a script's own copy of a message.
type message struct {
	view
	caller  *caller
	written bool
	// lists are those that the script has read. They are real arrays, stored after the call.
	lists []list
}

type list struct {
	*member
	array goja.Value
}

// newMessage copies a message for a script. Memory is taken for several at a time, which is quicker.
func newMessage(c *caller, m protocol.Message) *message {
	if len(c.blanks) == 0 {
		c.blanks = make([]message, blanksAtOnce)
		values := reflect.New(c.layout.several).Elem()
		for i := range c.blanks {
			c.blanks[i].caller, c.blanks[i].view = c, view{&c.blanks[i], c.layout, values.Index(i)}
		}
	}
	own := &c.blanks[0]
	c.blanks = c.blanks[1:]
	fields.Copy(own.value, fields.Of(m))
	return own
}

func (v *view) Get(name string) goja.Value {
	m := v.layout.find(name)
	if m == nil {
		return nil
	}
	s, field := v.message.caller.script, m.path.In(v.value)
	switch field.Kind() {
	case reflect.Uint8, reflect.Uint16:
		return bind.ValueInt64(s, int64(field.Uint()))
	case reflect.Struct:
		return s.Runtime.NewDynamicObject(&view{v.message, m.inner, field})
	case reflect.Slice, reflect.Array:
		return v.message.list(m)
	}
	return valueOf(s, field)
}

// list returns the same array each time. Only a message itself has lists, not its vectors.
func (own *message) list(m *member) goja.Value {
	for _, l := range own.lists {
		if l.member == m {
			return l.array
		}
	}
	array := valueOf(own.caller.script, m.path.In(own.value))
	own.lists = append(own.lists, list{m, array})
	return array
}

func (own *message) storeLists() goja.Value {
	for _, l := range own.lists {
		own.store(l.member, l.array)
	}
	return goja.Undefined()
}

func (v *view) store(m *member, value goja.Value) {
	c, field := v.message.caller, m.path.In(v.value)
	// A value that is refused halfway must leave the field as it was.
	fresh := reflect.New(field.Type()).Elem()
	fresh.Set(field)
	assign(fresh, vm.Arg{Script: c.script, Value: value, Func: c.spec.Name, Name: m.name})
	field.Set(fresh)
	v.message.written = true
}

func (v *view) Set(name string, value goja.Value) bool {
	m := v.layout.find(name)
	if m == nil {
		_, err := fields.PathOf(v.value.Type(), name)
		if err == nil { // a dotted name
			return false
		}
		v.message.caller.script.Throw("%v", err)
	}
	v.store(m, value)
	for i := range v.message.lists {
		if l := &v.message.lists[i]; l.member == m {
			l.array = value
		}
	}
	return true
}

func (v *view) Has(name string) bool { return v.layout.find(name) != nil }
func (v *view) Keys() []string       { return v.layout.names }
func (v *view) Delete(string) bool   { return false }

// valueOf copies a field into ordinary values.
func valueOf(s *vm.Script, v reflect.Value) goja.Value {
	switch v.Kind() {
	case reflect.Bool:
		return bind.ValueBool(s, v.Bool())
	case reflect.String:
		return bind.ValueString(s, v.String())
	case reflect.Float32:
		return bind.ValueFloat64(s, v.Float())
	case reflect.Slice, reflect.Array:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = valueOf(s, v.Index(i))
		}
		return s.Runtime.NewArray(items...)
	case reflect.Struct:
		object := s.Runtime.NewObject()
		for _, f := range protocol.FieldsOf(v.Type()) {
			vm.Define(object, f.Name, valueOf(s, v.FieldByIndex(f.Index)))
		}
		return object
	}
	if v.CanUint() {
		return bind.ValueInt64(s, int64(v.Uint()))
	}
	return bind.ValueInt64(s, v.Int())
}

// assign sets a field from a script's value, or throws.
func assign(field reflect.Value, a vm.Arg) {
	if err := fields.Assign(field, plain(a, field.Type()), a.Name); err != nil {
		a.Script.Throw("%s: %v", a.Func, err)
	}
}

// plain reads a script's value as far as a field's type goes, for [fields.Assign].
func plain(a vm.Arg, t reflect.Type) any {
	switch t.Kind() {
	case reflect.Bool:
		return a.Bool()
	case reflect.String:
		return a.Text()
	case reflect.Float32:
		return bind.ArgFloat32(a)
	case reflect.Slice, reflect.Array:
		elements, ok := a.Elements(fields.MaxItems)
		if !ok {
			a.Expect("a list")
		}
		items := make([]any, len(elements))
		for i, element := range elements {
			items[i] = plain(element, t.Elem())
		}
		return items
	case reflect.Struct:
		values := map[string]any{}
		if !a.Given() {
			a.Expect("an object")
		}
		for _, name := range keysOf(a) {
			path, err := fields.PathOf(t, name)
			a.Check(err)
			if value := a.Field(name); value.Given() {
				values[name] = plain(value, path.Type)
			}
		}
		return values
	}
	if t == reflect.TypeFor[protocol.Colour]() && goja.IsString(a.Value) {
		return a.Text()
	}
	return a.Number()
}
