package surface

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	luaFunction = regexp.MustCompile(`^function (knight|[A-Z]\w*):?\.?(\w+)\((.*)\)`)
	luaAlias    = regexp.MustCompile(`^knight\.(\w+) = `)
	luaEvents   = regexp.MustCompile(`(?s)local EVENTS = \{(.*?)\}`)
	luaFailure  = regexp.MustCompile(`(?:reject|abort|send_failure|finish)\((?:"\w+", )?(.*)`)
	luaWord     = regexp.MustCompile(`"(\w+)"`)
)

// Lua returns the facts of the module's files, from their functions and the
// annotations above them. It says these in TypeScript, and reads that.
// The classes named in hidden are the module's own.
func Lua(source string, hidden ...string) Facts {
	var ts strings.Builder
	var class string
	var notes []string
	member := func(class, text string) {
		if class = strings.TrimPrefix(class, "knight."); !slices.Contains(hidden, class) {
			fmt.Fprintf(&ts, "interface knight.%s { %s }\n", class, text)
		}
	}
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if note, ok := strings.CutPrefix(line, "---"); ok {
			notes = append(notes, note)
			switch tag, rest, _ := strings.Cut(note, " "); {
			case tag == "@class":
				var parent string
				if class, parent, _ = strings.Cut(rest, ": "); parent != "" {
					fmt.Fprintf(&ts, "interface %s extends %s {}\n", class, parent)
				}
			case tag == "@alias":
				name, luaType, _ := strings.Cut(rest, " ")
				fmt.Fprintf(&ts, "type %s = %s;\n", name, fromLua(scan(luaType)))
			case tag == "@field" && !strings.HasPrefix(rest, "private ") && !strings.HasPrefix(rest, "package "):
				member(class, annotated(rest))
			}
			continue
		}
		if m := luaAlias.FindStringSubmatch(line); m != nil {
			fmt.Fprintf(&ts, "declare const knight.%s: %s;\n", m[1], line[len(m[0]):])
		}
		if m := luaFunction.FindStringSubmatch(line); m != nil && !slices.Contains(notes, "@private") {
			if signature := luaSignature(m[3], notes); m[1] == "knight" {
				fmt.Fprintf(&ts, "declare function knight.%s%s;\n", m[2], signature)
			} else if strings.Contains(line, m[1]+":") {
				member(m[1], m[2]+signature)
				for _, overload := range tagged(notes, "@overload") {
					member(m[1], luaOverload(m[2], overload))
				}
			}
		}
		notes = nil
	}
	facts, _ := TypeScript(ts.String())
	addWords(facts, "event", luaEvents, source)
	addWords(facts, "code", luaFailure, source)
	return facts
}

func addWords(facts Facts, subject string, place *regexp.Regexp, source string) {
	for _, m := range place.FindAllStringSubmatch(source, -1) {
		for _, word := range luaWord.FindAllString(m[1], -1) {
			facts.Add(subject, "%s", word)
		}
	}
}

func tagged(notes []string, tag string) (texts []string) {
	for _, note := range notes {
		if text, ok := strings.CutPrefix(note, tag+" "); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// luaSignature goes by the real parameters, and takes only their types from the notes.
func luaSignature(params string, notes []string) string {
	var list, results []string
	for name := range strings.FieldsSeq(strings.ReplaceAll(params, ",", " ")) {
		list = append(list, annotated(name+" "+cmp.Or(append(tagged(notes, "@param "+name), "any")...)))
	}
	for _, result := range tagged(notes, "@return") {
		results = append(results, fromLua(leadingType(result)))
	}
	signature := "(" + strings.Join(list, ", ") + ")"
	if results != nil {
		signature += ": " + strings.Join(results, " & ")
	}
	return signature
}

// luaOverload names a method after the words that its first argument may be.
func luaOverload(method, text string) string {
	params := scan(text)[1].inside.split(",")
	var members []string
	for _, word := range params[1][2:].split("|") {
		members = append(members, fmt.Sprintf("%s.%s(%s)", method, strings.Trim(word.String(), `"`), luaList(params[2:])))
	}
	return strings.Join(members, "; ")
}

// annotated takes a name, a type, and perhaps words for people.
func annotated(text string) string {
	name, rest, _ := strings.Cut(text, " ")
	return luaList([]tokens{append(scan(name+":"), leadingType(rest)...)})
}

func leadingType(text string) tokens {
	list := scan(text)
	for i := 1; i < len(list); i++ {
		if list[i].spaced && list.at(i-1) != ":" && list.at(i-1) != "," {
			return list[:i]
		}
	}
	return list
}

// luaList spells names with their types. The mark of an optional one moves to its name.
func luaList(entries []tokens) string {
	var list []string
	for _, entry := range entries {
		if entry.at(0) == "self" {
			continue
		}
		name, luaType := entry.at(0), entry[2:]
		if last := len(luaType) - 1; luaType.at(last) == "?" && luaType.at(0) != "fun" {
			name, luaType = name+"?", luaType[:last]
		}
		list = append(list, name+": "+fromLua(luaType))
	}
	return strings.Join(list, ", ")
}

func fromLua(list tokens) string {
	if list.at(0) == "fun" {
		var results []string
		for _, result := range list[2:].skip(":").split(",") {
			results = append(results, fromLua(result))
		}
		return "(" + luaList(list[1].inside.split(",")) + ") => " + cmp.Or(strings.Join(results, " & "), "nil")
	}
	return list.spell(func(t word) string {
		if t.text == "{" {
			return luaList(t.inside.split(","))
		}
		return fromLua(t.inside)
	})
}
