package vm

import (
	"reflect"

	"github.com/dop251/goja"
)

// Native is a Go function as goja calls it without reflection.
type Native = func(goja.FunctionCall) goja.Value

// Define adds an ordinary property to an object, whatever its prototype says.
func Define(object *goja.Object, name string, value goja.Value) {
	if err := object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE); err != nil {
		panic(err)
	}
}

// Function makes a script function with the name that stacks should show.
func (s *Script) Function(name string, fn Native) *goja.Object {
	object := s.Runtime.ToValue(fn).(*goja.Object)
	s.rename(object, name)
	return object
}

// Class is a kind of Go value that scripts hold as an object.
type Class struct {
	name    string
	methods []Method
	index   int
}

// Method is a function that the objects of a class share.
type Method struct {
	Name string
	Bind func(s *Script, name string) Native
}

var classCount int

// Declare fills in a class. It is for package initialisation.
func (c *Class) Declare(name string, methods ...Method) {
	*c = Class{name, methods, classCount}
	classCount++
	for _, m := range methods {
		DeclareMember(m.Name)
	}
}

// Prototype returns the runtime's one prototype of a class. Sharing it keeps
// a fresh object for each call cheap.
func (s *Script) Prototype(c *Class) *goja.Object {
	if s.prototypes == nil {
		s.prototypes = make([]*goja.Object, classCount)
	}
	if s.prototypes[c.index] == nil {
		prototype := s.Runtime.NewObject()
		for _, m := range c.methods {
			method := s.Function(m.Name, m.Bind(s, c.name+"."+m.Name))
			_ = prototype.DefineDataProperty(m.Name, method, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		}
		_ = prototype.DefineDataPropertySymbol(goja.SymToStringTag, s.Runtime.ToValue(c.name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		s.prototypes[c.index] = prototype
	}
	return s.prototypes[c.index]
}

// Instance wraps a Go value as an object of its class.
func (s *Script) Instance(c *Class, value goja.DynamicObject) *goja.Object {
	object := s.Runtime.NewDynamicObject(value)
	_ = object.SetPrototype(s.Prototype(c)) // a dynamic object takes any
	return object
}

// This returns the Go value behind the object that a method was called on.
func This[T goja.DynamicObject](s *Script, c goja.FunctionCall, method string) T {
	if object, ok := c.This.(*goja.Object); ok && object.ExportType() == reflect.TypeFor[T]() {
		return object.Export().(T)
	}
	s.Throw("%s: called without its object", method)
	panic("unreachable")
}

// Constructor makes a function that scripts call with new, for objects of a class.
func (s *Script) Constructor(name string, c *Class, construct Native) *goja.Object {
	object := s.Runtime.ToValue(func(call goja.ConstructorCall) *goja.Object {
		return construct(goja.FunctionCall{This: call.This, Arguments: call.Arguments}).(*goja.Object)
	}).(*goja.Object)
	s.rename(object, name)
	if err := object.Set("prototype", s.Prototype(c)); err != nil {
		panic(err)
	}
	return object
}

func (s *Script) rename(function *goja.Object, name string) {
	_ = function.DefineDataProperty("name", s.Runtime.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}
