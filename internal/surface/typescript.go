package surface

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// TypeScript returns the facts of a .d.ts file, and the names of the values that it declares.
func TypeScript(source string) (facts Facts, values []string) {
	r := &reader{named: map[string]tokens{}, given: map[string]bool{}}
	r.declare("", scan(source))
	// The first pass finds the interfaces that Knight makes, and authors only hand back.
	for range 2 {
		r.facts, r.seen = Facts{}, map[use]bool{}
		for _, v := range r.values {
			r.value(v)
		}
		for _, name := range slices.Sorted(maps.Keys(r.named)) {
			if !r.seen[use{name, gives}] {
				r.follow(name, accepts)
			}
		}
	}
	for _, v := range r.values {
		values = append(values, v.name)
	}
	return r.facts, values
}

// reader walks from each declared value through the types that it mentions.
type reader struct {
	facts  Facts
	values []declared
	// named has what follows the keyword and the name of each type.
	named map[string]tokens
	given map[string]bool
	seen  map[use]bool
}

type declared struct {
	keyword, name, doc string
	rest               tokens
}

type use struct {
	name string
	way  way
}

// statements end at a semicolon, or with the body of a block.
func statements(list tokens) (all []tokens) {
	for len(list) > 0 {
		end := list.index(";")
		if slices.Contains([]string{"interface", "class", "namespace", "module"}, list.skip("declare", "export").at(0)) {
			end = list.index("{") + 1
		}
		if end <= 0 {
			end = len(list)
		}
		all, list = append(all, list[:end]), list[end:].skip(";")
	}
	return all
}

func (r *reader) declare(prefix string, list tokens) {
	for _, statement := range statements(list) {
		s := statement.skip("declare", "export")
		keyword, name := s.at(0), s.at(1)
		switch keyword {
		case "namespace":
			r.declare(prefix+name+".", s[len(s)-1].inside)
		case "module":
			r.declare(strings.Trim(name, `"`)+".", s[len(s)-1].inside)
		case "{": // export { last as other }
			r.values[len(r.values)-1].name = prefix + s[0].inside.at(2)
		case "interface", "type":
			if first := r.named[name]; first != nil { // the parts of an interface add up
				body := &first[len(first)-1].inside
				*body = slices.Concat(*body, tokens{{text: ";"}}, s[len(s)-1].inside)
			} else {
				r.named[name] = s[2:]
			}
		case "class":
			r.named[name] = s[2:]
			fallthrough
		default:
			r.values = append(r.values, declared{keyword, prefix + name, statement[0].doc, s[2:]})
		}
	}
}

func (r *reader) value(v declared) {
	switch {
	case v.keyword == "function":
		r.facts.Add(v.name, "gives function")
		r.signature(v.name, v.rest, gives, v.doc)
	case v.keyword == "class":
		r.follow(v.name, gives)
	case v.keyword == "default":
		r.facts.Add(v.name, "is the default export")
	case v.rest.at(0) == "=":
		r.facts.Add(v.name, "is %v", v.rest[1:])
	default:
		r.typed(v.name, v.rest[1:], gives, "")
	}
}

// follow walks the type of that name, if there is one.
func (r *reader) follow(name string, w way) {
	rest := r.named[name]
	isAlias := rest.index("=") >= 0
	if !isAlias && r.given[name] {
		w = gives
	}
	if rest == nil || r.seen[use{name, w}] {
		return
	}
	r.seen[use{name, w}], r.given[name] = true, r.given[name] || w == gives
	if rest.at(0) == "<" {
		r.facts.Add(name, "is generic in %v", rest[:1])
		rest = rest[1:]
	}
	if isAlias {
		r.typed(name, rest[1:], w, "")
		return
	}
	for _, parent := range rest[:len(rest)-1].skip("extends").split(",") {
		r.facts.Add(name, "extends %s", r.shape(name, parent, w))
	}
	r.facts.Add(name, "%s {}", w)
	r.members(name, rest[len(rest)-1].inside, w)
}

func (r *reader) members(owner string, body tokens, w way) {
	var needed []string
	members := body.split(";", ",")
	// In a plain record, nothing comes of setting a field.
	live := body.index("readonly") >= 0
	for _, member := range members {
		m := member.skip("readonly")
		name, rest := m[:1].String(), m[1:]
		optional := rest.at(0) == "?"
		path, doc := owner+"."+name, member[0].doc
		if rest = rest.skip("?"); !optional && m.at(0) != "[" {
			needed = append(needed, name)
		}
		if w == gives && !optional {
			r.facts.Add(path, "is always there")
		}
		if rest.at(0) != ":" {
			r.facts.Add(path, "%s function", w)
			r.signature(path, rest, w, doc)
			continue
		}
		if w == gives && live && len(m) == len(member) {
			r.facts.Add(path, "can be set")
		}
		r.typed(path, rest[1:], w, cmp.Or(found(fieldRange, doc)...))
		if fallback := found(fieldDefault, doc); fallback != nil {
			r.facts.Add(path, "defaults to %s", fallback[0])
		}
	}
	if slices.Sort(needed); w == accepts {
		r.facts.Add(owner, "needs {%s}", strings.Join(needed, ", "))
	}
}
