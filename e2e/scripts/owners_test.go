package scripts

// Two scripts share a world. A change to one leaves all that the other has alone.

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/operator/console"
	"knight/internal/samp/protocol"
)

// ownerScript registers one of each kind, under its name and its RPC id.
func ownerScript(name string, id int) string {
	return fmt.Sprintf(`const name = %q, id = %d;`, name, id) + `
const say = (what) => console.log(name + " " + what + ".");
const state = system.state("count", () => ({ loads: 0 }));
say("load " + ++state.loads);
CreateVehicle(411, 0, 0, 3, 0, 1, 1, -1);
CreateDynamicObject(1337, 0, 0, 3, 0, 0, 0);
AddPlayerClass(7, 0, 0, 3, 0);
SetServerRule(name, "on");
system.once("houses", () => say("once " + CreateVehicle(400, 9, 0, 3, 0, 1, 1, -1)));
setInterval(() => say("tick"), 1000);
OnPlayerText(() => { say("text"); });
OnPlayerResume(() => say("resume"));
HandleCustomRPC(id, () => say("plain"));
HandleRPC(200, () => say("chain"), { filter: { bytes: name } });
Command(name, {}, (playerid) => { ShowDialog(playerid, { body: name }).then((answer) => say("answer " + answer?.ok)); });
ConsoleCommand(name, {}, () => say("console"));
Cluster.subscribe("news", () => say("news"));
system.stop(() => say("stop"));
`
}

// expectWorking checks whether each registration of an ownerScript answers.
func expectWorking(t *testing.T, h *harness.Harness, bot *harness.Bot, name string, id uint8, want bool) {
	t.Helper()
	from := len(h.Log())
	h.Do(bot.Say("hello"))
	h.Do(bot.SendRPC(id, nil))
	h.Do(bot.SendRPC(200, []byte(name)))
	h.Console(name)
	h.Eval(`void Cluster.publish("news")`)
	h.Net.Run(time.Second)
	for _, what := range []string{"text", "plain", "chain", "console", "news", "tick"} {
		if got := strings.Contains(h.Log()[from:], name+" "+what+"."); got != want {
			t.Errorf("%s heard %s: %v, want %v", name, what, got, want)
		}
	}
}

const whatExists = `[[1, 2, 3, 4, 5].filter((id) => IsValidVehicle(id)), [1, 2, 3].filter((id) => IsValidDynamicObject(id)),
	["mode", "side"].filter((rule) => IsValidServerRule(rule))].join(" | ")`

func TestAScriptLoadsReloadsAndUnloadsBesideTheGamemode(t *testing.T) {
	h := harness.New(t, ownerScript("mode", 201))
	ann, bob := h.Join("Ann"), h.Join("Bob")
	h.Do(ann.Say("/mode"))
	expectGamemodeUntouched := func() {
		t.Helper()
		expectWorking(t, h, ann, "mode", 201, true)
		h.Expect(`GetPlayerDialogID(0) === AWAITED_DIALOG_ID`, "true")
		h.ExpectLogged(1, "mode load ")
		h.ExpectLogged(0, "mode resume")
		h.ExpectLogged(0, "mode stop")
	}
	expectClasses := func(want uint32) {
		t.Helper()
		if got := h.World.ServerVars.Game.ClassCount; got != want {
			t.Errorf("there are %d classes, want %d", got, want)
		}
	}

	side := h.Load("side.js", ownerScript("side", 202))
	expectGamemodeUntouched()
	expectWorking(t, h, bob, "side", 202, true)
	h.ExpectLogged(2, "side resume")
	h.Expect(whatExists, `"1,2,3,4 | 1,2 | mode,side"`)

	h.Do(bob.Say("/side"))
	side.Save(ownerScript("side", 203))
	expectGamemodeUntouched()
	expectWorking(t, h, bob, "side", 203, true)
	h.ExpectLogged(1, "side load 2.")
	h.ExpectLogged(1, "side once")
	h.Expect(`GetPlayerDialogID(1)`, "-1")
	h.Expect(whatExists, `"1,2,3,4 | 1,2 | mode,side"`)
	expectClasses(2)

	h.Do(bob.Say("/side"))
	h.Expect(`GetPlayerDialogID(1) === AWAITED_DIALOG_ID`, "true")
	side.Unload()
	expectGamemodeUntouched()
	expectWorking(t, h, bob, "side", 203, false)
	h.ExpectLogged(2, "side stop")
	h.Expect(`GetPlayerDialogID(1)`, "-1")
	h.Expect(whatExists, `"1,2 | 1 | mode"`)
	expectClasses(1)

	h.Do(ann.AnswerDialog(true, -1, ""))
	h.ExpectLogged(1, "mode answer true.")

	// Its names are free again, and it starts without state.
	h.Load("side.js", ownerScript("side", 203))
	h.ExpectLogged(2, "side load 1.")
	h.ExpectLogged(2, "side once")
}

