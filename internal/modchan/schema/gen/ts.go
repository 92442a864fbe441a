package gen

import (
	"fmt"
	"strings"

	"knight/internal/modchan/schema"
)

// tsReserved are the keywords, the names of types, and what the runtime declares or uses.
const tsReserved = `any arguments as async await bigint boolean break case catch class const continue
	debugger default delete do else enum eval export extends false finally for function if implements
	import in infer instanceof interface intrinsic keyof let never new null number object package private
	protected public readonly return static string super switch symbol this throw true try type typeof
	undefined unique unknown var void while with yield
	Array BigInt DataView Error Infinity Map Math Number Object Promise RangeError Record String Uint8Array
	decodeURIComponent encodeURIComponent exports module require
	Codec Input Message T byId definitions float fromUTF8 integer message need run toUTF8 wide`

func defineTS(s *source, messages []*schema.Message) {
	names := newScope(tsReserved)
	var all []string
	for _, m := range messages {
		name := names.claim(m.Name)
		all = append(all, name)
		s.line("export type %s = %s;\n", name, tsType(m.Body, ""))
		s.line("export const %s = message<%[1]s>(%d, %q, %d, 0x%08x, %s);\n", name, m.ID, m.Name, m.Version, m.Digest, tsCodec(m.Body, ""))
	}
	s.line("/** What a hello carries. */\nexport const definitions: readonly Message<unknown>[] = [%s];\n", strings.Join(all, ", "))
	s.line("export const byId = new Map(definitions.map((each) => [each.id, each]));")
}

func tsType(t *schema.Type, indent string) string {
	switch t.Kind {
	case schema.Bool:
		return "boolean"
	case schema.Text:
		return "string"
	case schema.Bytes:
		return "Uint8Array"
	case schema.Enum:
		return strings.Join(quoted(t.Choices), " | ")
	case schema.Array:
		return "Array<" + tsType(t.Item, indent) + ">"
	case schema.Record:
		var s source
		s.line("{")
		for _, f := range t.Fields {
			if f.Optional {
				f.Name += "?"
			}
			s.line("%s  %s: %s;", indent, f.Name, tsType(f.Type, indent+"  "))
		}
		return s.String() + indent + "}"
	}
	if t.Wide() {
		return "bigint"
	}
	return "number"
}

func tsCodec(t *schema.Type, indent string) string {
	switch t.Kind {
	case schema.Enum:
		return "T.enum([" + strings.Join(quoted(t.Choices), ", ") + "])"
	case schema.Array:
		return fmt.Sprintf("T.array(%s, %s)", limits(t), tsCodec(t.Item, indent))
	case schema.Record:
		var s source
		s.line("T.record([")
		for _, f := range t.Fields {
			mark := ""
			if f.Optional {
				mark = `, "optional"`
			}
			s.line("%s  [%q, %s%s],", indent, f.Name, tsCodec(f.Type, indent+"  "), mark)
		}
		return s.String() + indent + "])"
	}
	return "T." + t.Name + "(" + ends(t, "undefined") + ")"
}
