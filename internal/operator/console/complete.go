package console

import (
	"slices"
	"strings"
)

// Complete returns, sorted, the words that could complete the last word of a line, and where
// that word starts. A line that ends with a space has an empty last word.
func (c *Console) Complete(line string) (start int, words []string) {
	start = strings.LastIndexAny(line, " \t") + 1
	var choices []string
	if before := strings.Fields(line[:start]); len(before) == 0 {
		choices = c.names()
	} else if command, _ := c.find(before[0]); command != nil && command.Complete != nil {
		choices = command.Complete(before[1:])
	}
	typed := strings.ToLower(line[start:])
	for _, word := range choices {
		if strings.HasPrefix(strings.ToLower(word), typed) {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return start, slices.Compact(words)
}

// First returns a [Command.Complete] that offers choices for the first argument.
func First(choices func() []string) func([]string) []string {
	return func(before []string) []string {
		if len(before) > 0 {
			return nil
		}
		return choices()
	}
}
