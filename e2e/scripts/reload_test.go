package scripts

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/dev/testfile"
	"knight/internal/machine/sim"
	"knight/internal/operator/console"
)

// lifecycleScript logs each step of a version's life. Loading takes 300 ms.
func lifecycleScript(version string) string {
	return strings.ReplaceAll(`
		const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
		const say = (...what) => Log("life", "V", ...what);
		say("top");
		system.start(async ({ reload }) => { await sleep(300); say("start", reload); });
		system.stop(async ({ reload }) => { await sleep(100); say("stop", reload); });
		OnPlayerConnect((id) => say("connect", id));
		OnPlayerResume((id) => say("resume", id));
		OnPlayerDisconnect((id) => say("disconnect", GetPlayerName(id)));
		HandleCustomRPC(200, (rpc) => say("rpc", rpc.playerid));`, "V", version)
}

func reloadEvents(h *harness.Harness) (steps []string) {
	for line := range strings.Lines(h.Log()) {
		if _, step, ok := strings.Cut(line, "INF life "); ok {
			steps = append(steps, strings.TrimSpace(step))
		}
	}
	return steps
}

func TestReloadTakesItsStepsInOrder(t *testing.T) {
	h := harness.New(t, lifecycleScript("1"))
	ann := h.Join("Ann")
	h.Save(lifecycleScript("2"))
	ann.SendHex(200, "")
	h.Join("Bob")
	h.Machine.Post(func() { h.Stop(func() {}) })
	h.Net.Run(time.Second)
	harness.Equal(t, reloadEvents(h), "1 top", "1 start false", "1 connect 0", "1 stop true",
		"2 top", "2 start true", "2 resume 0", "2 rpc 0", "2 connect 1", "2 disconnect Ann", "2 disconnect Bob", "2 stop false")
	h.ExpectLogged(1, "gamemode reloaded")
}

func TestReloadHandlesEveryPacketOnce(t *testing.T) {
	const echo = `
		await new Promise((resolve) => setTimeout(resolve, 30));
		system.stop(() => new Promise((resolve) => setTimeout(resolve, 20)));
		HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload), { rate_limit: 0 });`
	h := harness.New(t, echo)
	h.AllowErrors()
	ann := h.Join("Ann")
	h.Net.Conditions = sim.Conditions{Loss: 0.1, Duplicate: 0.1, Jitter: 10 * time.Millisecond}
	var want []string
	for i := range 250 {
		if i%25 == 0 {
			h.Save(echo + strings.Repeat("throw 1;", i%2))
		}
		harness.Must(t, ann.SendRPC(200, []byte{byte(i)}))
		want = append(want, fmt.Sprintf("%02x", i))
		h.Net.Run(7 * time.Millisecond)
	}
	h.Net.Run(10 * time.Second)
	harness.Equal(t, ann.Payloads(201), want...)
	h.ExpectLogged(5, "gamemode reloaded")
	h.ExpectLogged(5, "going back")
}

func TestReloadKeepsEveryKindOfState(t *testing.T) {
	h := harness.New(t, `
		const s = system.state("all", () => ({ kept: 1 }));
		const buffer = new ArrayBuffer(8), shared = {};
		Object.assign(s, {
			plain: [null, true, -0, NaN, "é\ud800", 2n ** 70n, undefined], holes: [, 1, ,], bare: Object.create(null), shared, self: s,
			map: new Map([[shared, new Set([s])]]), date: new Date(5), bytes: new Uint8Array(buffer, 2, 2), words: new Uint16Array(buffer),
			odd: JSON.parse('{"__proto__": 1}'),
		});
		s.bytes[0] = 7;
		system.state("other", () => ({ shared }));
		system.state("unasked", () => [1]);
		const purse = system.playerState("purse", () => ({ coins: 0 }));
		OnPlayerConnect((id) => { purse(id).coins = 10 + id });
		system.stop(() => { s.stopped = true });`)
	h.Join("Ann")
	h.Join("Bob")
	h.Save("")
	h.Save(`
		globalThis.s = system.state("all", () => ({ kept: 2, added: 3 }));
		globalThis.other = system.state("other", () => ({}));
		globalThis.purse = system.playerState("purse", () => ({ coins: 0, gems: 1 }));`)
	h.Expect(`[s.kept, s.added, s.stopped, s.bytes, s.date.getTime(), s.odd]`, `[1,3,true,"0700",5,{"__proto__":1}]`)
	for _, truth := range []string{
		`[null, true, -0, NaN, "é\ud800", 2n ** 70n, undefined].every((v, i) => Object.is(v, s.plain[i]) && i in s.plain)`,
		`s.holes.length === 3 && !(0 in s.holes) && Object.getPrototypeOf(s.bare) === null`,
		`s.self === s && s.map.get(s.shared).has(s) && other.shared === s.shared`,
		`s.words.buffer === s.bytes.buffer && s.words[1] === 7 && s.bytes.constructor === Uint8Array`,
		`system.state("all", () => ({})) === s && system.state("unasked", () => [])[0] === 1`,
	} {
		h.Expect(truth, "true")
	}
	h.Expect(`[purse(0), purse(1), purse(2)]`, `[{"coins":10,"gems":1},{"coins":11,"gems":1},null]`)
	h.ExpectThrow(`system.state("x", () => { a: 1 })`, "must be an object", "() => ({")
}

