package scripts

import (
	"fmt"
	"testing"
	"time"

	"knight/internal/dev/harness"
)

// taskScript declares the task "ping", which logs its version and data.
func taskScript(version, more string) string {
	return fmt.Sprintf("globalThis.ping = system.task('ping', (data) => Log('ran', %q, data));\n%s", version, more)
}

const failsToLoad = `;throw new Error("on purpose")`

func TestTaskKeepsItsDeadlineAndRunsTheNewestCodeOnce(t *testing.T) {
	h := harness.New(t, taskScript("v1", ""))
	h.AllowErrors()
	h.Eval(`{ const data = { n: 1 }; ping.after(5000, data); data.n = 2; }`)
	h.Net.Run(2 * time.Second)
	h.Save(taskScript("v2", ""))
	h.Save(taskScript("v3", failsToLoad))
	h.Save("not a script(")
	h.Net.Run(2600 * time.Millisecond)
	h.ExpectLogged(0, "ran")
	h.Net.Run(300 * time.Millisecond)
	h.ExpectLogged(1, "ran v2 {n: 1}")
	h.Save(taskScript("v4", ""))
	h.Net.Run(time.Minute)
	h.ExpectLogged(1, "ran")
}

func TestTasksThatComeDueInAReloadRunAfterItInOrder(t *testing.T) {
	const script = `
		const order = system.state("order", () => []);
		globalThis.order = order;
		globalThis.add = system.task("add", (n) => order.push(n));
		OnPlayerResume(() => order.push("resumed"));
		const sleep = () => new Promise((done) => setTimeout(done, 1000));
		system.stop(sleep);
		system.start(({ reload }) => reload && sleep());`
	h := harness.New(t, script)
	h.Join("Ann")
	h.Eval(`add.after(1500, 3); add.after(500, 1); add.after(500, 2)`)
	h.Reload()
	h.Net.Run(3 * time.Second)
	h.Expect("order", `["resumed",1,2,3]`)
}

func TestFailedLoadLeavesTasksAsTheyWere(t *testing.T) {
	h := harness.New(t, taskScript("v1", `ping.every(10_000, "tick")`))
	h.AllowErrors()
	h.Eval(`ping.after(5000, "kept")`)
	h.Save(taskScript("v2", `ping.every(100, "tick"); ping.cancelAll(); ping.after(1, "added")`+failsToLoad))
	h.Net.Run(11 * time.Second)
	h.ExpectLogged(1, "ran v1 kept")
	h.ExpectLogged(1, "ran v1 tick")
	h.ExpectLogged(2, "ran")
}

func TestLoadTakesOverTasks(t *testing.T) {
	h := harness.New(t, taskScript("v", `ping.every(10_000, 100)`))
	const list = "ping.pending().map((run) => [run.id, run.data, Math.round(run.remaining / 1000)])"
	h.Eval(`ping.after(60_000, "jail"); ping.every(30_000, "from a handler")`)
	h.Net.Run(4 * time.Second)

	h.Save(taskScript("v", `ping.every(10_000, 100); ping.after(1, "jail")`))
	h.Expect(list, `[[1,100,6],[2,"jail",56],[3,"from a handler",26]]`)
	h.Save(taskScript("v", `ping.every(20_000, 100)`))
	h.Expect(list, `[[1,100,16],[2,"jail",56],[3,"from a handler",26]]`)
	h.Save(taskScript("v", `if (!ping.pending().length) ping.every(20_000, 100)`))
	h.Expect(list, `[[1,100,16],[2,"jail",56],[3,"from a handler",26]]`)
	h.Save(taskScript("v", `ping.every(20_000, 200); system.once("more", () => ping.after(9000, "jail"))`))
	h.Expect(list, `[[2,"jail",56],[3,"from a handler",26],[4,200,20],[5,"jail",9]]`)
	h.ExpectLogged(1, `repeating runs of task "ping" end`, "runs=1")
}

func TestLoadKeepsRepeatingTasksOfCodeThatItSkips(t *testing.T) {
	script := func(more string) string {
		return taskScript("v", `
			ping.every(1e6, "top");
			OnPlayerConnect((player) => ping.every(1e6, "connect", { player }));
			OnPlayerResume(async (player) => {
			  await new Promise((done) => setTimeout(done, 5));
			  ping.every(1e6, "resume", { player });
			});
			system.keyed("car", () => { ping.every(1e6, "keyed"); return CreateVehicle(411, 0, 0, 3, 0, 1, 1, -1); });`+more)
	}
	const once = `system.once("once", () => ping.every(1e6, "once"));`
	h := harness.New(t, script(""))
	h.AllowErrors()
	h.Join("Ann")
	h.Save(script(once + failsToLoad))
	h.Save(script(`system.once("throws", () => { ping.every(1e6, "undone"); throw new Error("on purpose"); })`))
	h.Save(script(once))
	h.Expect("ping.pending().map((run) => run.data)", `["top","keyed","connect","once","resume"]`)
}

func TestRepeatingTaskSurvivesThrowsAndCancelsItself(t *testing.T) {
	h := harness.New(t, `
		let turns = 0;
		const count = system.task("count", (data, id) => {
		  Log("turn", ++turns, data.fresh++);
		  if (turns === 3) count.cancel(id);
		  if (turns === 1) throw new Error("on purpose");
		});
		count.every(1000, { fresh: 0 });`)
	h.AllowErrors()
	h.Net.Run(10 * time.Second)
	h.ExpectLogged(3, "turn ")
	h.ExpectLogged(1, "turn 3 0")
	h.ExpectLogged(1, " ERR ", "main.js:6", "on purpose", "count")
}

