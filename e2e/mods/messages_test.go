package mods

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/scripting/testrunner"
)

const messagesGamemode = `
const Give = DefineRPC(210, "Give", { item: "u32", amount: "u16(1..100)", note: "s?" }, {
	version: 2,
	fallback: (id, msg) => SendClientMessage(id, -1, "You got " + msg.amount),
});
Give.addVersion(1, { item: "u8" }, { up: (old) => ({ ...old, amount: old.item }), down: (msg) => msg });
const seen = [];
Give.handle((id, msg, rpc) => {
	seen.push([msg, rpc.size]);
	Give.send(id, { ...msg, amount: msg.amount + 1 });
}, { rate_limit: 5 });
Object.assign(globalThis, { Give, seen });`

func definition(name string, version uint8, spelling string) client.Definition {
	return client.Definition{ID: 210, Name: name, Version: version, Digest: crc32.ChecksumIEEE([]byte(spelling))}
}

var (
	oldGive = definition("Give", 1, "{item:u8}")
	newGive = definition("Give", 2, "{item:u32,amount:u16(1..100),note?:s}")
)

// helloWith returns the mod, and the mismatches of its welcome.
func helloWith(t *testing.T, h *harness.Harness, b *harness.Bot, name string, d ...client.Definition) (*client.Mod, string) {
	t.Helper()
	mod, err := b.Hello(client.ModInfo{Name: name, Definitions: d})
	h.Do(err)
	for event := b.Poll(); event != nil; event = b.Poll() {
		if ready, ok := event.(client.ModReady); ok {
			return mod, fmt.Sprint(ready.Mismatches)
		}
	}
	t.Fatal("no welcome came")
	return nil, ""
}

func TestMessagesAreValidatedBeforeTheRateLimit(t *testing.T) {
	h := harness.New(t, messagesGamemode)
	bot := h.JoinAs(client.Options{Name: "Ann", ClientMod: true})
	for _, bad := range []string{"", "\x00*\x00\x00\x00\x08", "\x00*\x00\x00\x00\x08\x00\x00", "\x00*\x00\x00\x00\x00\x00", "\x02*\x00\x00\x00\x08\x00", "\x01"} {
		harness.Must(t, bot.SendRPC(210, []byte(bad)))
	}
	harness.Must(t, bot.SendRPC(210, make([]byte, 4097)))
	for range 6 {
		harness.Must(t, bot.SendRPC(210, []byte("\x01*\x00\x00\x00\x08\x00\x02\x00hi")))
	}
	h.Until("the replies", func() bool { return len(bot.Payloads(210)) == 5 })
	h.Settle()
	harness.Equal(t, bot.Payloads(210)[:1], "012a000000090002006869")
	h.Expect(`JSON.stringify(seen[0]) === '[{"item":42,"amount":8,"note":"hi"},11]'`, "true")
	h.Expect(`(({ invalid, max_size, rate_limit }) => invalid * 100 + max_size * 10 + rate_limit)(GetRPCStats(210).dropped)`, "611")
}

func TestMessagesReachEachPlayerInTheirVersion(t *testing.T) {
	h := harness.New(t, messagesGamemode)
	old, recent, stock, other := h.Join("Old"), h.Join("New"), h.JoinAs(client.Options{Name: "Stock"}), h.Join("Other")
	helloWith(t, h, old, "inv", oldGive)
	helloWith(t, h, recent, "inv", newGive)
	helloWith(t, h, other, "hud", client.Definition{ID: 211, Name: "Hud", Version: 1})
	h.Expect(`GetPlayers().map((id) => Give.versionFor(id)).join() === "1,2,,"`, "true")

	h.ExpectThrow(`Give.send(-1, { item: 300, amount: 1 })`, "down to version 1: Give.item must be an integer from 0 to 255, got 300")
	h.Expect(`Give.send(-1, { item: 1, amount: 1 }, { secure: true })`, "0")
	h.Expect(`Give.send(-1, { item: 7, amount: 3 })`, "2")
	h.Settle()
	harness.Equal(t, recent.Payloads(210), "00070000000300")
	for _, b := range []*harness.Bot{stock, other} {
		harness.Equal(t, b.Payloads(210))
		harness.Equal(t, b.Lines(), "You got 3")
	}

	late, _ := helloWith(t, h, stock, "inv", oldGive)
	h.Expect(`Give.versionFor(2)`, "1")
	h.Do(late.Close())
	h.Expect(`Give.versionFor(2)`, "null")

	h.Reload()
	h.Do(old.SendRPC(210, []byte{9}))
	harness.Equal(t, old.Payloads(210), "07", "09")
	h.AllowErrors()
	h.Do(old.SendRPC(210, []byte{0}))
	h.ExpectLogged(1, "up from version 1: Give.amount must be")
	h.Expect(`JSON.stringify(seen) === '[[{"item":9,"amount":9},1]]'`, "true")
}

