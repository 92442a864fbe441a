package surface

import (
	"regexp"
	"slices"
	"strings"
)

var (
	declaredName = regexp.MustCompile(`^(?:(?:declare|export|default|readonly) )*(?:(interface|class|namespace|module|function|const|type) )?"?([\w*.:]*\w|)`)
	statedValue  = regexp.MustCompile("Default: (?:`([^`]*)`|(\\d+))\\.")
	// authorsBuild matches the interfaces to which no required member may be added.
	authorsBuild = regexp.MustCompile(`Options|Init$|^ConversionsOf$`)
	unwrap       = strings.NewReplacer("( ", "(", ", )", ")", "[ ", "[", ", ]", "]", "< ", "<", " >", ">", "; }", " }", "= | ", "= ", ": | ", ": ")
)

// Declarations notes each declaration and member of a formatted .d.ts file as it
// is written, so that any change of one shows. It also returns the declared globals.
func Declarations(source string) (facts Facts, globals []string) {
	facts = Facts{}
	var owners, required []string
	var text, fallback string
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if m := statedValue.FindStringSubmatch(line); m != nil {
			fallback = m[1] + m[2]
		}
		if line == "" || line[0] == '/' || line[0] == '*' {
			continue
		}
		text = strings.TrimSpace(text + " " + line)
		m := declaredName.FindStringSubmatch(text)
		keyword, name := m[1], m[2]
		opens := slices.Contains([]string{"interface", "class", "namespace", "module"}, keyword)
		subject := strings.Join(append(slices.Clone(owners), name), ".")
		switch unclosed := strings.Count(text, "{") - strings.Count(text, "}"); {
		case text == "}":
			if required == nil || authorsBuild.MatchString(owners[len(owners)-1]) {
				slices.Sort(required)
				facts.Add(strings.Join(owners, "."), "needs {%s}", strings.Join(required, ", "))
			}
			// A block that holds another is not one that authors build.
			owners, required, text = owners[:len(owners)-1], []string{name}, ""
			continue
		case opens && unclosed == 1:
			owners, required = append(owners, name), nil
		case unclosed > 0 || !strings.HasSuffix(text, ";") && !opens:
			continue
		case !strings.HasPrefix(text[len(m[0]):], "?"):
			required = append(required, name)
		}
		facts.Add(subject, "reads %s", unwrap.Replace(text))
		if fallback != "" {
			facts.Add(subject, "defaults to %s", fallback)
		}
		if strings.HasPrefix(text, "declare ") && keyword != "module" {
			globals = append(globals, name)
		}
		text, fallback = "", ""
	}
	return facts, globals
}
