package command

import (
	"errors"
	"strconv"
	"strings"

	"knight/internal/world/player"
)

// Arg is one argument that a player gave. Its value is a float64 or a string;
// a player is an id.
type Arg struct {
	Name  string
	Value any
}

func cutWord(line string) (word, rest string) {
	word, rest, _ = strings.Cut(line, " ")
	return word, strings.Trim(rest, " ")
}

// parse reads what follows a command's name. A complaint repeats none of it,
// and is empty if the usage line says enough.
func parse(params []Param, line string, players *player.Roster) (args []Arg, complaint string, ok bool) {
	for _, p := range params {
		if line == "" {
			return args, "", p.optional
		}
		word, rest := cutWord(line)
		if p.kind == textKind {
			word, rest = line, ""
		}
		value, complaint := p.read(word, players)
		if complaint != "" {
			return nil, complaint, false
		}
		args, line = append(args, Arg{p.Name, value}), rest
	}
	return args, "", line == ""
}

func (p *Param) read(word string, players *player.Roster) (value any, complaint string) {
	switch p.kind {
	case playerKind:
		return findPlayer(word, players)
	case intKind, floatKind:
		if n, ok := p.within.Number(word); ok {
			return n, ""
		}
		return nil, p.Name + " must be " + p.numbers(word) + "."
	case choiceKind:
		if i := indexFold(p.choices, word); i >= 0 {
			return p.choices[i], ""
		}
		return nil, p.Name + " must be one of: " + strings.Join(p.choices, ", ") + "."
	}
	return word, ""
}

// numbers describes those that the parameter takes. It names a limit that the
// script did not set only to someone who went past it.
func (p *Param) numbers(word string) string {
	what := "a number"
	if p.kind == intKind {
		what = "a whole number"
	}
	lowest, highest := p.kind.limits()
	n, _ := strconv.ParseFloat(word, 64)
	show := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	switch low, high := p.within.Low > lowest || n < lowest, p.within.High < highest || n > highest; {
	case low && high:
		return what + " from " + show(p.within.Low) + " to " + show(p.within.High)
	case low:
		return what + ", at least " + show(p.within.Low)
	case high:
		return what + ", at most " + show(p.within.High)
	}
	return what
}

// findPlayer also takes a part of a name that fits one player.
func findPlayer(word string, players *player.Roster) (id any, complaint string) {
	p, err := player.Find(word, players.All())
	missing, notFound := errors.AsType[*player.NotFoundError](err)
	switch {
	case err == nil:
		return float64(p.ID), ""
	case !notFound:
		return nil, "Two players match: " + err.Error() + "."
	case missing.IsID:
		return nil, "No player has that id."
	case len(missing.Parts) == 0:
		return nil, "No player has that name."
	case len(missing.Parts) == 1:
		return float64(missing.Parts[0].ID), ""
	}
	return nil, "Several players match: " + player.List(missing.Parts) + "."
}