func TestAScriptOutlivesReloadsAndRestartsOfTheGamemode(t *testing.T) {
	h := harness.New(t, ownerScript("mode", 201))
	ann := h.Join("Ann")
	h.Load("side.js", ownerScript("side", 202))
	h.Do(ann.Say("/side"))
	h.Save(``)
	h.Expect(whatExists, `"2,3,4 | 2 | side"`)
	h.Do(ann.AnswerDialog(true, -1, ""))
	h.ExpectLogged(1, "side answer true.")

	h.Console("gmx")
	h.Until("the restart", func() bool { return h.Logged("gamemode restarted") == 1 })
	h.Net.Run(time.Second)
	h.Expect(whatExists, `"3,4 | 2 | side"`)
	expectWorking(t, h, ann, "side", 202, true)
	h.ExpectLogged(1, "side load")
	h.ExpectLogged(1, "side resume")

	h.ExpectLogged(0, "side stop")
	harness.Must(t, h.AwaitStop(h.Host.Stop))
	h.ExpectLogged(1, "side stop")
}

func TestAScriptCannotTakeTheHandlersOfAnother(t *testing.T) {
	h := harness.New(t, ownerScript("mode", 201))
	h.AllowErrors()
	ann := h.Join("Ann")
	h.Load("side.js", `
HandleRPC(200, () => {}); HandleRPC(201, () => {});
console.log("removed", ClearRPCHandlers(200), RemoveCustomRPC(201), ClearRPCHandlers(201));`)
	h.ExpectLogged(1, "removed 1 0 1")

	for _, code := range []string{`HandleCustomRPC(201, () => {})`, `DefineRPC(201, "Give", {}).handle(() => {})`, `Command("mode", {}, () => {})`} {
		err := h.Await(h.Beside("thief.js", `CreateVehicle(411, 0, 0, 3, 0, 1, 1, -1); SetServerRule("side", "on");`+code).Host.Start)
		harness.Contains(t, fmt.Sprint(err), "thief.js:1", "main.js:")
		h.Expect(whatExists, `"1,2 | 1 | mode"`)
	}
	expectWorking(t, h, ann, "mode", 201, true)
}

func TestAScriptThatNoLongerLoadsDoesNotStopTheGame(t *testing.T) {
	h := harness.New(t, ownerScript("mode", 201))
	h.AllowErrors()
	ann := h.Join("Ann")
	const failsInRain = `if (GetConsoleVarAsInt("weather") === 8) throw new Error("wet");`
	side := h.Load("side.js", failsInRain+ownerScript("side", 202))
	side.Save(`throw new Error("broken")`)
	expectWorking(t, h, ann, "side", 202, true)

	h.Save(ownerScript("mode", 201) + `SetWeather(8);`)
	if h.World.Meters.Failure == nil {
		t.Error("the gamemode's reload hid the script's failure")
	}
	side.Save(`throw new Error("broken")`)
	h.ExpectLogged(1, "the script stays off", "wet")
	expectWorking(t, h, ann, "side", 202, false)
	expectWorking(t, h, ann, "mode", 201, true)

	side.Save(ownerScript("side", 202))
	h.ExpectLogged(1, "side load 3.")
	if failure := h.World.Meters.Failure; failure != nil {
		t.Errorf("still shown: %v", failure)
	}
}

