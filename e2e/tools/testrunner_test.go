package tools

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/scripting/testrunner"
)

func TestBundledGamemodesPassTheirOwnTests(t *testing.T) {
	mains, _ := filepath.Glob("../../gamemodes/*/main.[jt]s")
	if len(mains) == 0 {
		t.Fatal("no gamemode was found")
	}
	for _, main := range mains {
		dir := filepath.Dir(main)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			if out, err := project.Test(t, testrunner.Options{Path: dir, Seed: 1}); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}

func TestRunnerExplainsFailures(t *testing.T) {
	const gamemode = `
HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload), { client_mod: true, max_size: 4 });
OnPlayerText((id, text) => { if (text === "kick") Kick(id); else throw new Error("no " + text); });`
	for name, c := range map[string]struct {
		body string
		want []string
	}{
		"unequal":    {`expect([42, 8]).toEqual([42, 9])`, []string{"a.test.ts:3:", "expected: [42, 9]", "actual:   [42, 8]"}},
		"negated":    {`expect(1n).not.toBe(1n)`, []string{"expected: not 1n"}},
		"wrong type": {`expect(null).not.toContain(1)`, []string{"needs text or a collection, got null"}},
		"resolves":   {`await expect(Promise.resolve(7)).rejects.toThrow()`, []string{"a.test.ts:3:", "expected: a rejection"}},
		"no mod": {
			`const b = await join(); b.sendRPC(200, []); await b.nextRPC(201)`,
			[]string{"a.test.ts:3:", "Bot1 waited for RPC 201", "RPC 200 by the rule client_mod", "clientMod: true"},
		},
		"too large":      {`const b = await join({ clientMod: true }); b.sendRPC(200, [1,2,3,4,5]); await b.nextRPC(201)`, []string{"rule max_size"}},
		"kicked":         {`const b = await join(); b.say("kick"); await b.nextMessage()`, []string{"a.test.ts:3:", "but the server closed"}},
		"bad name":       {`await join({ name: "x" })`, []string{"a.test.ts:3:", "refused the name"}},
		"gamemode throw": {`(await join()).say("way")`, []string{"the gamemode logged an error", "main.js:3: Error: no way"}},
		"missing error":  {`expectError("boom")`, []string{`logged no error like "boom"`}},
		"hang":           {`await new Promise(() => {})`, []string{"a.test.ts:2:", "nothing will settle"}},
		"endless sleep":  {`for (;;) await sleep(3_600_000)`, []string{"had not ended after"}},
		"not awaited":    {`Promise.reject(new Error("stray")); await sleep(10)`, []string{"unhandled rejection: Error: stray"}},
		"no matcher":     {`expect(1 === 2)`, []string{"a.test.ts:3:", "asserts nothing"}},
		"forgot await":   {`(await join()).nextRPC(201)`, []string{"a.test.ts:3:", "waited for RPC 201"}},
		"nested":         {`test("inner", () => {})`, []string{"a.test.ts:3:", "would never run"}},
		"server call":    {`Kick(0)`, []string{"Kick belongs to the gamemode"}},
		"misspelt":       {`await join({ clientmod: true })`, []string{`unknown option "clientmod"`}},
		"not spawned":    {`await (await join()).die()`, []string{"a.test.ts:3:", "has not spawned"}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testfile.Folder(t, map[string]string{
				"main.js":   gamemode,
				"a.test.ts": project.TestImport + "test('it', async ({ join, sleep, expectError }) => {\n" + c.body + "\n});",
			})
			out, err := project.Test(t, testrunner.Options{Path: dir})
			if !errors.Is(err, testrunner.ErrFailed) {
				t.Errorf("got the error %v", err)
			}
			for _, part := range append(c.want, "FAIL it", "\n0 passed, 1 failed\n") {
				if !strings.Contains(out, part) {
					t.Errorf("%q is not in:\n%s", part, out)
				}
			}
		})
	}
}

