package terminal

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// completed returns a line with its last word made as long as is certain, or
// else the words to choose from.
func completed(line string, complete Completer) (longer string, choices []string) {
	start, words := complete(line)
	// A word may come from a file, or from a gamemode.
	words = slices.DeleteFunc(words, func(word string) bool {
		return strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsGraphic(r) })
	})
	switch len(words) {
	case 0:
		return line, nil
	case 1:
		return line[:start] + words[0] + " ", nil
	}
	common := []rune(words[0])
	for _, word := range words[1:] {
		n := 0
		for _, r := range word {
			if n == len(common) || unicode.ToLower(r) != unicode.ToLower(common[n]) {
				break
			}
			n++
		}
		common = common[:n]
	}
	if len(string(common)) > len(line)-start {
		return line[:start] + string(common), nil
	}
	return line, words
}

func listing(words []string) string {
	const most = 60
	if len(words) > most {
		return fmt.Sprintf("%s  and %d more", strings.Join(words[:most], "  "), len(words)-most)
	}
	return strings.Join(words, "  ")
}
