package guard

import (
	"strings"

	"github.com/dop251/goja"
)

// flattening are the methods that need a string in one piece. goja keeps the
// result of + as a tree, so a string that doubles is free until it is used.
var flattening = strings.Fields(`at charAt charCodeAt codePointAt endsWith includes indexOf lastIndexOf
	localeCompare match matchAll normalize replace search slice startsWith substr substring
	toLowerCase toUpperCase trim trimEnd trimStart`)

// Text throws if v is a string too long to put together.
func (g *Guard) Text(name string, v goja.Value) { g.checkSize(name, textLength(v)) }

func (g *Guard) strings() {
	prototype := g.prototype("String")
	for _, name := range flattening {
		g.before(prototype, name, func(c goja.FunctionCall) { g.Text(name, c.This) })
	}
	g.before(prototype, "repeat", func(c goja.FunctionCall) {
		g.Text("repeat", c.This)
		g.allocate("repeat", textLength(c.This)*c.Argument(0).ToFloat())
	})
	for _, name := range []string{"padStart", "padEnd"} {
		g.before(prototype, name, func(c goja.FunctionCall) {
			g.Text(name, c.This)
			g.allocate(name, c.Argument(0).ToFloat())
		})
	}
	g.before(prototype, "concat", func(c goja.FunctionCall) {
		size := textLength(c.This)
		for _, part := range c.Arguments {
			size += textLength(part)
		}
		g.checkSize("concat", size)
	})
	g.before(prototype, "split", func(c goja.FunctionCall) {
		g.Text("split", c.This)
		if textLength(c.Argument(0)) == 0 {
			g.checkItems("split", textLength(c.This))
		}
	})
	g.before(prototype, "replaceAll", g.checkReplaceAll)
}

func (g *Guard) checkReplaceAll(c goja.FunctionCall) {
	g.Text("replaceAll", c.This)
	pattern, each := c.Argument(0), textLength(c.Argument(1))
	// Matches are counted only if their number could matter.
	if textLength(c.This)*each > g.maxBytes && goja.IsString(pattern) {
		g.checkSize("replaceAll", float64(strings.Count(c.This.String(), pattern.String()))*each)
	}
}