func TestRunnerMatchers(t *testing.T) {
	dir := testfile.Folder(t, map[string]string{"main.js": "Log(1)", "a.test.js": project.TestImport + `
const loop = () => { const a = {}; a.a = a; return a; };
const thrower = () => { throw new Error("abc"); };
// A matcher, an actual value, an argument for which it holds and one for which it does not.
const cases = [
  ["toBe", NaN, NaN, 0], ["toBe", 1, 1, "1"], ["toEqual", RPCPack("u16", 1), [1, 0], [1]],
  ["toEqual", { a: [1n] }, { a: [1n] }, { a: [1] }], ["toEqual", { a: 1, b: 2 }, { b: 2, a: 1 }, { a: 1 }],
  ["toEqual", new Map([[1, 2], [3, 4]]), new Map([[3, 4], [1, 2]]), new Map([[1, 2], [3, 5]])],
  ["toEqual", new Set(), new Set(), {}], ["toEqual", [], [], {}], ["toEqual", new Date(5), new Date(5), 5],
  ["toEqual", loop(), loop(), { a: {} }], ["toMatchObject", { a: { b: 1, c: 2 } }, { a: { b: 1 } }, { a: { d: 1 } }],
  ["toContain", "abc", "b", "d"], ["toContain", [{ a: 1 }], { a: 1 }, { a: 2 }], ["toMatch", "abc", /^a/g, /^b/],
  ["toHaveLength", [1], 1, 2], ["toBeCloseTo", 1.004, 1, 1.01], ["toBeGreaterThan", 2, 1, 2],
  ["toBeGreaterThanOrEqual", 2, 2, 3], ["toBeLessThan", 2n, 3n, 2n], ["toBeLessThanOrEqual", 2, 2, 1],
  ["toThrow", thrower, "b", "d"], ["toMatchObject", new ModError("poor", "No"), { code: "poor", message: "No" }, { code: "busy" }],
];
const fails = (fn) => { try { fn(); } catch { return; } throw new Error("this passed: " + fn); };
test("the loser of a race is no failure", ({ until, sleep }) => Promise.race([until(() => false), sleep(1)]));
test("matchers", async () => {
  for (const [name, actual, yes, no] of cases) {
    expect(actual)[name](yes); expect(actual).not[name](no);
    fails(() => expect(actual)[name](no)); fails(() => expect(actual).not[name](yes));
  }
  for (const [name, yes, no] of [["toBeNull", null, 0], ["toBeUndefined", undefined, null], ["toBeDefined", 0, undefined],
      ["toBeTruthy", 1, 0], ["toBeFalsy", "", "a"], ["toThrow", thrower, () => {}]]) {
    expect(yes)[name](); fails(() => expect(no)[name]());
  }
  await expect(Promise.reject(new Error("abc"))).rejects.toThrow("abc");
});`})
	if out, err := project.Test(t, testrunner.Options{Path: dir}); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestRunnerGivesEachTestAFreshServerAndItsSettings(t *testing.T) {
	const body = `async ({ join, network, reload, expectError }) => {
  network({ loss: 0.3, duplicate: 0.1, delay: 40, jitter: 30 });
  const bot = await join();
  expect(await bot.nextMessage()).toBe("visit 1");
  await reload();
  expect(await bot.nextMessage()).toBe("resumed");
  expectError("on purpose");
  await bot.command("throw");
}`
	dir := testfile.Folder(t, map[string]string{
		"config.toml": "[server]\npassword = 'secret'\ngamemode = 'modes/rp.js'",
		"modes/rp.js": `const s = system.state("s", () => ({ n: 0 }));
OnPlayerConnect((id) => SendClientMessage(id, -1, "visit " + ++s.n));
OnPlayerResume((id) => SendClientMessage(id, -1, "resumed"));
OnPlayerCommandText(() => { throw new Error("on purpose"); });`,
		"tests/a.test.js":          project.TestImport + "test('one', " + body + "); test('two <&\\x01>', " + body + "); test.skip('later', () => {});",
		"node_modules/b/b.test.js": "broken(",
	})
	junit := filepath.Join(t.TempDir(), "out", "junit.xml")
	out, err := project.Test(t, testrunner.Options{Path: dir, JUnit: junit})
	if err != nil || !strings.HasSuffix(out, "\n2 passed, 0 failed, 1 skipped\n") {
		t.Fatalf("%v\n%s", err, out)
	}
	var report struct {
		Cases []struct {
			Name    string    `xml:"name,attr"`
			Skipped *struct{} `xml:"skipped"`
		} `xml:"testsuite>testcase"`
	}
	text, _ := os.ReadFile(junit)
	harness.Must(t, xml.Unmarshal(text, &report))
	if len(report.Cases) != 3 || report.Cases[1].Name != "two <&\uFFFD>" || report.Cases[2].Skipped == nil {
		t.Errorf("the JUnit report is\n%s", text)
	}

	out, err = project.Test(t, testrunner.Options{Path: dir, Only: regexp.MustCompile("^one")})
	if err != nil || !strings.HasSuffix(out, "\n1 passed, 0 failed\n") {
		t.Errorf("%v\n%s", err, out)
	}
	_, err = project.Test(t, testrunner.Options{Path: dir, Only: regexp.MustCompile("three")})
	if err == nil {
		t.Error("a run of no test passed")
	}
}

func TestRunnerFailsWithNothingToRun(t *testing.T) {
	const one = project.TestImport + "test('it', () => {});"
	for want, files := range map[string]map[string]string{
		"no test found":          {"main.js": "Log(1)"},
		"no test ran":            {"main.js": "Log(1)", "a.test.js": "Log(2)"},
		"no gamemode to test":    {"config.toml": "", "a.test.js": one},
		"a.test.js:1: ":          {"main.js": "Log(1)", "a.test.js": "broken("},
		"main.js:1: Error: oops": {"main.js": "throw new Error('oops')", "a.test.js": one},
	} {
		out, err := project.Test(t, testrunner.Options{Path: testfile.Folder(t, files)})
		if err == nil || !strings.Contains(out+err.Error(), want) {
			t.Errorf("want a failure with %q, got %v\n%s", want, err, out)
		}
	}
}

func TestRunnerEndsAnEndlessLoop(t *testing.T) {
	dir := testfile.Folder(t, map[string]string{
		"main.js": "Log(1)", "a.test.js": project.TestImport + "test('it', async ({ sleep }) => { await sleep(1);\nfor (let n = 0; ; ) n = Math.abs(n); });",
	})
	out, err := project.Test(t, testrunner.Options{Path: dir, Settings: testrunner.Settings{Flags: map[string]string{"script.timeout": "300ms"}}})
	if err == nil || !strings.Contains(out, "a.test.js:3: stopped after") {
		t.Errorf("%v\n%s", err, out)
	}
}

// summaryLines hands over each summary line that the runner prints.
type summaryLines chan string

func (lines summaryLines) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte(" passed, ")) {
		lines <- strings.TrimSpace(string(p))
	}
	return len(p), nil
}

