package movein

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"knight/internal/config"
	"knight/internal/text/textfile"
)

// open.mp replaces variables in the text of config.json before it parses it, so
// they may stand inside or outside quotes. ${NAME} is the variable's value,
// ${NAME:-default} has a default for when that is empty or unset, and $$ is one $.
// Their values are not read here: they belong to the place where the server runs.

// variable is one ${...}, or a $$.
type variable struct {
	name, fallback string
	isDollar       bool
}

type variables []variable

// A mark holds a variable's place while the JSON is parsed: its index between
// two NULs, which no text file has.
var (
	variableSyntax = regexp.MustCompile(`\$\$|\$\{[^}]*\}`)
	mark           = regexp.MustCompile(`\x00\d+\x00`)
	stringOrWord   = regexp.MustCompile(jsonString + `|[\w.+\x00-]+`)
	plainName      = regexp.MustCompile(`^\w{1,60}$`)
)

func markVariables(text string) (marked string, found variables) {
	marked = variableSyntax.ReplaceAllStringFunc(text, func(written string) string {
		v := variable{fallback: "$", isDollar: true}
		if written != "$$" {
			v.name, v.fallback, _ = strings.Cut(written[2:len(written)-1], ":-")
			v.isDollar = false
			// A default is JSON: a whole string, or the inside of one.
			if quoted := `"` + v.fallback + `"`; json.Valid([]byte(quoted)) {
				v.fallback = quoted
			}
			v.fallback = unquote(v.fallback)
		}
		found = append(found, v)
		return fmt.Sprintf("\x00%d\x00%s", len(found)-1, strings.Repeat("\n", strings.Count(written, "\n")))
	})
	return marked, found
}

// quoteMarks makes each value that holds a mark a JSON string.
func quoteMarks(text string) string {
	return stringOrWord.ReplaceAllStringFunc(text, func(value string) string {
		if value[0] != '"' && strings.Contains(value, "\x00") {
			value = `"` + value + `"`
		}
		return strings.ReplaceAll(value, "\x00", `\u0000`)
	})
}

// mentionVariables adds to a syntax error that a variable may be its cause.
func (found variables) mentionVariables(text string, err error) error {
	bad, placed := errors.AsType[*textfile.Error](err)
	if placed && found != nil && strings.Contains(strings.Split(text, "\n")[bad.Line-1], `\u0000`) {
		bad.Reason += ". Or else ${...} stands here for more than one value; write that part out"
	}
	return err
}

// fill puts the defaults in the place of an entry's marks.
func (found variables) fill(e entry) entry {
	e.key = mark.ReplaceAllLiteralString(e.key, "${...}")
	e.value = mark.ReplaceAllStringFunc(e.value, func(m string) string {
		i, err := strconv.Atoi(strings.Trim(m, "\x00"))
		if err != nil || i >= len(found) {
			return m // the file itself has these NULs, and no setting accepts them
		}
		e.variables = append(e.variables, found[i])
		return found[i].fallback
	})
	return e
}

// variableNames lists those that an entry takes from the environment, if any.
func (e entry) variableNames() string {
	var names []string
	for _, v := range e.variables {
		switch {
		case v.isDollar:
		case plainName.MatchString(v.name):
			names = append(names, "${"+v.name+"}")
		default:
			names = append(names, "${...}") // it may be part of a password
		}
	}
	return fmt.Sprintf("%.200s", strings.Join(names, " and "))
}

// takeVariable reports what to do for an entry that comes from the environment, and returns
// whether to carry its default over. A password's default never is: it stands in a shared
// file, and was not meant for a real server.
func (s *Server) takeVariable(f rule, e entry) (hasDefault bool) {
	hasDefault = !isPassword(f) && !slices.ContainsFunc(e.variables, func(v variable) bool { return v.fallback == "" })
	from := fmt.Sprintf("%s: %s comes from %s", s.place(e), e.key, e.variableNames())
	if f.setting == "" {
		s.fromVariable("%s, and Knight has no variable for it.", from)
		return hasDefault
	}
	advice := "Set " + config.Variable(f.setting) + " in its place."
	switch f.setting {
	case "rcon.password":
		advice += " Until then RCON is off."
	case "game.stream_interval":
		advice += " It needs a unit, as in 1000ms."
	}
	s.fromVariable("%s. %s", from, advice)
	return hasDefault
}