func TestFallbackStillRunsBesideAModWithoutMessages(t *testing.T) {
	h := harness.New(t, messagesGamemode+`globalThis.Ping = DefineRPC(211, "Ping", { n: "u8" });`)
	bot := h.JoinAs(client.Options{Name: "Ann"})
	helloWith(t, h, bot, "voice")
	h.Expect(`[Give.send(0, { item: 7, amount: 3 }), Ping.send(0, { n: 1 })]`, "[0,1]")
	h.Settle()
	harness.Equal(t, bot.Lines(), "You got 3")
}

func TestMessageMismatchesAreNamedAndNotMisread(t *testing.T) {
	h := harness.New(t, messagesGamemode)
	bot := h.Join("Ann")
	valid := []byte("\x00*\x00\x00\x00\x08\x00")
	for want, d := range map[string]client.Definition{
		"[{210 Take name}]":    definition("Take", 2, ""),
		"[{210 Give version}]": definition("Give", 3, ""),
		"[{210 Give digest}]":  definition("Give", 2, "{amount:u32,item:u16}"),
		"[{211 Hud unknown}]":  {ID: 211, Name: "Hud", Version: 1},
	} {
		b := h.Join("Bot" + strings.Trim(strings.Fields(want)[2], "}]"))
		if _, got := helloWith(t, h, b, "inv", d); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		h.Do(b.SendRPC(d.ID, valid))
		h.Expect(fmt.Sprintf("Give.send(%d, { item: 1, amount: 1 })", b.ID()), "0")
	}
	h.Expect(`seen.length`, "0")
	h.ExpectLogged(1, "differs", "Give", "digest")

	helloWith(t, h, bot, "inv", newGive)
	second, got := helloWith(t, h, bot, "older", oldGive)
	harness.Equal(t, []string{got}, "[{210 Give conflict}]")
	h.Expect(`Give.versionFor(0)`, "null")
	h.Do(second.Close())
	h.Expect(`Give.versionFor(0)`, "2")

	h.Save(strings.Replace(messagesGamemode, "1..100", "1..99", 1))
	h.Reload()
	h.Expect(`Give.versionFor(0)`, "null")
	if h.Logged("differs", "digest", "Ann") == 0 {
		t.Errorf("the reload's mismatch was not logged:\n%s", h.Log())
	}
}

func TestModsHearWhenTheirMismatchesChange(t *testing.T) {
	h := harness.New(t, messagesGamemode)
	bot := h.Join("Ann")
	told := func(want ...string) {
		t.Helper()
		h.Settle()
		var got []string
		for e := bot.Poll(); e != nil; e = bot.Poll() {
			if e, ok := e.(client.ModMismatches); ok {
				got = append(got, fmt.Sprint(e.Mod.Name(), e.Mismatches))
			}
		}
		harness.Equal(t, got, want...)
	}
	helloWith(t, h, bot, "inv", newGive)
	second, _ := helloWith(t, h, bot, "older", oldGive)
	told("inv[{210 Give conflict}]")
	h.Do(second.Close())
	told("inv[]")
	h.Reload()
	told()

	h.Save(`OnPlayerResume((id) => { globalThis.seen = GetPlayerMods(id)[0].mismatches })`)
	h.Reload()
	told("inv[{210 Give unknown}]")
	h.Expect(`seen`, `[{"id":210,"name":"Give","reason":"unknown"}]`)

	h.Save(messagesGamemode)
	h.Eval(`GameModeExit()`)
	h.Net.Run(14 * time.Second)
	told("inv[]")
}

