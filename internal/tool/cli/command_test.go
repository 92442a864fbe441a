package cli

import (
	"fmt"
	"strings"
	"testing"
)

func TestCommandLine(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range [][2]string{
		{"-h", "\n  init "},
		{"help", "\n  check "},
		{"help init", "Usage: knightd init [flags] [DIR]"},
		{"version", "knightd devel (go1."},
		{"check -h", "-gamemode PATH"},
		{"chek", "did you mean check?"},
		{"help inti", "did you mean init?"},
		{"main.js", "-gamemode PATH"},
		{"-prot 1", "did you mean -port?"},
		{"-port 1 check", "a command comes before its flags"},
		{"init", "DIR is missing"},
		{"init a b", `unexpected argument "b"`},
		{"check a", `unexpected argument "a"`},
		{"init a -ts", "main.ts"},
		{"init a", "nothing was written"},
		{"init -types a", "knight.d.ts\n<nil>"},
		{"check -config none.toml", "none.toml"},
	} {
		var out strings.Builder
		err := (Program{}).run(strings.Fields(c[0]), &out)
		if got := fmt.Sprint(out.String(), err); !strings.Contains(got, c[1]) {
			t.Errorf("knightd %s lacks %q:\n%s", c[0], c[1], got)
		}
	}
}

func TestEachCommandIsListedOnce(t *testing.T) {
	listed := map[string]bool{}
	for _, c := range commands {
		if listed[c.name] {
			t.Errorf("%s is listed twice", c.name)
		}
		listed[c.name] = true
	}
}
