package bundle

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dop251/goja"
)

func TestChecksChangeNoResult(t *testing.T) {
	for code, want := range map[string]string{
		"const a = [1, 2]; log(`${a} ${a.pop()} ${a}`)":                                             "1,2 2 1",
		"const o = { valueOf: () => 1, toString: () => 't' }; log(`${o}${o}`, String(o + o))":       "tt 2",
		"let n = 0; const o = { get a() { return ++n } }; log(String(o.a + o.a + o.a))":             "6",
		"let s = 'a'; s += s + (s = 'b') + s; log(s)":                                               "aabb",
		"log(String.raw`\\n${1}`, ((t) => t.raw[0])`x${2}`)":                                        `\n1 x`,
		"const o = { [`k${1}`]: `${1}`.length }, { k2 = `d${o.k1}` } = o; log(k2)":                  "d1",
		"let a = 2n, b = 3n, o = { x: 2 }; a **= b; o.x **= Number(b); log(`${a ** b} ${o.x}`)":     "512 8",
		"const two = 2, big = 10n ** 30n; log(`${two ** -two} ${1n ** big} ${0n ** big}`)":          "0.25 1 0",
		"class A { #s = 'a'; f = `${this.#s}${this.#s}`; static { log(`${new A().f}!`) } }":         "aa!",
		"function* g() { log(`${yield}${yield}`) } const i = g(); i.next(); i.next(1); i.next(2)":   "12",
		"log(`${await 1}`, RegExp(...['a', 'g']).flags, new RegExp(/b/i).flags, String(RegExp()))":  "1 g i /(?:)/",
		"const f = (a) => `${a}${a}`; log(String(f).includes('knight') ? 'shown' : f?.(f(1)) ?? 0)": "1111",
	} {
		b, _ := onDisk(t, files{"main.js": code})
		wantOutput(t, b, want)
	}
}

func TestOperatorsThatWouldEndTheProcessThrow(t *testing.T) {
	const large, nested = "is too large", "nested over 1000 deep"
	for code, want := range map[string]string{
		"let s = 'x'; for (;;) s = `${s}${s}`":                                       large,
		"let s = ''; for (let i = 0; i < 40; i++) s += `${s}Row ${i}`":               large,
		"let a = 'x', b = a; for (;;) [a, b] = [b, `${a}${b}`]":                      large,
		"let s = 'x'; for (let i = 0; i < 40; i++) s += s":                           large,
		"const o = { a: ['x'] }; for (let i = 0; i < 40; i++) o.a[0] += o.a[0]":      large,
		"const f = (s) => s + ',' + s; let s; for (let i = 0; i < 40; i++) s = f(s)": large,
		"let s = 'x'; for (;;) s = String.raw`${s}${s}`":                             large,
		"3n ** 900000000n":                        large,
		"BigInt(1e18) ** BigInt(1e6)":             large,
		"let a = 10n ** 1000n; a **= 100000n":     large,
		"const o = { a: 3n }; o.a **= 900000000n": large,
		"BigInt('9'.repeat(1e6 + 1))":             large,
		"new RegExp('('.repeat(1e6))":             nested,
		"'a'.match('('.repeat(1e6))":              nested,
		"[...'x'.repeat(1e6)]":                    "too many",
		"let o = {}; for (let i = 0; i < 2000; i++) o = { o }; JSON.stringify(o, ['o'])":  nested,
		"const o = {}; Object.setPrototypeOf(o, new Proxy(o, {})); o.x":                   "its own prototype",
		"const p = new Proxy({}, {}); Reflect.setPrototypeOf(p, Object.create(p)); p.x":   "its own prototype",
		"const handler = {}, p = new Proxy({}, handler); handler.__proto__ = p; log(p.x)": "its own prototype",
	} {
		b, _ := onDisk(t, files{"main.js": "try {\n" + code + "\nlog('no error') } catch (e) { log(e.stack) }"})
		got := strings.Join(execute(t, built(t, b)).logged, "")
		if !strings.HasPrefix(got, "RangeError") || !strings.Contains(got, want) || !strings.Contains(got, "main.js:2:") {
			t.Errorf("%s\ngave %.300s", code, got)
		}
	}
}

func BenchmarkChecks(b *testing.B) {
	for name, code := range map[string]string{
		"template":    "s = `${name} has ${i} coins`",
		"to the API":  "Kick(`${name} has ${i} coins`)",
		"plus":        "s = name + ' has ' + i + ' coins'",
		"square":      "s = i ** 2",
		"other power": "s = i ** two",
	} {
		source := fmt.Sprintf("globalThis.run = (name, two) => { let s; for (let i = 0; i < 1000; i++) %s; return s }", code)
		builder, _ := onDisk(b, files{"main.js": source})
		plain := goja.New()
		_, err := plain.RunString("'use strict';" + source)
		must(b, err)
		for i, rt := range []*goja.Runtime{plain, execute(b, built(b, builder)).vm} {
			must(b, rt.Set("Kick", func(goja.FunctionCall) goja.Value { return goja.Undefined() }))
			run, _ := goja.AssertFunction(rt.Get("run"))
			b.Run(name+[]string{"/plain", "/checked"}[i], func(b *testing.B) {
				for b.Loop() {
					_, err := run(goja.Undefined(), rt.ToValue("Ann"), rt.ToValue(2))
					must(b, err)
				}
			})
		}
	}
}
