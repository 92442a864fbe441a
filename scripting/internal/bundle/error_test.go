package bundle

import (
	"strings"
	"testing"
)

func TestErrorsInALine(t *testing.T) {
	const connect = "OnPlayerConnect((playerid) => { … });"
	for _, c := range [][2]string{
		{`function OnPlayerConnect(playerid) {}`, connect},
		{`export async function OnPlayerConnect(playerid) {}`, connect},
		{"public OnPlayerConnect(playerid)\n{\n}", connect},
		{`OnPlayerConnect(playerid) {}`, connect},
		{`public OnPlayerText(playerid, const text[]) {`, "OnPlayerText((playerid, text) =>"},
		{`function OnGameModeInit() {}`, "system.start(() =>"},
		{`public OnGameModeExit()`, "system.stop(() =>"},
		{`stock Float:Half(Float:x) {`, "function Half(x)"},
		{`system::start() {}`, "system.start(() => { … });"},
		{`OnRPC(200, (RPC rpc) => {})`, "write (rpc), or in TypeScript (rpc: RPC)"},
		{`function echo(playerid, RPC rpc) {}`, "write (rpc)"},
		{`#include <a_samp>`, `import "./file.js"`},
		{`#define RED 0xFF0000FF // a colour`, "const RED = 0xFF0000FF;"},
		{`new x = 1;`, "let x = "},
		{`new Float:health;`, "let health = "},
		{`for (new i = 0; i < 9; i++) {}`, "let i = "},

		{`import "fs"`, "the global Files"},
		{`import "https"`, "the global fetch"},
		{`import "mysql2/promise"`, "Store and DB"},
		{`import "node:sqlite"`, "Store and DB"},
		{`import "bcrypt"`, "Password.hash"},
		{`import {randomUUID} from "node:crypto"; randomUUID()`, "the global crypto"},
		{`require("path")`, `"path" is a Node.js module`},
		{`import "./lib/tols.js"`, `did you mean "./lib/tools.js"?`},
		{`import "./libs/tools"`, `did you mean "./lib/tools.js"?`},
		{`import "lib/tools.js"`, `did you mean "./lib/tools.js"?`},
		{`import "./lib\tools.js"`, "forward slashes"},
		{`import ".\utils.js"`, "forward slashes"},
		{`import "knight:tests"`, "did you mean knight:test?"},
		{`import {hamer} from "./lib/tools.js"; hamer()`, `in "mode/lib/tools.js" for import "hamer"; did you mean hammer?`},
		{`import "./style.css"`, "mode/style.css cannot be imported"},
		{`import "https://example.invalid/a.js"`, "a URL cannot be imported"},
		{`log(/a/d)`, "Invalid flags"},
		{"log('caf\xe9')", "ANSI"},

		// Slips that only look like habits keep the parser's words.
		{`OnPlayerConnect(id => { oops oops })`, `Expected ";"`},
		{`log("new x = 1; (RPC rpc) {" 2) // system::start`, `Expected ")"`},
	} {
		for _, main := range []string{"main.js", "main.ts"} {
			all := files{main: "log(1);\n" + c[0], "lib/tools.js": "export function hammer() {}", "style.css": "a {}"}
			everywhere(t, main+"/"+c[0], all, func(t *testing.T, b *Builder) { wantError(t, b, "mode/"+main+":2", c[1]) })
		}
	}
}

func TestNoFalseAlarms(t *testing.T) {
	b, _ := onDisk(t, files{"main.ts": "log(`\nfunction OnPlayerConnect(playerid) {}\n#include <a>\n`.length)" + `
		/*
		public OnPlayerConnect(playerid)
		function OnPlayerText() {}
		*/
		declare function OnPlayerText(f: unknown): void;
		const named = function OnPlayerConnect() {};
		function outer() { function OnPlayerConnect() {} }
		function OnMyOwnEvent() {}
		class A { public OnPlayerConnect(playerid: number) {} }`})
	wantOutput(t, b, "52")
}

func TestErrorsInAFile(t *testing.T) {
	const imports = `import x from "./x"; log(x)`
	for _, c := range []struct {
		files        files
		place, words string
	}{
		{files{"main.js": ""}, "mode/main.js", "is empty"},
		{files{"main.js": "\xff\xfe \x00"}, "mode/main.js", "is empty"},
		{files{"main.js": imports, "x.ts": "\ufeff \r\n"}, "mode/x.ts", "is empty"},
		{files{"main.js": imports, "x.js": "\x00\x00\x00"}, "mode/x.js", "is empty"},
		{files{"main.js": imports, "x.json": ""}, "mode/x.json", "is empty"},
		{files{"main.js": imports, "x.json": "{\n\"a\": 1,}"}, "mode/x.json:2", "trailing comma"},
		{files{"main.js": imports, "x.js": strings.Repeat("1", maxFileSize+1)}, "mode/x.js", "larger than 8 MiB"},
	} {
		everywhere(t, c.words, c.files, func(t *testing.T, b *Builder) { wantError(t, b, c.place, c.words) })
	}
}

func TestErrorsInAProject(t *testing.T) {
	for _, c := range []struct {
		files        files
		place, words string
	}{
		{files{"main.js": `import "zod"`}, "mode/main.js:1", "npm install zod"},
		{files{"main.js": `import "zodd"`, "node_modules/zod/index.js": ""}, "mode/main.js:1", `did you mean "zod"?`},
		{files{"main.js": `import "zod/v9"`, "node_modules/zod/package.json": "{}"}, "mode/main.js:1", "no such module"},
		{files{"main.js": `import "p"`, "node_modules/p/index.js": `require("net")`}, "mode/node_modules/p/index.js:1", "this package cannot run here"},
		{files{"main.js": "log(1)", "package.json": `{"sideEffects": false}`}, "mode/main.js", "sideEffects"},
		{files{"main.ts": "log(1)", "tsconfig.json": "\xff\xfe{\x00}\x00"}, "mode/tsconfig.json:1", "save it as UTF-8"},
	} {
		t.Run(c.words, func(t *testing.T) {
			b, _ := onDisk(t, c.files)
			wantError(t, b, c.place, c.words)
		})
	}
}

func TestTotalSizeIsBounded(t *testing.T) {
	b, dir := onDisk(t, files{"more.txt": "a"})
	r := b.newRun()
	r.size = maxTotalSize
	if _, err := r.readText(dir+"/more.txt", loaderFor("more.txt")); err == nil || !strings.Contains(err.Error(), "limit of 32 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestEntryErrors(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, files{"modes/race/main.js": "1", "both/main.js": "1", "both/main.ts": "1", "notepad/main.js.txt": "1", "a.pwn": "1", "a.json": "1"})
	t.Chdir(dir)
	for path, words := range map[string]string{
		"mode/rase":          "no such file or folder; did you mean modes/race?",
		"modes/race/main.ts": "did you mean modes/race/main.js?",
		"both":               "both main.js and main.ts",
		"notepad":            "no main.js or main.ts; did you mean notepad/main.js.txt?",
		"a.pwn":              "Pawn",
		"a.json":             "not a script",
	} {
		wantError(t, newBuilder(t, Source{Path: path}), path, words)
	}
}

func TestErrorHasAnExcerpt(t *testing.T) {
	b, _ := onDisk(t, files{"main.js": "log(1)\nlog('é' 2)"})
	e := failed(t, b)
	if e.Error() != `mode/main.js:2: Expected ")" but found "2"` || e.Excerpt != "2 | log('é' 2)\n  |         ^" {
		t.Errorf("got %v\n%s", e, e.Excerpt)
	}
}
