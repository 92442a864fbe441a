package terminal

import (
	"slices"
	"strings"
	"testing"
)

func TestLinesAreBounded(t *testing.T) {
	const limit = 100
	full := strings.Repeat("a", limit)
	input := "\uFEFF" + full + "\r\n\n" + strings.Repeat("b", 1<<20) + "exit\nlast"
	var got []string
	readLines(strings.NewReader(input), limit, func(line string) {
		if len(line) > limit && len(line) < 2*limit {
			line = "too long"
		}
		got = append(got, line)
	})
	if want := []string{full, "", "too long", "last"}; !slices.Equal(got, want) {
		t.Errorf("got %.200q", got)
	}
}
