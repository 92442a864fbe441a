package bundle

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dop251/goja"
)

func located(bundle *Bundle, frames []goja.StackFrame) (lines []string) {
	for _, frame := range frames {
		if p, ok := bundle.Locate(frame); ok {
			lines = append(lines, fmt.Sprintf("%s %s:%d", bundle.FuncName(frame), p, p.Column))
		}
	}
	return lines
}

func TestStackLeadsToTheSource(t *testing.T) {
	const odd = "lib/my é 100%.ts"
	everywhere(t, "", files{
		"main.js": `import {test} from "knight:test";
import {Car} from "./` + odd + `";
function save() { new Car().drive() }
const arrow = () => save(
  1, 2);
test(arrow)`,
		odd: `interface Gone {}
function save(): void {
	"😀é"; trace()
}
export class Car {
  drive() { save() }
}
//# sourceMappingURL=data:application/json,{"version":3,"sources":["else.ts"],"mappings":"AAAA"}`,
	}, func(t *testing.T, b *Builder) {
		bundle := built(t, b)
		frames := execute(t, bundle).frames
		want := []string{
			"save mode/" + odd + ":3:9",
			"drive mode/" + odd + ":6:13",
			"save mode/main.js:3:29",
			"arrow mode/main.js:4:21",
			"<anonymous> mode/main.js:6:1",
		}
		if got := located(bundle, frames); !slices.Equal(got, want) {
			t.Errorf("got %q\nwant %q", got, want)
		}
		p, _ := bundle.Locate(frames[1])
		if got, want := bundle.Excerpt(p), "3 | \t\"😀é\"; trace()\n  | \t      ^"; got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		if bundle.Entry != "mode/main.js" {
			t.Errorf("entry is %q", bundle.Entry)
		}
	})
}

func TestTopLevelThrowRejectsWithItsStack(t *testing.T) {
	for name, main := range map[string]string{"static": `import "./lib.ts"`, "dynamic": `await import("./lib.ts")`} {
		everywhere(t, name, files{
			"main.js": main,
			"lib.ts":  "type A = 1\n\n\n\n\nfunction fail() {\n  throw new Error('no')\n}\nfail()",
		}, func(t *testing.T, b *Builder) {
			o := execute(t, built(t, b))
			if o.promise.State() != goja.PromiseStateRejected {
				t.Fatal("not rejected")
			}
			stack := o.promise.Result().ToObject(o.vm).Get("stack").String()
			if !strings.Contains(stack, "at fail (mode/lib.ts:7:9") || !strings.Contains(stack, "at mode/lib.ts:9:1") {
				t.Errorf("stack is %s", stack)
			}
		})
	}
}

func TestNamesAreRelativeToTheWorkingFolder(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, files{"gamemodes/race/main.js": "log(1)"})
	t.Chdir(dir)
	for _, path := range []string{"gamemodes/race", `gamemodes\race\main.js`, filepath.Join(dir, "gamemodes/race")} {
		if got := built(t, newBuilder(t, Source{Path: path})).Entry; got != "gamemodes/race/main.js" {
			t.Errorf("%s: entry is %q", path, got)
		}
	}
}

func TestExcerptOfALongLine(t *testing.T) {
	got := excerpt(strings.Repeat("a", 500)+"\x1b"+strings.Repeat("b", 500), Position{Line: 1, Column: 501})
	want := "1 | …" + strings.Repeat("a", 99) + "\ufffd" + strings.Repeat("b", 98) + "…\n  | " + strings.Repeat(" ", 100) + "^"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestCountFromOne(t *testing.T) {
	// e is 15, and gB is 16: the addition carries into a second digit.
	if got, want := countFromOne(";;AAEe,CAAC;eAAA;;gBACD"), ";;CAEgB,CAAC;gBAAA;;iBACD"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