func TestLaterVersionCancelsATask(t *testing.T) {
	const more = `globalThis.other = system.task("other", () => {}); globalThis.kept = system.state("kept", () => ({}));`
	h := harness.New(t, taskScript("v1", more))
	h.Eval(`kept.id = ping.after(5000)`)
	h.Save(taskScript("v2", more))
	h.Expect(`[other.cancel(kept.id), ping.cancel(), ping.cancel(null), ping.cancel(kept.id), ping.cancel(kept.id)]`, "[false,false,false,true,false]")
	h.Net.Run(time.Minute)
	h.ExpectLogged(0, "ran")
}

func TestTaskEndsWithItsPlayersSession(t *testing.T) {
	h := harness.New(t, taskScript("v", `OnPlayerDisconnect((id) => ping.after(1, "too late", { player: id }))`))
	ann := h.Join("Ann")
	h.Join("Bob")
	h.Eval(`for (const player of [0, 1]) ping.after(5000, GetPlayerName(player), { player })`)
	h.Expect(`[ping.after(1, "nobody", { player: 7 }), ping.cancelAll(7), ping.pending(7), ping.pending(1)[0].data]`, `[null,0,[],"Bob"]`)
	h.Reload()
	ann.Close()
	h.Net.Run(6 * time.Second)
	h.ExpectLogged(1, "ran v Bob")
	h.ExpectLogged(1, "ran")
	h.Expect(`[ping.every(9, 0, { player: 1 }), ping.every(9, 0), ping.cancelAll(1), ping.cancelAll()].slice(2)`, "[1,1]")
}

func TestTaskWaitsForAVersionThatHasItsName(t *testing.T) {
	h := harness.New(t, taskScript("v1", ""))
	h.Eval(`ping.after(1000, "late")`)
	h.Save("")
	h.ExpectLogged(1, " WRN ", `this version has no task "ping"`, "runs=1")
	h.Net.Run(time.Minute)
	h.Save(taskScript("v3", ""))
	h.ExpectLogged(1, "ran v3 late")
}

func TestTasksBelongToTheirScript(t *testing.T) {
	h := harness.New(t, taskScript("gamemode", `ping.after(30_000)`))
	beside := taskScript("beside", `ping.after(40_000); OnPlayerConnect((player) => ping.every(25_000, "tick", { player }));`)
	h.Load("beside.js", beside)
	unloaded := h.Load("unloaded.js", taskScript("unloaded", `ping.after(1000)`))
	h.Join("Ann")
	unloaded.Unload()
	h.ExpectLogged(1, " WRN ", `unloading the script cancels the pending runs of task "ping"`)

	h.Save(taskScript("gamemode", ""))
	h.Console("gmx")
	h.Net.Run(45 * time.Second)
	h.ExpectLogged(1, " WRN ", `the restart cancels the pending runs of task "ping"`)
	h.ExpectLogged(1, "ran beside undefined")
	h.ExpectLogged(1, "ran beside tick")
	h.ExpectLogged(2, "ran")
}

// The game goes on while a script beside the gamemode is slow to stop or load.
func TestTasksOfASlowScriptWaitForItsNextVersion(t *testing.T) {
	const slow = `
		const sleep = () => new Promise((done) => setTimeout(done, 1000));
		system.stop(sleep);
		OnPlayerText((id, text) => void ping.after(500, text));`
	h := harness.New(t, "")
	h.AllowErrors()
	script := h.Load("slow.js", taskScript("v1", slow))
	ann := h.Join("Ann")
	h.Do(ann.Say("same"))
	script.Save(taskScript("v2", slow+"await sleep()"+failsToLoad))
	h.Net.Run(1500 * time.Millisecond)
	h.Do(ann.Say("same"))
	h.ExpectLogged(0, "ran")
	h.Net.Run(2 * time.Second)
	h.ExpectLogged(2, "ran v1 same")
}

func TestTaskRefusesBadUse(t *testing.T) {
	h := harness.New(t, taskScript("v", ""))
	h.ExpectThrow(`system.task("ping", () => {})`, `task "ping" is declared twice`)
	h.ExpectThrow(`ping.after(1, { then: () => {} })`, "data.then is a function")
	h.ExpectThrow(`ping.after(1, new (class Car {})())`, "data is an instance of Car")
	h.ExpectThrow(`ping.after("soon")`, "ms must be a number")
	h.ExpectThrow(`ping.after(1, 0, { playerid: 0 })`, `unknown option "playerid"`)
	h.ExpectThrow(`ping.after(1, new Uint8Array(1 << 20))`, "over 1 MiB")
	h.Expect("ping.pending()", "[]")

	h.ExpectThrow(`for (let i = 0; i < 70; i++) ping.after(1e6, new Uint8Array(1e6))`, "over 64 MiB")
	h.Expect("ping.cancelAll()", "67")
	for range 10 {
		h.Eval(`for (let i = 0; i < 10_000; i++) ping.after(1e6)`)
	}
	h.ExpectThrow(`ping.after(1e6)`, "100000 runs are pending")
}
