package surface

import (
	"regexp"
	"slices"
	"strings"
)

var (
	luaFunction = regexp.MustCompile(`^function (?:knight\.|([A-Z]\w*):)\w+\(|^knight\.\w+ = `)
	// luaNote matches an annotation without the words for people that follow its type.
	luaNote    = regexp.MustCompile(`^---(@(?:(?:param|field|alias) \S+|\w+))((?: (?:\S*[:,] |\{.*\}|fun\(.*?\)+|[^\s])+)?)`)
	luaEvents  = regexp.MustCompile(`(?s)local EVENTS = \{(.*?)\}`)
	luaFailure = regexp.MustCompile(`(?:reject|abort|send_failure|finish)\((?:"\w+", )?(.*)`)
	luaWord    = regexp.MustCompile(`"(\w+)"`)
)

// Lua notes the module's public functions and annotations as they are written,
// and its events and codes. The classes named in hidden are the module's own.
func Lua(source string, hidden ...string) Facts {
	facts := Facts{}
	var class string
	var notes []string
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		note := luaNote.FindStringSubmatch(line)
		function := luaFunction.FindStringSubmatch(line)
		switch {
		case note == nil:
		case note[1] == "@class":
			class = strings.TrimSuffix(strings.Fields(note[2])[0], ":")
			fallthrough
		case strings.HasPrefix(note[1], "@field"):
			if note[1] != "@field private" && note[1] != "@field package" && !slices.Contains(hidden, strings.TrimPrefix(class, "knight.")) {
				facts.Add(class, "%s", note[1]+note[2])
			}
		case strings.HasPrefix(note[1], "@alias"):
			facts.Add("alias", "%s", note[1]+note[2])
		case note[1] == "@overload":
			notes = append(notes, line[len("---"):])
		default:
			notes = append(notes, note[1]+note[2])
		}
		if function != nil && !slices.Contains(hidden, function[1]) && !slices.Contains(notes, "@private") {
			name, _, _ := strings.Cut(strings.TrimPrefix(function[0], "function "), "(")
			name = strings.TrimSuffix(name, " = ")
			facts.Add(name, "reads %s", line)
			var results []string
			for _, note := range notes {
				if strings.HasPrefix(note, "@return") {
					results = append(results, note)
				} else {
					facts.Add(name, "%s", note)
				}
			}
			if results != nil { // one fact, since their order counts
				facts.Add(name, "%s", strings.Join(results, " "))
			}
		}
		if !strings.HasPrefix(line, "---") {
			notes = nil
		}
	}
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
