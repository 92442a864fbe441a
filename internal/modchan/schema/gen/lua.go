package gen

import (
	"fmt"
	"strings"

	"knight/internal/modchan/schema"
)

const luaKeywords = `and break do else elseif end false for function goto if in local nil not or
	repeat return then true until while`

func defineLua(s *source, messages []*schema.Message) {
	names := newScope(luaKeywords + " definitions by_id")
	types := declare(messages, newScope(""))
	for _, t := range types.ordered {
		types.annotateLua(s, t)
	}
	for _, m := range messages {
		values := types.luaName(m.Body)
		s.line("---@class %s.Message: knight.Message", values)
		s.line("---@field encode fun(values: %s): string", values)
		s.line("---@field decode fun(payload: string): %s?, string?", values)
		s.line("---@field send fun(mod: knight.Mod, values: %s): boolean", values)
		s.line("---@field handle fun(mod: knight.Mod, handler: fun(values: %s))", values)
		s.line("\n---@type %s.Message", values)
		s.line("M.%s = T.message(%d, %q, %d, 0x%08x, %s)\n", names.claim(m.Name), m.ID, m.Name, m.Version, m.Digest, luaType(m.Body, ""))
	}
	s.line("return M")
}

// annotateLua declares a record or an enum for the Lua language server.
func (d declarations) annotateLua(s *source, t *schema.Type) {
	if t.Kind == schema.Enum {
		s.line("---@alias %s\n---| %s\n", d.luaName(t), strings.Join(quoted(t.Choices), "\n---| "))
		return
	}
	s.line("---@class (exact) %s", d.luaName(t))
	for _, f := range t.Fields {
		if f.Optional {
			f.Name += "?"
		}
		// With its scope spelt out, a field may itself be named private.
		s.line("---@field public %s %s", f.Name, d.luaName(f.Type))
	}
	s.line("")
}

func (d declarations) luaName(t *schema.Type) string {
	switch {
	case d.names[t] != "":
		return "messages." + d.names[t]
	case isVector(t):
		var fields []string
		for _, f := range t.Fields {
			fields = append(fields, f.Name+": number")
		}
		return "{ " + strings.Join(fields, ", ") + " }"
	case t.Kind == schema.Array:
		return d.luaName(t.Item) + "[]"
	case t.Kind == schema.Bool:
		return "boolean"
	case t.Kind == schema.Text || t.Kind == schema.Bytes:
		return "string"
	case t.Kind == schema.Float:
		return "number"
	case t.Wide():
		return "(string|integer)"
	}
	return "integer"
}

func luaType(t *schema.Type, indent string) string {
	inner := indent + "  "
	switch t.Kind {
	case schema.Enum:
		return "T.enum({\n" + inner + strings.Join(quoted(t.Choices), ",\n"+inner) + ",\n" + indent + "})"
	case schema.Array:
		return fmt.Sprintf("T.array(%v, %v, %s)", t.Low, t.High, luaType(t.Item, indent))
	case schema.Record:
		var s source
		s.line("T.record({")
		for _, f := range t.Fields {
			mark := ""
			if f.Optional {
				mark = ", optional = true"
			}
			s.line("%s{ %q, %s%s },", inner, f.Name, luaType(f.Type, inner), mark)
		}
		return s.String() + indent + "})"
	}
	return "T." + t.Name + "(" + ends(t, "nil") + ")"
}
