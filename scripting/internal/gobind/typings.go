package gobind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// namespace holds the Go types in the typings, apart from Knight's own and the gamemode's.
const namespace = "Go"

// spelling returns a TypeScript type. It is called only when all converters are
// complete, because a type may contain itself.
type spelling func() string

func fixed(ts string) spelling { return func() string { return ts } }

func around(before string, inner *converter, after string) spelling {
	return func() string { return before + inner.ts() + after }
}

func objectType(fields []field) spelling {
	return func() string {
		var members []string
		for _, f := range fields {
			members = append(members, f.declaration())
		}
		return "{ " + strings.Join(members, "; ") + " }"
	}
}

type namedType struct {
	name       string
	definition spelling
}

// declare gives a type a name that no other has, and returns its index in table.named.
func (table *typeTable) declare(c *converter) int {
	base, _, _ := strings.Cut(c.goType.Name(), "[")
	letters := []rune(base)
	// With a capital, it is no keyword of TypeScript.
	base = strings.ToUpper(string(letters[:1])) + string(letters[1:])
	name := base
	for n := 2; table.isTaken(name); n++ {
		name = fmt.Sprint(base, n)
	}
	c.ts = fixed(namespace + "." + name)
	table.named = append(table.named, namedType{name: name})
	return len(table.named) - 1
}

func (table *typeTable) isTaken(name string) bool {
	usedInDefinitions := name == "Array" || name == "Date" || name == "Uint8Array"
	return usedInDefinitions || slices.ContainsFunc(table.named, func(t namedType) bool { return t.name == name })
}

func (f field) declaration() string {
	name := f.name
	if !identifier.MatchString(name) {
		name = strconv.Quote(name)
	}
	if f.optional {
		name += "?"
	}
	return name + ": " + f.ts()
}

// Typings returns the TypeScript declarations of the functions, to follow those of the script API.
func (set *Set) Typings() string {
	if set == nil {
		return ""
	}
	var b strings.Builder
	b.WriteString("\n// The functions that this server's Go program adds.\n")
	if len(set.types.named) > 0 {
		fmt.Fprintf(&b, "\ndeclare namespace %s {\n", namespace)
		for _, t := range set.types.named {
			fmt.Fprintf(&b, "  type %s = %s;\n", t.name, t.definition())
		}
		b.WriteString("}\n")
	}
	for _, f := range set.functions {
		b.WriteString("\n")
		if f.Doc != "" {
			fmt.Fprintf(&b, "/** %s */\n", strings.NewReplacer("*/", `*\/`, "\n", "\n * ").Replace(f.Doc))
		}
		fmt.Fprintf(&b, "declare function %s(%s): %s;\n", f.Name, f.parameterList(), f.resultType())
	}
	return b.String()
}

func (f *function) parameterList() string {
	list, optional := make([]string, len(f.params)), true
	for i, p := range slices.Backward(f.params) {
		ts := cmp.Or(p.loose, p.ts())
		if p.goType.Kind() == reflect.Slice && p.loose == "" {
			ts = "Readonly<" + ts + ">"
		}
		switch {
		case f.variadic && i == len(f.params)-1:
			if p.loose != "" { // ...byte
				ts = "Array<number>"
			}
			list[i] = "..." + p.name + ": " + ts
		case optional && p.goType.Kind() == reflect.Pointer:
			list[i] = p.name + "?: " + ts
		default:
			list[i], optional = p.name+": "+ts, false
		}
	}
	return strings.Join(list, ", ")
}

func (f *function) resultType() string {
	ts := "void"
	if f.result != nil {
		ts = f.result.ts()
	}
	if f.async {
		return "Promise<" + ts + ">"
	}
	return ts
}
