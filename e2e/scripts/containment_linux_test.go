package scripts

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
	"time"

	"knight/internal/dev/harness"
)

// inLimitedProcess runs the calling test again in a process of its own, under caps on
// memory, stack and time, and reports whether this is that process.
func inLimitedProcess(t *testing.T) bool {
	t.Helper()
	const variable, headroom = "CONTAINED_TEST", 4 << 30
	if os.Getenv(variable) == t.Name() {
		// The race detector has mapped terabytes by now, so the cap is on growth.
		var pages uint64
		statm, err := os.ReadFile("/proc/self/statm")
		harness.Must(t, err)
		_, err = fmt.Sscan(string(statm), &pages)
		harness.Must(t, err)
		limit := pages*uint64(os.Getpagesize()) + headroom
		harness.Must(t, syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: limit, Max: limit}))
		debug.SetMaxStack(64 << 20)
		return true
	}
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	child := exec.CommandContext(ctx, os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+t.Name())
	if output, err := child.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Errorf("%v\n%s", err, output[:min(len(output), 12000)])
	}
	return false
}

func withLimits(timeout time.Duration, memory int) harness.Option {
	return func(s *harness.Setup) { s.Config.Script.Timeout, s.Config.Script.Memory = timeout, memory }
}

const echoScript = `HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload));`

// expectMistakesContained runs each piece of code as the handler of an RPC, which has
// to end in an error with the given words and harm nobody.
func expectMistakesContained(t *testing.T, limits harness.Option, mistakes [][2]string) {
	script := echoScript + `const doubled = () => { let s = "x"; for (let i = 0; i < 40; i++) s = [s, s].reduce((a, b) => a + b); return s };` +
		`const deep = () => { let a = []; for (let i = 0; i < 2000; i++) a = [a]; return a };` +
		`const cycle = []; cycle.push(cycle); const huge = 2 ** 32 - 1;` +
		"HandleCustomRPC(202, (rpc) => mistakes[rpc.payload[0]]()); const mistakes = [\n"
	for _, m := range mistakes {
		script += "() => { " + m[0] + " },\n"
	}
	h := harness.New(t, script+"];", limits)
	h.AllowErrors()
	ann, bob := h.Join("Ann"), h.Join("Bob")
	for i, m := range mistakes {
		before := len(h.Log())
		h.Do(ann.SendRPC(202, []byte{byte(i)}))
		if log := h.Log()[before:]; !strings.Contains(log, m[1]) || !strings.Contains(log, "rpc=202") {
			t.Errorf("%s\nlogged %.300s\nwant %s", m[0], log, m[1])
		}
		bob.Forget()
		bob.SendHex(200, "07")
		harness.Equal(t, bob.Payloads(201), "07")
		h.Net.Run(10 * time.Second)
	}
	h.Expect(`GetPlayers()`, `[0,1]`)
	h.ExpectLogged(0, "reloading")
}

