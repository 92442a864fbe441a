package gen

import (
	"fmt"
	"strings"

	"knight/internal/modchan/schema"
)

// cppKeywords also has the lower-case macros of the C library, Unix and Windows.
const cppKeywords = `alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
	char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
	constinit continue decltype default delete do double dynamic_cast else enum explicit export extern false
	float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or
	or_eq private protected public register reinterpret_cast requires return short signed sizeof static
	static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename
	typeof union unsigned using virtual void volatile wchar_t while xor xor_eq
	cdecl errno far hyper i386 interface linux near pascal small stderr stdin stdout unix`

const cppReservedTypes = "Definition Vec2 Vec3 Vec4 NULL EOF ERROR DELETE IN OUT TRUE FALSE VOID CONST"

func defineCpp(s *source, messages []*schema.Message) {
	d := declare(messages, newScope(cppReservedTypes))
	for _, t := range d.ordered {
		if t.Kind == schema.Enum {
			members := newScope(cppKeywords)
			s.line("enum class %s : std::uint8_t {", d.names[t])
			for _, choice := range t.Choices {
				s.line("  %s,", members.claim(cppMember(choice)))
			}
			s.line("};\n")
		} else {
			d.cppStruct(s, t)
		}
	}
	for _, m := range messages {
		s.line("template <>\ninline constexpr Definition definition<%s>{%d, %q, %d, 0x%08x};", d.names[m.Body], m.ID, m.Name, m.Version, m.Digest)
	}
	s.line("\n// What a hello carries.\ninline constexpr std::array<Definition, %d> definitions{{", len(messages))
	for _, m := range messages {
		s.line("  definition<%s>,", d.names[m.Body])
	}
	s.line("}};\n\n}  // namespace messages")
}

// cppMember returns a name that starts in lower case, to differ from types and nearly all macros.
func cppMember(name string) string {
	name = strings.NewReplacer(".", "_", ":", "_", "-", "_").Replace(name)
	if name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	if name[0] == '_' || name[0] <= '9' {
		return "x" + name
	}
	return strings.ToLower(name[:1]) + name[1:]
}

func (d declarations) cppStruct(s *source, t *schema.Type) {
	members := newScope(cppKeywords)
	var code source
	if n := t.Optionals(); n > 0 {
		code.line("  auto flags = c.flags(%d);", n)
	}
	s.line("struct %s {", d.names[t])
	for _, f := range t.Fields {
		name, cppType, codec := members.claim(cppMember(f.Name)), d.cppType(f.Type), cppCodec(f.Type)
		if f.Optional {
			cppType, codec = "std::optional<"+cppType+">", "detail::optional(flags, "+codec+")"
		}
		s.line("  %s %s{};", cppType, name)
		code.line("  c.field(%q, m.%s, %s);", f.Name, name, codec)
	}
	if len(t.Fields) == 0 {
		s.line("};\n\ninline void code(detail::Coder&, %s&) {}\n", d.names[t])
		return
	}
	s.line("};\n\ninline void code(detail::Coder& c, %s& m) {\n%s}\n", d.names[t], code.String())
}

func (d declarations) cppType(t *schema.Type) string {
	switch {
	case t.Kind == schema.Int:
		return "std::" + d.goType(t) + "_t"
	case t.Kind == schema.Float && t.Size == 4:
		return "float"
	case t.Kind == schema.Float:
		return "double"
	case t.Kind == schema.Text:
		return "std::string"
	case t.Kind == schema.Bytes:
		return "std::vector<std::uint8_t>"
	case t.Kind == schema.Array:
		return "std::vector<" + d.cppType(t.Item) + ">"
	case t.Kind == schema.Enum:
		return d.names[t]
	}
	return d.goType(t)
}

func cppCodec(t *schema.Type) string {
	switch t.Kind {
	case schema.Int, schema.Float:
		return "detail::number(" + limits(t) + ")"
	case schema.Bool:
		return "detail::boolean"
	case schema.Text, schema.Bytes:
		return fmt.Sprintf("detail::run(%d, %s)", t.Size, limits(t))
	case schema.Enum:
		return fmt.Sprintf("detail::choice(%d)", len(t.Choices))
	case schema.Array:
		return fmt.Sprintf("detail::array(%d, %s, %s)", t.Size, limits(t), cppCodec(t.Item))
	}
	if isVector(t) {
		return "detail::vector(" + limits(t.Fields[0].Type) + ")"
	}
	return "detail::record"
}
