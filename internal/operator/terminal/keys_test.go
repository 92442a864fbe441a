package terminal

import (
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/term"
)

func typed(input string) (lines []string) {
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{newKeys(strings.NewReader(input)), io.Discard}, prompt)
	editor.History = &history{}
	for {
		line, err := editor.ReadLine()
		if err != nil {
			return lines
		}
		lines = append(lines, line)
	}
}

func TestKeys(t *testing.T) {
	for input, want := range map[string][]string{
		"b\x1b[1~a\x1bOFc\r\n":                 {"abc"},
		"a c\x1b[1;5Db \n":                     {"a b c"},
		"a\xff\u009b\x1b[15~\x03\x04é\n":       {"aé"},
		"a\nb\nb\n\n\x1b[A\x1bOA\n":            {"a", "b", "b", "", "a"},
		"\x1b[200~one two\x1b[201~\x1b\x7f!\n": {"one !"},
	} {
		if got := typed(input); !slices.Equal(got, want) {
			t.Errorf("%q gives %q", input, got)
		}
	}
}

func FuzzNoKeyStallsTheEditor(f *testing.F) {
	f.Add("\x1b[\xff\x1bO\x04\x1b[200~")
	f.Fuzz(func(t *testing.T, input string) {
		if got := typed(input + "\n\n\nend\n"); len(got) == 0 || got[len(got)-1] != "end" {
			t.Errorf("got %q", got)
		}
	})
}

func TestCompletion(t *testing.T) {
	for _, c := range []struct{ line, words, want, listed string }{
		{"kick b", "Bot_One", "kick Bot_One ", ""},
		{"kick b", "Bot_One bot_Two", "kick Bot_", ""},
		{"kick bot_", "Bot_One bot_Two", "kick bot_", "Bot_One bot_Two"},
		{"kick b", "b\x1b[2J", "kick b", ""},
	} {
		got, listed := completed(c.line, func(string) (int, []string) { return len("kick "), strings.Fields(c.words) })
		if got != c.want || strings.Join(listed, " ") != c.listed {
			t.Errorf("%+v: got %q, %q", c, got, listed)
		}
	}
}
