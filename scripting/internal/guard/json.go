package guard

import "github.com/dop251/goja"

func (g *Guard) json() {
	g.before(g.global("JSON"), "parse", func(c goja.FunctionCall) {
		if text := c.Argument(0); textLength(text) > maxDepth {
			g.Text("JSON.parse", text)
			g.checkDepth("JSON.parse", bracketDepth(text.String()))
		}
	})
	g.wrap(g.global("JSON"), "stringify", func(stringify native) native {
		return func(c goja.FunctionCall) goja.Value {
			if asArray(c.Argument(1)) == nil {
				c.Arguments = []goja.Value{c.Argument(0), g.replacer(c.Argument(1)), c.Argument(2)}
			}
			return stringify(c)
		}
	})
}

// replacer returns one that sees each value after the script's own has, if
// there is one. Walking the value beforehand would run its getters twice.
func (g *Guard) replacer(own goja.Value) goja.Value {
	const name = "JSON.stringify"
	replace, _ := goja.AssertFunction(own)
	var size float64
	var parents []goja.Value
	return g.rt.ToValue(func(c goja.FunctionCall) goja.Value {
		g.poll()
		value := c.Argument(1)
		if replace != nil {
			var err error
			value, err = replace(c.This, c.Arguments...)
			check(err)
		}
		size += textLength(c.Argument(0)) + textLength(value)
		g.checkSize(name, size)
		if object, ok := value.(*goja.Object); ok {
			for len(parents) > 0 && parents[len(parents)-1] != c.This {
				parents = parents[:len(parents)-1]
			}
			parents = append(parents, object)
			g.checkDepth(name, len(parents))
			if asArray(object) != nil {
				g.checkItems(name, length(object))
			}
		}
		return value
	})
}

// bracketDepth returns how deep JSON text nests.
func bracketDepth(text string) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}