func TestReloadSurvivesABadSave(t *testing.T) {
	h := harness.New(t, `
		globalThis.s = system.state("s", () => ({ list: [] }));
		globalThis.mark = "fresh";
		HandleCustomRPC(200, () => {});`)
	h.AllowErrors()
	ann := h.Join("Ann")
	h.Eval(`s.list.push(1); mark = "running"`)
	for _, text := range []string{"\nlet = = 1", "", `import "./gone"`} {
		h.Write("main.js", text)
		h.Reload()
	}
	h.ExpectLogged(3, "nothing was changed")
	h.ExpectLogged(1, "main.js:2:")
	h.Expect(`mark`, `"running"`)

	const spoil = `system.state("s", () => ({})).list.push(2); HandleCustomRPC(201, () => {}); setInterval(() => Log("ghost"), 6000);`
	for _, end := range []string{`throw 1`, `system.start(async () => { await 0; throw 1 })`, `await new Promise(() => {})`} {
		h.Save(spoil + `SendClientMessageToAll(-1, "stands");` + end)
		h.Net.Run(7 * time.Second)
		h.Expect(`[mark, s.list, ListRPCHandlers().map((x) => x.id)]`, `["fresh",[1],[200,253]]`)
	}
	h.ExpectLogged(3, "going back to the last version that worked")
	h.ExpectLogged(0, "INF ghost")
	harness.Equal(t, ann.Lines(), "stands", "stands", "stands")
}

func TestReloadEndsOldWork(t *testing.T) {
	const script = `
		HandleCustomRPC(200, async (rpc) => {
			await new Promise((resolve) => setTimeout(resolve, 3000));
			SendCustomRPC(rpc.playerid, 201, rpc.payload);
		});
		system.stop(() => { throw new Error("first stop") });
		system.stop(() => new Promise(() => {}));
		system.stop(async () => { await new Promise((resolve) => setTimeout(resolve, 100)); Log("last stop") });`
	h := harness.New(t, script)
	h.AllowErrors()
	ann := h.Join("Ann")
	ann.SendHex(200, "01")
	h.Save(script)
	ann.SendHex(200, "02")
	h.Net.Run(6 * time.Second)
	harness.Equal(t, ann.Payloads(201), "02")
	h.ExpectLogged(1, "Error: first stop")
	h.ExpectLogged(1, "last stop")
	h.ExpectLogged(1, "main.js:7:", "system.stop did not finish within 2s")
}

func TestReloadKeepsRateCounters(t *testing.T) {
	h := harness.New(t, `HandleCustomRPC(200, () => {})`)
	ann := h.Join("Ann")
	ann.SendBurst(200, 15)
	h.Reload()
	ann.SendBurst(200, 15)
	h.Expect(`GetRPCStats(200)`, `{"delivered":20,"sent":0,"dropped":{"rate_limit":10}}`)
	ann.Close()
	h.Settle()
	h.Join("Ann").SendBurst(200, 15)
	h.Expect(`GetRPCStats(200).delivered`, `35`)
}

func TestReloadOnSaveSkipsUnchangedCode(t *testing.T) {
	dir := t.TempDir()
	save := func(name, text string) {
		harness.Must(t, os.WriteFile(filepath.Join(dir, "new"), []byte(text), 0o600))
		testfile.Rename(t, filepath.Join(dir, "new"), filepath.Join(dir, name))
	}
	// Each build logs this warning, which shows that the watcher has acted.
	const code, warning = `if (typeof Log === "nmber") Log(1);`, "will never evaluate"
	save("main.js", code)
	h := harness.New(t, "", harness.Gamemode(nil, dir))
	h.AllowErrors()
	saveAndWait := func(text, line string) {
		before := h.Logged(line)
		save("main.js", text)
		for deadline := time.Now().Add(time.Minute); h.Logged(line) == before; h.Settle() {
			if time.Now().After(deadline) {
				t.Fatalf("%q was not logged", line)
			}
			time.Sleep(5 * time.Millisecond) // the watcher runs in real time
		}
		h.Settle()
	}
	saveAndWait(code+"\n\n", warning)
	h.ExpectLogged(2, "WRN", warning)
	h.ExpectLogged(0, "gamemode reloaded")
	saveAndWait(code+"(", "nothing was changed")
	saveAndWait(code, warning)
	h.ExpectLogged(1, "gamemode reloaded")
	h.Reload()
	h.ExpectLogged(2, "gamemode reloaded")
	saveAndWait(code+"Log(2)", warning)
	h.ExpectLogged(3, "gamemode reloaded")
}

func TestReloadHoldsTimersUntilPlayersAreResumed(t *testing.T) {
	h := harness.New(t, `// the first version`)
	h.Operator.Console.Register(console.Command{Name: "spend", Run: func(console.Caller, string) error {
		h.Machine.Spend(5 * time.Millisecond)
		return nil
	}})
	h.Join("Ann")
	h.Join("Bob")
	h.Save(`
		globalThis.seen = [];
		const spend = () => SendRconCommand("spend");
		const early = new Promise((resolve) => setTimeout(resolve, 1));
		system.start(() => spend());
		system.start(() => early);
		system.start(() => { setTimeout(() => seen.push("first"), 1); setTimeout(() => seen.push("second"), 2); });
		let cancelled;
		system.start(() => { cancelled = setInterval(() => seen.push("cancelled"), 1); spend(); });
		OnPlayerResume((id) => { spend(); seen.push(id); if (id === 1) clearInterval(cancelled); });`)
	h.Net.Run(time.Second)
	h.Expect(`seen`, `[0,1,"first","second"]`)
}
