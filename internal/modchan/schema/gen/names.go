package gen

import (
	"strings"

	"knight/internal/modchan/schema"
)

// scope hands out identifiers, each once.
type scope map[string]bool

func newScope(reserved string) scope {
	s := scope{}
	for word := range strings.FieldsSeq(reserved) {
		s[word] = true
	}
	return s
}

// claim returns name, with as many underscores after it as make it new.
func (s scope) claim(name string) string {
	for s[name] {
		name += "_"
	}
	s[name] = true
	return name
}

// pascal turns item_id into ItemId, and always starts with a capital.
func pascal(name string) string {
	var joined string
	for word := range strings.SplitSeq(name, "_") {
		if word != "" {
			joined += strings.ToUpper(word[:1]) + word[1:]
		}
	}
	if joined == "" || joined[0] <= '9' {
		return "X" + joined
	}
	return joined
}

// declarations are the types that need a name in Go and C++.
type declarations struct {
	names map[*schema.Type]string
	// ordered has each type after those that it uses.
	ordered []*schema.Type
}

// declare names messages first, so that no nested type takes a name of theirs.
func declare(messages []*schema.Message, taken scope) declarations {
	d := declarations{names: map[*schema.Type]string{}}
	for _, m := range messages {
		d.names[m.Body] = taken.claim(pascal(m.Name))
	}
	var visit func(t *schema.Type, name string)
	visit = func(t *schema.Type, name string) {
		switch {
		case t.Kind == schema.Array:
			visit(t.Item, name+"Item")
		case t.Kind == schema.Enum || t.Kind == schema.Record && !isVector(t):
			if d.names[t] == "" {
				d.names[t] = taken.claim(name)
			}
			for _, f := range t.Fields {
				visit(f.Type, name+pascal(f.Name))
			}
			d.ordered = append(d.ordered, t)
		}
	}
	for _, m := range messages {
		visit(m.Body, pascal(m.Name))
	}
	return d
}

func isVector(t *schema.Type) bool { return t.Kind == schema.Record && t.Name != "" }
