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
	for _, m := range messages {
		s.line("M.%s = T.message(%d, %q, %d, 0x%08x, %s)\n", names.claim(m.Name), m.ID, m.Name, m.Version, m.Digest, luaType(m.Body, ""))
	}
	s.line("return M")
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
