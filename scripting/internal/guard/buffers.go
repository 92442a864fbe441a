package guard

import (
	"github.com/dop251/goja"

	"knight/scripting/internal/clone"
)

func (g *Guard) buffers() {
	g.constructor("ArrayBuffer", 1)
	for _, name := range clone.TypedArrays {
		g.constructor(name, g.global(name).Get("BYTES_PER_ELEMENT").ToFloat())
	}
	for _, name := range []string{"transfer", "transferToFixedLength"} {
		g.before(g.prototype("ArrayBuffer"), name, func(c goja.FunctionCall) { g.allocate(name, c.Argument(0).ToFloat()) })
	}
	g.typedArrays()
}

// typedArrays guards the ways in which a byte becomes an item or a piece of text.
func (g *Guard) typedArrays() {
	g.listAt(0, g.global("Uint8Array").Prototype(), "from")
	prototype := g.prototype("Uint8Array").Prototype()
	for _, name := range []string{"entries", "keys", "values"} {
		g.before(prototype, name, func(c goja.FunctionCall) { g.checkItems(name, length(c.This)) })
	}
	check(prototype.SetSymbol(goja.SymIterator, prototype.Get("values")))
	g.before(prototype, "join", func(c goja.FunctionCall) { g.checkJoin("join", c) })
}

// constructor replaces a class whose first argument says how many elements to
// allocate.
func (g *Guard) constructor(name string, elementSize float64) {
	class := g.global(name)
	construct, _ := goja.AssertConstructor(class)
	wrapper := g.rt.ToValue(func(c goja.ConstructorCall) *goja.Object {
		// ArrayBuffer alone takes an object for a number, as in [1e12].
		if source, ok := c.Argument(0).(*goja.Object); ok && name != "ArrayBuffer" {
			g.allocate(name, length(source)*elementSize)
		} else {
			g.allocate(name, c.Argument(0).ToFloat()*elementSize)
		}
		made, err := construct(c.NewTarget, c.Arguments...)
		check(err)
		return made
	}).(*goja.Object)
	g.replaceClass(name, class, wrapper)
}
