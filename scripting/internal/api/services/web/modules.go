package web

import (
	"embed"
	"maps"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// The web's own globals are classes with private fields and iterators, which
// the generator does not make. So they are written in JavaScript, over the
// natives in web_host.go, and declared in web.d.ts. A module is compiled and
// run only when a script first reads one of its names.
var modules = map[string][]string{
	"exception": {"DOMException"},
	"abort":     {"AbortController", "AbortSignal"},
	"url":       {"URL", "URLSearchParams"},
	"headers":   {"Headers"},
	"fetch":     {"fetch", "Request", "Response"},
	"crypto":    {"crypto"},
}

//go:embed js/*.js
var sources embed.FS

var (
	programs = map[string]func() *goja.Program{}
	// webProvided has no objects. Its prototype keeps what a runtime's modules
	// have provided, out of reach of a script that replaces a global.
	providedClass vm.Class
)

func init() {
	providedClass.Declare("web")
	for module, names := range modules {
		program := sync.OnceValue(func() *goja.Program {
			source, _ := sources.ReadFile("js/" + module + ".js")
			return goja.MustCompile("knight:"+module, "(host) => {"+string(source)+"\n}", true)
		})
		for _, name := range names {
			programs[name] = program
		}
	}
}

// originalGlobal returns one of them, as it was made.
func originalGlobal(s *vm.Script, name string) goja.Value {
	provided := s.Prototype(&providedClass)
	_ = provided.SetPrototype(nil) // a plain object takes any
	if provided.Get(name) == nil {
		module, err := s.Runtime.RunProgram(programs[name]())
		if err == nil {
			run, _ := goja.AssertFunction(module)
			_, err = run(goja.Undefined(), newHost(s, provided))
		}
		if err != nil {
			panic(err)
		}
	}
	return provided.Get(name)
}

var globalNames = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(programs)) })

// Names lists the globals that [Install] adds.
func Names() []string { return slices.Clone(globalNames()) }

// Install gives each name a getter, which puts the value in its own place.
func Install(s *vm.Script) {
	root := s.Runtime.GlobalObject()
	for _, name := range globalNames() {
		replace := func(value goja.Value) goja.Value {
			_ = root.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE) // or the getter stays
			return value
		}
		get := func(goja.FunctionCall) goja.Value { return replace(originalGlobal(s, name)) }
		set := func(c goja.FunctionCall) goja.Value { return replace(c.Argument(0)) }
		_ = root.DefineAccessorProperty(name, s.Runtime.ToValue(get), s.Runtime.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE) // the name is new
	}
}

func throwDOMException(s *vm.Script, name, message string) {
	exception, err := s.Runtime.New(originalGlobal(s, "DOMException"), bind.ValueString(s, message), bind.ValueString(s, name))
	if err != nil {
		panic(err)
	}
	panic(exception)
}
