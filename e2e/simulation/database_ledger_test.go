package simulation

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ledger follows what the gamemode of a databaseGame says it does, and compares that with what it later finds.
type ledger struct {
	inserts []string
	scores  map[string]string
	// updates counts those that were called, and excused those that a stop's count may stand for.
	updates, excused int
	problems         []string
}

var factLine = regexp.MustCompile(`fact (\w+) ?([^;\n]*);`)

func (l *ledger) problem(format string, args ...any) {
	l.problems = append(l.problems, fmt.Sprintf(format, args...))
}

// read takes the log of one run, and the number of saves that its stop said it lost.
func (l *ledger) read(log string, lost int) {
	unfinished := 0
	for _, fact := range factLine.FindAllStringSubmatch(log, -1) {
		name, score, _ := strings.Cut(fact[2], " ")
		switch fact[1] {
		case "inserts":
			l.inserts = append(l.inserts, fact[2])
		case "updates":
			l.updates++
		case "scored":
			l.scores[name] = score
		case "loaded":
			if want := cmp.Or(l.scores[name], "0"); score != want {
				l.problem("%s has a score of %s, want %s", name, score, want)
			}
		case "came":
			unfinished++
		case "saved":
			unfinished--
		case "rows":
			if rows := strings.Fields(fact[2]); !slices.Equal(rows, l.inserts) {
				l.problem("the inserts were %v\n   and the rows are %v", l.inserts, rows)
			}
		case "count":
			if n, _ := strconv.Atoi(fact[2]); n > l.updates || n < l.updates-l.excused {
				l.problem("%d of %d updates were made, and stops counted %d as lost", n, l.updates, l.excused)
			}
		}
	}
	if unfinished > lost {
		l.problem("%d players were not saved to the end, and the stop counted %d as lost", unfinished, lost)
	}
	l.excused += lost - unfinished
}
