package bundle

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja"
)

func TestLanguage(t *testing.T) {
	for _, c := range []struct {
		name  string
		files files
		want  string
	}{
		{"imports", files{
			"main.js":       `import {a} from "./lib/a"; import b from "./lib"; import "./c.js"; export default 1; log(a, b)`,
			"lib/a.ts":      `export const a: string = "a"`,
			"lib/index.mjs": `export {a as default} from "../lib/a.js"`,
			"c.js":          `log("c")`,
		}, "c a a"},
		{"data", files{
			"main.js": `import j from "./a.json" with {type: "json"}; import t from "./a.txt"; import m from "./a.md";
				import s from "./a.sql"; import c from "./a.csv" with {type: "text"}; log(j.x, t.length, m, s, c)`,
			"a.json": `{"x": 1}`, "a.txt": "", "a.md": "md", "a.sql": "sql", "a.csv": "csv",
		}, "1 0 md sql csv"},
		{"TypeScript", files{"main.ts": `enum Team { Cops = 2 }
			const seen = (v: any, c: ClassMethodDecoratorContext) => { log(c.name); return v };
			class A { constructor(readonly n: number) {} @seen m() {} }
			log(Team[2], new A(5).n)`}, "m Cops 5"},
		{"top-level await", files{"main.js": `import {x} from "./x.js"; log(x, await 2)`, "x.js": `export const x = await 1`}, "1 2"},
		{"async iteration", files{"main.js": `async function* g() { yield 1 }
			for await (const x of g()) log(x);
			for await (const x of { [Symbol.asyncIterator]: g }) log(x + 1)`}, "1 2"},
		{"using", files{"main.js": `{ using a = { [Symbol.dispose]() { log("gone") } }; log("here") }`}, "here gone"},
		{"dynamic import", files{"main.js": `log(1); log((await import("./x.js")).x)`, "x.js": `log(2); export const x = 3`}, "1 2 3"},
		{"CommonJS", files{"main.js": `log(require("./x.cjs").x)`, "x.cjs": `exports.x = 1`}, "1"},
		{"optional Node module", files{"main.js": `try { require("fs") } catch { log("none") }`}, "none"},
		{"strict mode", files{"main.js": `try { undeclared = 1 } catch (e) { log(e.name) }`}, "ReferenceError"},
		{"hashbang", files{"main.js": "#!/usr/bin/env knightd\nlog(1)"}, "1"},
		{"only a comment", files{"main.js": "// nothing yet"}, ""},
		{"built-in module", files{"main.js": `import {test} from "knight:test"; test(() => log(1))`}, "1"},
		{"saved on Windows", files{
			"main.js": "\ufeffimport t from './t.txt'\r\nlog(JSON.stringify(t))\r\n",
			"t.txt":   "\xff\xfe\xe9\x00\r\x00\n\x00",
		}, `"é\n"`},
		{"class names", files{
			"main.js": `import {Team as T} from "./x.js"; class Team { static red = new Team() }
				class Own { static name() { return Own } }
				log(Team.name, T.name, Object.keys(Team), typeof Own.name, (await import("./lazy.js")).Lazy.name)`,
			"x.js":    `export class Team {}`,
			"lazy.js": `export class Lazy { static of() { return new Lazy() } }`,
		}, "Team Team red function Lazy"},
	} {
		everywhere(t, c.name, c.files, func(t *testing.T, b *Builder) { wantOutput(t, b, c.want) })
	}
}

func TestPackagesAndSettings(t *testing.T) {
	b, dir := onDisk(t, files{
		"main.ts": `import esm from "esm"; import cjs from "@scope/cjs"; import {EventEmitter} from "events"; import {x} from "@/x";
			log(esm, cjs, EventEmitter, x); class A { @((_: any, key: string) => log(key)) legacy() {} }`,
		"src/x.ts":      `export const x = "alias"`,
		"package.json":  `{"type": "commonjs"}`,
		"tsconfig.json": "\ufeff" + `{"compilerOptions": {"experimentalDecorators": true, "paths": {"@/*": ["./src/*"]}}}`,

		"node_modules/esm/package.json":    `{"exports": {"node": "./node.js", "default": "./pure.js"}, "browser": {"fs": false}}`,
		"node_modules/esm/pure.js":         `import "fs"; import "./empty.js"; function OnPlayerConnect() {}; export default process.env.NODE_ENV`,
		"node_modules/esm/empty.js":        "",
		"node_modules/@scope/cjs/index.js": `module.exports = "cjs"`,
		"node_modules/events/index.js":     `exports.EventEmitter = "installed"`,
	})
	wantOutput(t, b, "production cjs installed alias legacy")
	if b.Inputs().Hashes[filepath.Join(dir, "tsconfig.json")] == (Hash{}) {
		t.Error("tsconfig.json is no input")
	}
}

func TestPromiseWaitsForTheTopLevel(t *testing.T) {
	b, _ := onDisk(t, files{"main.js": `await new Promise(done => globalThis.done = done)`})
	o := execute(t, built(t, b))
	if o.promise.State() != goja.PromiseStatePending {
		t.Fatal("settled early")
	}
	_, err := o.vm.RunString("done()")
	must(t, err)
	if o.promise.State() != goja.PromiseStateFulfilled {
		t.Error("not fulfilled")
	}
}

func TestDigest(t *testing.T) {
	b, dir := onDisk(t, files{"main.js": "log(1)"})
	first := built(t, b).Digest
	for text, same := range map[string]bool{"log(1)": true, "log(2)": false, "\nlog(1)": false} {
		write(t, dir, files{"main.js": text})
		if got := built(t, b).Digest == first; got != same {
			t.Errorf("%q: same digest is %v", text, got)
		}
	}
}

func TestWarnings(t *testing.T) {
	b, _ := onDisk(t, files{"main.js": "log(1)\n" + strings.Repeat("log({a: 1, a: 2})\n", 2*maxWarnings)})
	warnings := built(t, b).Warnings
	if len(warnings) != maxWarnings || !strings.HasPrefix(warnings[0].Error(), `mode/main.js:2: Duplicate key "a"`) {
		t.Errorf("got %v", warnings)
	}
}

// BenchmarkBuild builds 5,000 lines in ten files, of which one has changed.
func BenchmarkBuild(b *testing.B) {
	all := files{}
	for part := range 10 {
		var text strings.Builder
		for i := range 100 {
			fmt.Fprintf(&text, "function f%d_%d(id: number) {\n  const p = GetPlayerPos(id);\n  if (p.x > %[2]d) Send(id, `at ${p.x}`);\n}\nOnPlayerText(f%[1]d_%[2]d);\n", part, i)
		}
		all[fmt.Sprintf("part%d.ts", part)] = text.String()
		all["main.ts"] += fmt.Sprintf("import './part%d';\n", part)
	}
	for _, mode := range []string{"cold", "incremental"} {
		b.Run(mode, func(b *testing.B) {
			builder, dir := onDisk(b, all)
			built(b, builder)
			for i := 0; b.Loop(); i++ {
				if mode == "cold" {
					builder.Close()
				}
				write(b, dir, files{"part0.ts": fmt.Sprintf("%slog(%d)", all["part0.ts"], i)})
				built(b, builder)
			}
		})
	}
}
