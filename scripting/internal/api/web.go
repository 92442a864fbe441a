package api

import (
	"embed"
	"maps"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"knight/scripting/internal/vm"
)

// The web's own globals are classes with private fields and iterators, which
// the generator does not make. So they are written in JavaScript, over the
// natives in web_host.go, and declared in web.d.ts. A module is compiled and
// run only when a script first reads one of its names.
var webModules = map[string][]string{
	"exception": {"DOMException"},
	"abort":     {"AbortController", "AbortSignal"},
	"url":       {"URL", "URLSearchParams"},
	"headers":   {"Headers"},
	"fetch":     {"fetch", "Request", "Response"},
	"crypto":    {"crypto"},
}

//go:embed web/*.js
var webSources embed.FS

var (
	webPrograms = map[string]func() *goja.Program{}
	// webProvided has no objects. Its prototype keeps what a runtime's modules
	// have provided, out of reach of a script that replaces a global.
	webProvided vm.Class
)

func init() {
	webProvided.Declare("web")
	for module, names := range webModules {
		program := sync.OnceValue(func() *goja.Program {
			source, _ := webSources.ReadFile("web/" + module + ".js")
			return goja.MustCompile("knight:"+module, "(host) => {"+string(source)+"\n}", true)
		})
		for _, name := range names {
			webPrograms[name] = program
		}
	}
}

// webGlobal returns one of them, as it was made.
func webGlobal(s *vm.Script, name string) goja.Value {
	provided := s.Prototype(&webProvided)
	_ = provided.SetPrototype(nil) // a plain object takes any
	if provided.Get(name) == nil {
		module, err := s.Runtime.RunProgram(webPrograms[name]())
		if err == nil {
			run, _ := goja.AssertFunction(module)
			_, err = run(goja.Undefined(), webHost(s, provided))
		}
		if err != nil {
			panic(err)
		}
	}
	return provided.Get(name)
}

var webNames = sync.OnceValue(func() []string { return slices.Sorted(maps.Keys(webPrograms)) })

// installWeb gives each name a getter, which puts the value in its own place.
func installWeb(s *vm.Script) {
	root := s.Runtime.GlobalObject()
	for _, name := range webNames() {
		replace := func(value goja.Value) goja.Value {
			_ = root.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE) // or the getter stays
			return value
		}
		get := func(goja.FunctionCall) goja.Value { return replace(webGlobal(s, name)) }
		set := func(c goja.FunctionCall) goja.Value { return replace(c.Argument(0)) }
		_ = root.DefineAccessorProperty(name, s.Runtime.ToValue(get), s.Runtime.ToValue(set), goja.FLAG_TRUE, goja.FLAG_FALSE) // the name is new
	}
}

func throwDOMException(s *vm.Script, name, message string) {
	exception, err := s.Runtime.New(webGlobal(s, "DOMException"), valueString(s, message), valueString(s, name))
	if err != nil {
		panic(err)
	}
	panic(exception)
}
