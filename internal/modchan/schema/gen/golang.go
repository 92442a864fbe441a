package gen

import (
	"fmt"
	"strings"

	"knight/internal/modchan/schema"
)

func defineGo(s *source, messages []*schema.Message) {
	d := declare(messages, newScope("Definitions Message New Vec2 Vec3 Vec4"))
	for _, t := range d.ordered {
		if t.Kind == schema.Record {
			d.goStruct(s, t)
		}
	}
	for _, m := range messages {
		name := d.names[m.Body]
		s.line("// RPC returns the id on which a %s travels.\nfunc (*%[1]s) RPC() uint8 { return %d }\n", name, m.ID)
		s.line("// Encode implements [Message].\nfunc (m *%s) Encode() ([]byte, error) { return encode(%q, m.code) }\n", name, m.Name)
		s.line("// Decode implements [Message].\nfunc (m *%s) Decode(payload []byte) error { return decode(%q, payload, m, (*%[1]s).code) }\n", name, m.Name)
	}
	s.line("// New returns an empty message for an RPC id, or nil.\nfunc New(id uint8) Message {\nswitch id {")
	for _, m := range messages {
		s.line("case %d:\nreturn new(%s)", m.ID, d.names[m.Body])
	}
	s.line("}\nreturn nil\n}\n")
	s.line("// Definitions returns what a hello carries. For Knight's bot, D is client.Definition.")
	s.line("func Definitions[D ~struct{ID uint8; Name string; Version uint8; Digest uint32}]() []D {\nreturn []D{")
	for _, m := range messages {
		s.line("{ID: %d, Name: %q, Version: %d, Digest: 0x%08x},", m.ID, m.Name, m.Version, m.Digest)
	}
	s.line("}\n}")
}

func (d declarations) goStruct(s *source, t *schema.Type) {
	members := newScope("RPC Encode Decode")
	var code source
	s.line("// %s is a message, or a record in one.\ntype %[1]s struct {", d.names[t])
	for _, f := range t.Fields {
		name, goType, tag, codec := members.claim(pascal(f.Name)), d.goType(f.Type), f.Name, d.goCodec(f.Type)
		if f.Optional {
			goType, tag, codec = "*"+goType, tag+",omitempty", "optional(&flags, "+codec+")"
		}
		s.line("%s %s `json:%q`", name, goType, tag)
		code.line("field(c, %q, &m.%s, %s)", f.Name, name, codec)
	}
	s.line("}\n\nfunc (m *%s) code(c *coder) {", d.names[t])
	if n := t.Optionals(); n > 0 {
		s.line("flags := c.flags(%d)", n)
	}
	s.line("%s}\n", code.String())
}

func (d declarations) goType(t *schema.Type) string {
	switch t.Kind {
	case schema.Int:
		if t.Signed {
			return fmt.Sprint("int", 8*t.Size)
		}
		return fmt.Sprint("uint", 8*t.Size)
	case schema.Float:
		return fmt.Sprint("float", 8*t.Size)
	case schema.Bool:
		return "bool"
	case schema.Text, schema.Enum:
		return "string"
	case schema.Bytes:
		return "[]byte"
	case schema.Array:
		return "[]" + d.goType(t.Item)
	}
	if isVector(t) {
		return pascal(t.Name)
	}
	return d.names[t]
}

func (d declarations) goCodec(t *schema.Type) string {
	switch t.Kind {
	case schema.Int:
		return fmt.Sprintf("integer[%s](%s)", d.goType(t), limits(t))
	case schema.Float:
		return fmt.Sprintf("float[%s](%s)", d.goType(t), limits(t))
	case schema.Bool:
		return "boolean"
	case schema.Text:
		return fmt.Sprintf("text(%d, %s)", t.Size, limits(t))
	case schema.Bytes:
		return fmt.Sprintf("run(%d, %s)", t.Size, limits(t))
	case schema.Enum:
		return "oneOf(" + strings.Join(quoted(t.Choices), ", ") + ")"
	case schema.Array:
		return fmt.Sprintf("array(%d, %s, %s)", t.Size, limits(t), d.goCodec(t.Item))
	}
	if isVector(t) {
		return fmt.Sprintf("vector[%s](%s)", d.goType(t), limits(t.Fields[0].Type))
	}
	return "(*" + d.names[t] + ").code"
}
