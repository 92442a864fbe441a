package surface

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// way is the direction of a value, as Knight sees it. What it accepts may widen,
// so each alternative is a fact. What it gives may not, so the whole is one.
type way string

const (
	accepts way = "accepts"
	gives   way = "gives"
)

func (w way) reverse() way {
	if w == accepts {
		return gives
	}
	return accepts
}

// What apigen writes into comments, since TypeScript has no place for it.
var (
	fieldRange   = regexp.MustCompile(`\. From (\S+) to (\S+)\.\s`)
	fieldDefault = regexp.MustCompile("Default: (?:`([^`]*)`|(\\d+))\\.")
	eventRules   = map[string]string{"A handler refuses by": "lets a handler refuse", "has handled it, and later": "lets a handler claim it"}
)

// found returns one text, or none. It is the groups that matched, as in "1..5".
func found(pattern *regexp.Regexp, doc string) []string {
	if match := pattern.FindStringSubmatch(doc); match != nil {
		return []string{strings.Join(slices.DeleteFunc(match[1:], func(group string) bool { return group == "" }), "..")}
	}
	return nil
}

// signature takes what follows the name of a function.
func (r *reader) signature(path string, list tokens, w way, doc string) {
	if list.at(0) == "<" {
		r.facts.Add(path, "is generic in <%s>", r.shape(path, list[0].inside, accepts))
		list = list[1:]
	}
	fewest, most := 0, 0
	for i, p := range list[0].inside.split(",") {
		name, optional := p.at(0), p.at(1) == "?"
		if name == "..." {
			name += p.at(1)
		} else if most++; !optional {
			fewest = most
		}
		param, bounds := fmt.Sprintf("%s(%d %s)", path, i+1, name), ""
		if _, fallback, ok := strings.Cut(doc, "@param "+name+" Default: `"); ok {
			r.facts.Add(param, "defaults to %s", fallback[:strings.Index(fallback, "`")])
		}
		if lead := "`" + name + "` is from "; strings.Contains(doc, lead) {
			bounds = cmp.Or(found(regexp.MustCompile(regexp.QuoteMeta(lead)+`(\S+) to (\S+)\.\s`), doc)...)
		}
		r.typed(param, p[p.index(":")+1:], w.reverse(), bounds)
	}
	// An author's function may ignore its last arguments.
	if w == gives {
		r.facts.addCounts(path, fewest, most)
	}
	for words, rule := range eventRules {
		if strings.Contains(doc, words) {
			r.facts.Add(path, "%s", rule)
		}
	}
	if len(list) > 2 {
		r.typed(path+"()", list[2:], w, "")
	}
}

// typed notes the type of what a path names, with the bounds of a number.
func (r *reader) typed(path string, list tokens, w way, bounds string) {
	if callable := list.skip("new"); callable.skip("<").at(0) == "(" && callable.skip("<").at(1) == "=>" {
		r.facts.Add(path, "%s %s", w, strings.TrimSpace(list[:len(list)-len(callable)].String()+" function"))
		r.signature(path, callable, w, "")
		return
	}
	if list.index("extends") >= 0 {
		r.facts.Add(path, "%s %v", w, list.skip("|"))
		return
	}
	if bounds != "" {
		bounds = " in " + bounds
	}
	var whole []string
	for _, one := range list.split("|") {
		// Authors are told to expect new words, as for the reason of a drop.
		if text := r.shape(path, one, w); w == accepts || strings.HasPrefix(text, `"`) {
			r.facts.Add(path, "%s %s%s", w, text, bounds)
		} else {
			whole = append(whole, text)
		}
	}
	if whole != nil {
		r.facts.Add(path, "gives %s", strings.Join(whole, " | "))
	}
}

// shape spells a type without the members of its objects, which get facts of their own.
func (r *reader) shape(path string, list tokens, w way) string {
	for _, t := range list {
		r.follow(t.text, w)
	}
	return list.spell(func(t word) string {
		isMapped := slices.ContainsFunc(t.inside, func(key word) bool { return key.text == "[" && key.inside.at(1) == "in" })
		switch {
		case isMapped || t.inside.index("extends") >= 0:
			return t.inside.String()
		case t.text == "{":
			r.members(path, t.inside, w)
			return ""
		}
		return r.shape(path, t.inside, w)
	})
}