func TestMessageMistakesThrow(t *testing.T) {
	h := harness.New(t, messagesGamemode)
	for code, want := range map[string]string{
		`DefineRPC(210, "Other", {})`:                                         "clashes with Give (210) from main.js:2",
		`DefineRPC(211, "Give", {})`:                                          "use addVersion",
		`DefineRPC(211, "A b", {})`:                                           "no name for a message",
		`{ const f = {}; f.a = f; DefineRPC(211, "M", f) }`:                   "nest at most",
		`Give.addVersion(2, {}, { up() {}, down() {} })`:                      "has a version 2 already",
		`Give.handle(() => {}, { direction: "both" })`:                        "incoming packets",
		`Give.send(-1, { item: "7", amount: 1 })`:                             `Give.item must be an integer from 0 to 4294967295, got "7"`,
		`Give.encode(5)`:                                                      "Give must be an object, got 5",
		`DefineRPC(212, "L", { a: ["u8", 2] }).encode({ a: new Array(4e9) })`: "far more than a message can hold",
	} {
		h.ExpectThrow(code, want)
	}
}

func TestMessagesInTestFilesUnderLoss(t *testing.T) {
	const define = `export const Kit = DefineRPC(211, "Kit", {
		id: "u64", "side?": ["red", "blue"], at: "vec3", key: "b8", toString: "u8?", slots: [{ on: "bool" }, 4] });`
	dir := testfile.Folder(t, map[string]string{
		"messages.js": define,
		"main.js":     `import { Kit } from "./messages.js"; Kit.handle((id, msg) => Kit.send(id, { ...msg, id: msg.id + 1n }));`,
		"main.test.js": project.TestImport + `import { Kit } from "./messages.js";
		test("echo", async ({ join, network }) => {
			const bot = await join();
			network({ loss: 0.3, jitter: 20 });
			expect((await bot.hello({ name: "kit", definitions: [Kit] })).mismatches).toEqual([]);
			const msg = { id: 2n ** 63n, at: { x: 1.5, y: 0, z: -2 }, key: new Uint8Array([1]), slots: [{ on: true }] };
			bot.send(Kit, msg);
			expect(await bot.next(Kit)).toEqual({ ...msg, id: 2n ** 63n + 1n });
			expect(Kit.decode([1])).toBeNull();
			expect(() => Kit.send(0, msg)).toThrow("belongs to the gamemode");
			bot.send(DefineRPC(211, "Kit", { n: "u8" }), { n: 1 });
			await expect(bot.next(Kit)).rejects.toThrow("by the rule invalid");
		});`,
	})
	if out, err := project.Test(t, testrunner.Options{Path: dir, Seed: 1}); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestMessagesCommands(t *testing.T) {
	t.Parallel()
	dir := testfile.Folder(t, map[string]string{"main.js": messagesGamemode, "messages.ts": "mine", "empty.js": "Log(1)", "broken.js": "throw new Error()"})
	gen := func(args string) *knightd.Child { return knightd.Run(t, dir, strings.Fields("gen "+args)...) }
	gen("-gamemode . -lang lua -out mod").ExpectExit(0, "210 Give, version 2")
	if file, err := os.ReadFile(filepath.Join(dir, "mod", "messages.lua")); !strings.Contains(string(file), fmt.Sprintf("0x%08x", newGive.Digest)) {
		t.Errorf("the output lacks the digest: %v", err)
	}
	gen("-gamemode . -lang lua -out mod").ExpectExit(0)
	gen("-gamemode . -lang ts").ExpectExit(1, "was not written by knightd gen")
	gen("-gamemode . -lang c").ExpectExit(1, "lua, cpp, go, ts")
	gen("-gamemode empty.js -lang go").ExpectExit(1, "nothing to write")
	gen("-gamemode broken.js -lang go").ExpectExit(1, "broken.js")

	const flags = `-fields 210={"item":"u32","amount":"u16","note":"s?"} -customrpc 210 -message `
	port := knightd.Serve(t, dir, "-gamemode", ".").Port()
	knightd.Bot(t, port, flags+`{"item":42,"amount":8}`).ExpectExit(0, `received RPC 210: {"item":42,"amount":9}`)
	knightd.Bot(t, port, flags+`{"item":42}`).ExpectExit(1, "RPC210.amount is missing")
}

func TestALateDefinitionChecksModsAgain(t *testing.T) {
	r := newChannelRig(t, "")
	r.hello(client.ModInfo{Name: "inv", Definitions: []client.Definition{{ID: 210, Name: "Give", Version: 2}}})
	for _, step := range [][2]string{
		{`void (globalThis.Give = DefineRPC(210, "Give", { item: "u32" }))`, "version"},
		{`void Give.addVersion(2, { item: "u8" }, { up: (m) => m, down: (m) => m })`, "digest"},
	} {
		r.Eval(step[0])
		harness.Equal(t, nextEvent[client.ModMismatches](r).Mismatches, client.Mismatch{ID: 210, Name: "Give", Reason: step[1]})
	}
}