func TestContainedSizesAndDepths(t *testing.T) {
	if !inLimitedProcess(t) {
		return
	}
	const large, many, nested = "is too large", "items are too many", "nested over 1000 deep"
	expectMistakesContained(t, withLimits(5*time.Second, 64<<20), [][2]string{
		{`"x".repeat(2 ** 40)`, large},
		{`"x".padEnd(2 ** 40)`, large},
		{`"x".padStart(2 ** 31, "ab")`, large},
		{`"x".repeat(1e5).replaceAll("x", "y".repeat(1e6))`, large},
		{`"".concat(...Array(1e4).fill("x".repeat(1e7)))`, large},
		{`"x".repeat(1e5).replace(/x/g, "y".repeat(1e6))`, large},
		{`const y = "y".repeat(1e6); "x".repeat(1e5).replace(/x/g, () => y)`, large},
		{`"x".repeat(2e5).replaceAll("x", "$'")`, large},
		{`"x".repeat(1e6).replace("x", "$'".repeat(1e5))`, large},
		{`String.raw({ raw: { length: 2 ** 40 } })`, many},
		{`new Uint8Array(1e6).join("x".repeat(1e5))`, large},
		{`Log([...new Uint8Array(1e7)])`, many},
		{`new ArrayBuffer(JSON.parse("[1e12]"))`, large},
		{`String({ toString: Object.prototype.toLocaleString })`, nested},
		{`"x".repeat(1e7).split("")`, many},
		{"let s = 'x'; for (;;) s = `${s}${s}`", large},
		{"let list = ''; for (let i = 0; i < 40; i++) list += `${list}Row ${i}\\n`", large},
		{`doubled().indexOf("y")`, large},
		{`SendClientMessageToAll(-1, doubled())`, large},
		{`JSON.stringify([doubled()])`, large},
		{`Log(doubled(), [doubled()]); throw doubled()`, "1099511627776 characters"},
		{`Array(huge).fill(0)`, many},
		{`Array(huge).join("x")`, many},
		{`Array(1e4).fill("x".repeat(1e7)).join("")`, large},
		{`const a = []; a[4e9] = 1; a.forEach(() => {})`, many},
		{`const a = []; a.length = huge; JSON.stringify({ a })`, many},
		{`Log([...Array(huge)])`, many},
		{`new Set(Array(huge).keys())`, many},
		{`[].concat(Array(huge))`, many},
		{`[Array(huge)].flat()`, many},
		{`Array.from({ length: huge })`, many},
		{`Math.max.apply(null, { length: huge })`, many},
		{`Reflect.apply(Math.max, null, Array(huge))`, many},
		{`new ArrayBuffer(2 ** 40)`, large},
		{`new ArrayBuffer(1).transfer(2 ** 40)`, large},
		{`new Float64Array(2 ** 33)`, large},
		{`new (new Uint8Array(1).constructor)({ length: 2 ** 40 })`, large},
		{`Uint8Array.from({ length: 2 ** 40 })`, many},
		{`BigInt.asUintN(2 ** 40, -1n)`, large},
		{`1n << 2n ** 40n`, "RangeError"},
		{`JSON.parse("[".repeat(1e7))`, nested},
		{`JSON.stringify(deep())`, nested},
		{`JSON.stringify(cycle)`, "circular"},
		{`String(deep())`, nested},
		{`cycle.flat(Infinity)`, nested},
		{`const e = new Error(); e.message = e; Log("" + e)`, nested},
		{`const e = new Error(); e.message = e; throw e`, "Error"},
		{`eval("(".repeat(1e5))`, "SyntaxError"},
		{`const f = () => f() + 1; f()`, "too much recursion"},
		{`const f = () => [1].map(f); f()`, "too much recursion"},
	})
}

func TestContainedLoops(t *testing.T) {
	if !inLimitedProcess(t) {
		return
	}
	const stopped = "stopped after running for 300ms"
	expectMistakesContained(t, withLimits(300*time.Millisecond, 1<<30), [][2]string{
		{`for (;;) try { for (;;); } catch {}`, stopped + " without a break (script.timeout)"},
		{`const f = () => Promise.resolve().then(() => { f() }); f()`, stopped},
		{`return (async () => { for (;;) await 0 })()`, stopped},
		{`const f = () => queueMicrotask(f); f()`, stopped},
		{`/^(a+)+$/.test("a".repeat(60) + "!")`, "match timeout"},
		{`let a = []; for (let i = 0; i < 60; i++) a = [a, a]; JSON.stringify(a)`, stopped},
		{`let a = []; for (let i = 0; i < 60; i++) a = [a, a]; String(a)`, stopped},
	})
}

func TestContainedAllocationLoops(t *testing.T) {
	if !inLimitedProcess(t) {
		return
	}
	const stopped = "more memory than script.memory allows"
	expectMistakesContained(t, withLimits(time.Minute, 32<<20), [][2]string{
		{`const a = []; for (;;) a.push(new ArrayBuffer(8e6))`, stopped},
		{`const a = []; for (;;) a.push({ n: a.length })`, stopped},
		{"const a = [], s = 'x'.repeat(4e6); for (;;) a.push(`${s}!`)", stopped},
	})
}