func TestRunnerWatches(t *testing.T) {
	dir := testfile.Folder(t, map[string]string{
		"main.js":   `OnPlayerConnect((id) => SendClientMessage(id, -1, "old"))`,
		"a.test.js": project.TestImport + `test("it", async ({ join }) => expect((await join()).messages).toEqual(["new"]));`,
	})
	lines, ended := make(summaryLines, 16), make(chan error)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		ended <- testrunner.Run(ctx, testrunner.Options{Path: dir, Settings: project.Settings, Watch: true, Output: lines})
	}()
	got := []string{<-lines}
	harness.Must(t, os.WriteFile(filepath.Join(dir, "main.js"), []byte(`OnPlayerConnect((id) => SendClientMessage(id, -1, "new"))`), 0o644))
	got = append(got, <-lines)
	cancel()
	harness.Must(t, <-ended)
	harness.Equal(t, got, "0 passed, 1 failed", "1 passed, 0 failed")
}

// BenchmarkTenMinuteRound reports how much faster than real time a test runs.
func BenchmarkTenMinuteRound(b *testing.B) {
	dir := testfile.Folder(b, map[string]string{
		"main.js": `AddPlayerClass(0, 0, 0, 3, 0); let s = 0;
setInterval(() => { if (++s % 600 === 0) SendClientMessageToAll(-1, "round over"); }, 1000);`,
		"a.test.js": project.TestImport + `test("round", async ({ join }) => {
  const bots = [await join(), await join(), await join(), await join()];
  for (const bot of bots) await bot.spawn();
  await bots[0].nextMessage("round over", { timeout: 601_000 });
});`,
	})
	for b.Loop() {
		harness.Must(b, testrunner.Run(b.Context(), testrunner.Options{Path: dir, Output: io.Discard}))
	}
	b.ReportMetric(600*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
}