func TestChangesOfSeveralScriptsTakeTurns(t *testing.T) {
	slow := func(name string) string {
		return fmt.Sprintf(`console.log("turn: %s"); await new Promise((go) => setTimeout(go, 300)); console.log("turn: end");`, name)
	}
	h := harness.New(t, ``)
	first, second, third := h.Load("a.js", "// empty"), h.Load("b.js", `system.stop(() => console.log("turn: b"))`), h.Beside("c.js", slow("c"))
	first.Write(slow("a"))
	h.Write("main.js", slow("mode"))
	finished := 0
	h.Machine.Post(func() {
		first.Host.Reload()
		third.Host.Start(func(error) { finished++ })
		second.Host.Unload(func() { finished++ })
		h.Host.Reload()
	})
	h.Until("all changes", func() bool { return finished == 2 && !h.World.Paused() })
	var turns []string
	for _, rest := range strings.Split(h.Log(), "turn: ")[1:] {
		turns = append(turns, strings.Fields(rest)[0])
	}
	harness.Equal(t, turns, "a", "end", "mode", "end", "b", "c", "end")
}

func TestAScriptsSettingsLieOverTheGamemodes(t *testing.T) {
	h := harness.New(t, `SetWeather(5); SetWorldTime(3);`)
	ann := h.Join("Ann")
	side := h.Load("side.js", `SetWeather(GetConsoleVarAsInt("weather") + 2);`)
	h.Eval(`SetWorldTime(20)`)
	h.Reload()
	h.Expect(`GetConsoleVarAsInt("weather")`, "7")
	side.Unload()
	var sent []uint8
	for _, m := range harness.Received[protocol.SetWeather](ann) {
		sent = append(sent, m.Weather)
	}
	harness.Equal(t, sent, 7, 5)
	h.Expect(`GetConsoleVarAsString("worldtime")`, `"20:00"`)
}

func TestAReloadLeavesTheJoinsAndReadsOfAnotherScriptAlone(t *testing.T) {
	h := harness.New(t, `OnPlayerJoining(async () => { console.log("asked"); await new Promise((go) => setTimeout(go, 2000)); });`)
	side := h.Load("side.js", "// empty")
	joining := h.Connect(client.Options{Name: "Ann"})
	h.Until("the question", func() bool { return h.Logged("asked") == 1 })
	h.Eval(`void (async () => {
		for (let n = 0; n < 100; n++) { await Store.set("n", n); await Store.get("n"); await new Promise((go) => setTimeout(go, 1)); }
		console.log("all read");
	})()`)
	side.Save("// still empty")
	harness.Must(t, joining.Outcome())
	h.ExpectLogged(1, "asked")
	h.ExpectLogged(1, "all read")
}

func TestAProfileLeavesOutOtherScripts(t *testing.T) {
	// The profiler samples in real time, so each function runs for many of its periods.
	busy := func(name string) string {
		return fmt.Sprintf(`ConsoleCommand(%q, {}, function %[1]s() { for (let i = 0; i < 1e6; i++); });`, name)
	}
	h := harness.New(t, busy("modeWork"))
	h.Load("side.js", busy("sideWork"))
	var lines []string
	caller := console.Caller{Print: func(line string) { lines = append(lines, line) }}
	h.Machine.Post(func() { h.Operator.Console.Run(caller, "profile 1") })
	h.Console("modeWork")
	h.Console("sideWork")
	h.Net.Run(time.Second)
	if table := strings.Join(lines, "\n"); !strings.Contains(table, "modeWork (main.js:1)") || strings.Contains(table, "sideWork") {
		t.Errorf("the profile is:\n%s", table)
	}
}

// The time should be the same beside a gamemode of any size.
func BenchmarkUnloadSmallScript(b *testing.B) {
	const fill = `for (let i = 0; i < %d; i++) {
	CreateDynamicObject(1337, i %% 3000, i / 100, 3, 0, 0, 0);
	if (i %% 2) { OnPlayerText(() => {}); HandleRPC(200, () => {}); setTimeout(() => {}, 2e9); }
}`
	for _, size := range []int{10, 100_000} {
		b.Run(fmt.Sprint("beside", size), func(b *testing.B) {
			h := harness.New(b, "", func(s *harness.Setup) { s.Config.Script.Memory = 4 << 30 })
			h.Eval(fmt.Sprintf(fill, size))
			var times []time.Duration
			for b.Loop() {
				side := h.Load("side.js", fmt.Sprintf(fill, 100))
				began := time.Now()
				harness.Must(b, h.AwaitStop(side.Host.Unload))
				times = append(times, time.Since(began))
			}
			// The loads would hide it in ns/op.
			b.ReportMetric(0, "ns/op")
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2]), "median-ns/unload")
		})
	}
}