// growLeak grows a leak by 1 MiB at a time until a line is logged.
func growLeak(t *testing.T, script, line string) *harness.Harness {
	h := harness.New(t, echoScript+`globalThis.kept = system.state("kept", () => ({ n: 0 }));`+script, withLimits(5*time.Second, 32<<20))
	h.AllowErrors()
	ann := h.Join("Ann")
	h.Eval(`kept.n = 7`)
	for fed, deadline := 0, time.Now().Add(time.Minute); h.Logged(line) == 0; fed++ {
		if time.Now().After(deadline) {
			t.Fatalf("%q was not logged", line)
		}
		if fed < 50 && h.Logged("reloading") == 0 {
			h.Eval(`leak.push(new Uint8Array(2 ** 20))`)
		} else {
			time.Sleep(10 * time.Millisecond) // the heap is watched in real time
			h.Settle()
		}
	}
	ann.SendHex(200, "07")
	harness.Equal(t, ann.Payloads(201), "07")
	h.Expect(`kept.n`, `7`)
	h.ExpectLogged(1, "reloading the gamemode, which holds more than script.memory", "limit=32MiB")
	return h
}

func TestContainedLeakIsReloadedAway(t *testing.T) {
	if inLimitedProcess(t) {
		h := growLeak(t, `globalThis.leak = []; setTimeout(() => {}, 1e9);`, "gamemode reloaded")
		h.ExpectLogged(1, "gamemode reloaded", `cancelled="1 timer (main.js:`)
		h.Expect(`leak.length`, `0`)
	}
}

func TestContainedLeakInStateIsKeptAndCannotGrow(t *testing.T) {
	if !inLimitedProcess(t) {
		return
	}
	h := growLeak(t, `globalThis.db = system.state("db", () => ({ accounts: {}, log: [], fed: 0 }));
		globalThis.leak = { push(item) { db.log.push(item); db.fed++ } };`, `system.state("db") fills script.memory`)
	h.Expect(`db.fed > 20 && db.log.length === db.fed`, `true`)
	h.ExpectThrow(`db.log.push(1)`, "not extensible")
	h.ExpectThrow(`db.log = [...db.log, 1]`, "fills script.memory")
	h.Eval(`db.accounts.ann = 5; db.log.length = 2`)
	h.Reload()
	h.Expect(`[db.accounts, db.log.push(1)]`, `[{"ann":5},3]`)
}

func TestContainedLeakInAMapCannotGrow(t *testing.T) {
	if !inLimitedProcess(t) {
		return
	}
	h := growLeak(t, `globalThis.seen = system.state("seen", () => new Map());
		globalThis.leak = { push(item) { seen.set(seen.size, item) } };`, `system.state("seen") fills script.memory`)
	h.ExpectThrow(`seen.set("new", 1)`, "fills script.memory")
	h.Expect(`[seen.set(0, "changed").get(0), seen.delete(1), seen.size > 20]`, `["changed",true,true]`)
}

func TestContainedLeakThatAReloadCannotFreeIsLogged(t *testing.T) {
	if inLimitedProcess(t) {
		growLeak(t, `globalThis.leak = kept.list ??= [];`, "a reload cannot free the memory")
	}
}

func TestContainedReloadsLeaveNothingBehind(t *testing.T) {
	if !inLimitedProcess(t) {
		return
	}
	h := harness.New(t, echoScript+`
		const s = system.state("s", () => ({ loads: 0, ticks: 0, said: 0 }));
		globalThis.s = s;
		s.loads++;
		const mine = system.playerState("mine", () => ({ list: [1, 2, 3] }));
		AddPlayerClass(0, 0, 0, 0, 0);
		OnPlayerResume(mine);
		OnPlayerText(() => { s.said++ });
		setInterval(() => s.ticks++, 1000);
		setTimeout(() => {}, 1e9);`)
	ann := h.Join("Ann")
	running := runtime.NumGoroutine()
	heapAfter := func(reloads int) int64 {
		for range reloads {
			h.Reload()
			ann.Forget()
		}
		// esbuild keeps each result, and a goroutine, for a moment of real time.
		for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > running; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("goroutines went from %d to %d", running, runtime.NumGoroutine())
			}
		}
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	// The log that the harness keeps is some 100 KiB of that.
	if before, after := heapAfter(20), heapAfter(1000); after > before+1<<20 {
		t.Errorf("the heap went from %d to %d", before, after)
	}
	h.Do(ann.Say("hi"))
	h.Net.Run(time.Second)
	h.Expect(`[s, ListRPCHandlers().length]`, `[{"loads":1021,"ticks":1,"said":1},2]`)
}
