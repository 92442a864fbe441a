package surface

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	usageLine = regexp.MustCompile(`(?m)^Usage: .*\[flags\] ?(.*)$`)
	flagLines = regexp.MustCompile(`(?m)^  (-\S+)( \S+)?\s+(.*)$`)
	// A default in prose may be reworded, so only one of a single word is a fact.
	flagDefault = regexp.MustCompile(`\(default (\S+)\)$`)
)

// AddHelp notes the flags and the operand that a command's -h shows.
func (f Facts) AddHelp(command, help string) {
	if m := usageLine.FindStringSubmatch(help); m != nil {
		f.AddUsage(command, m[1])
	}
	for _, m := range flagLines.FindAllStringSubmatch(help, -1) {
		flag := command + " " + m[1]
		if m[2] == "" {
			f.Add(flag, "is a switch")
		} else {
			f.Add(flag, "takes a value")
		}
		if fallback := flagDefault.FindStringSubmatch(m[3]); fallback != nil {
			f.Add(flag, "defaults to %s", strings.Trim(fallback[1], `"`))
		}
	}
}

// AddUsage notes arguments that are spelt as in "PLAYER [for TIME] [REASON]".
func (f Facts) AddUsage(command, arguments string) {
	// counts has each number of words that may have come so far.
	counts := []int{0}
	var beforeGroup [][]int
	for _, word := range strings.Fields(strings.NewReplacer("[", "[ ", "]", " ]", " | ", "|").Replace(arguments)) {
		switch word {
		case "[":
			beforeGroup = append(beforeGroup, slices.Clone(counts))
		case "]":
			last := len(beforeGroup) - 1
			counts, beforeGroup = append(counts, beforeGroup[last]...), beforeGroup[:last]
		default:
			for i := range counts {
				counts[i]++
				for choice := range strings.SplitSeq(word, "|") {
					f.Add(fmt.Sprintf("%s (%d)", command, counts[i]), "accepts %s", choice)
				}
			}
		}
	}
	for _, n := range counts {
		f.addCounts(command, n, n)
	}
}
