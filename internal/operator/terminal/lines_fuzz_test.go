package terminal

import (
	"strings"
	"testing"
)

// FuzzPipedLines checks that the end of a long line is never taken for a line of its own.
func FuzzPipedLines(f *testing.F) {
	const limit = 20
	f.Add("\uFEFFa\r\n" + strings.Repeat("b", 3*limit) + "\r\nexit")
	f.Fuzz(func(t *testing.T, input string) {
		var got []string
		readLines(strings.NewReader(input+"\n"), limit, func(line string) { got = append(got, line) })
		want := strings.Split(input, "\n")
		if len(got) != len(want) {
			t.Fatalf("got %q", got)
		}
		for i, line := range want {
			line = strings.TrimPrefix(strings.TrimSuffix(line, "\r"), "\uFEFF")
			if got[i] != line && (len(got[i]) <= limit || !strings.HasPrefix(line, got[i])) {
				t.Errorf("%q is read as %q", line, got[i])
			}
		}
	})
}
