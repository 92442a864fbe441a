package scripts

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/operator/console"
	"knight/rpc"
)

func withClientMod(name string) client.Options { return client.Options{Name: name, ClientMod: true} }

func withModules(modules map[string]string) harness.Option {
	return func(s *harness.Setup) { s.Modules = modules }
}

func TestScriptErrorsNameTheirPlace(t *testing.T) {
	h := harness.New(t, `const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
		HandleCustomRPC(200, () => { throw new Error("plain") });
		HandleCustomRPC(201, () => { Promise.reject(new Error("rejected")) });
		HandleCustomRPC(202, async () => { await sleep(10);
			throw new Error("awaited") });
		HandleCustomRPC(203, () => setTimeout(() => { throw new Error("timed") }, 10));
		HandleCustomRPC(204, () => { throw "text" });
		HandleCustomRPC(205, () => queueMicrotask(() => RPCPack("u8", 300)));
		HandleCustomRPC(206, async () => { try { await Promise.reject(new Error("caught")) } catch {} });
		let release; const gate = new Promise((resolve) => { release = resolve });
		HandleCustomRPC(207, async () => { await gate; throw new Error("woken by another") });
		HandleCustomRPC(208, () => release());`)
	h.AllowErrors()
	bob, ann := h.Join("Bob"), h.Join("Ann")
	for id := uint8(200); id <= 207; id++ {
		ann.SendHex(id, "")
	}
	bob.SendHex(208, "")
	for _, parts := range [][]string{
		{"main.js:2:", "Error: plain", "rpc=200"},
		{"main.js:3:", "unhandled rejection: Error: rejected", "rpc=201"},
		{"main.js:5:", "Error: awaited", "rpc=202"},
		{"main.js:6:", "Error: timed", "rpc=203"},
		{"main.js:7:", `threw "text"`, "rpc=204"},
		{"main.js:8:", "RPCPack: argument 2", "rpc=205"},
		{"main.js:11:", "woken by another", "rpc=207"},
	} {
		h.ExpectLogged(1, append(parts, "ERR", "player=1", "name=Ann")...)
	}
	h.ExpectLogged(7, " ERR ")
}

func TestScriptErrorInImportedTypeScript(t *testing.T) {
	h := harness.New(t, "import { buy } from './lib/shop';\nHandleCustomRPC(200, function onBuy() { buy({ price: 1 }) });",
		withModules(map[string]string{"lib/shop.ts": `interface Item {
  price: number;
}

export function buy(item: Item): void {
  const price: number = item.price;
  throw new Error("sold out at " + price);
}`}))
	h.AllowErrors()
	h.Join("Ann").SendHex(200, "")
	want := regexp.MustCompile(`ERR lib/shop.ts:7: Error: sold out at 1 .*\n.*throw new Error\("sold out at " \+ price\);\n.*\^\n` +
		`.*at buy \(lib/shop.ts:7\)\n.*at onBuy \(main.js:2\)\n`)
	if !want.MatchString(h.Log()) {
		t.Errorf("the log does not match %v", want)
	}
}

func TestScriptErrorsSuggestNames(t *testing.T) {
	for code, want := range map[string]string{
		`SendClientMesage(0, 0, "")`:      "did you mean SendClientMessage?",
		`settimeout(() => {})`:            "did you mean setTimeout?",
		`system.playerstate("a")`:         "did you mean playerState?",
		`RPCReader([]).readInt32()`:       "did you mean read_int32?",
		`console.lgo(1)`:                  "did you mean log?",
		`new name[24]`:                    "name is not defined",
		`SetTimer("f", 1, true)`:          "use setTimeout(",
		`OnGameModeInit(() => {})`:        "system.start(",
		`Buffer.from("a")`:                "use Uint8Array",
		`OnPlayerSpawn = (p) => {}`:       "register a handler: OnPlayerSpawn(",
		`const OnPlayerSpawn = (p) => {}`: "register a handler: OnPlayerSpawn((p) =>",
		`CMD:heal(playerid, params[]) {}`: `Command("heal", {}, (playerid, args) =>`,
		`nothingLikeThisAtAll()`:          "is not defined",
		`({}).remove()`:                   "has no member 'remove'",
		`function OnPlayerConnect(p) {}`:  "OnPlayerConnect(",
	} {
		_, err := harness.Try(t, code)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "did you") != strings.Contains(want, "did you") {
			t.Errorf("%s: got %v, want %s", code, err, want)
		}
	}
}

func TestScriptRepeatsAreCounted(t *testing.T) {
	h := harness.New(t, `
		HandleCustomRPC(200, () => { throw new Error("again") }, { rate_limit: 0 });
		let n = 0;
		HandleCustomRPC(201, () => { throw new Error("new " + n++) }, { rate_limit: 0 });`)
	h.AllowErrors()
	ann := h.Join("Ann")
	ann.SendBurst(200, 100)
	ann.SendBurst(201, 100)
	h.Net.Run(20 * time.Second)
	h.ExpectLogged(2, "Error: again")
	h.ExpectLogged(1, "Error: again", "repeated=99")
	h.ExpectLogged(31, "Error: new")
	h.ExpectLogged(1, "69 more script errors")
}

func TestScriptSlowHandlerIsNamed(t *testing.T) {
	h := harness.New(t, `
		HandleCustomRPC(200, (rpc) => SendCustomRPC(0, 201, rpc.payload));
		Command("slow", {}, async () => { SendCustomRPC(0, 201, [80]) });`)
	// The payload says for how many milliseconds sending it holds up the handler.
	_, err := h.World.RPC.Chain(201, func(p rpc.Packet) bool {
		h.Machine.Spend(time.Duration(p.Payload[0]) * time.Millisecond)
		return true
	}, rpc.Options{Direction: rpc.Outgoing, MaxSize: 1})
	harness.Must(t, err)
	ann := h.Join("Ann")
	ann.SendBurst(200, 1, 49)
	h.ExpectLogged(0, "slow handler")
	ann.SendBurst(200, 5, 70)
	h.Net.Run(time.Second)
	h.ExpectLogged(1, "WRN", "main.js:2:", "slow handler", "rpc=200")
	h.ExpectLogged(1, "it took 70ms")
	ann.ExpectReply("/slow")
	h.ExpectLogged(1, "WRN", "main.js:3:", "slow handler")
}

func TestScriptLoadHasADeadline(t *testing.T) {
	_, err := harness.Try(t, "\nsystem.start(() => new Promise(() => {}));")
	if err == nil || !strings.Contains(err.Error(), "main.js:2:") || !strings.Contains(err.Error(), "did not finish within 5s") {
		t.Errorf("got %v", err)
	}
}

func TestScriptProfile(t *testing.T) {
	h := harness.New(t, `import { grind } from "./lib/mill"; globalThis.grind = grind;`, withModules(map[string]string{
		"lib/mill.ts": "type N = number;\n\nexport function grind(n: N) {\n  for (let i = 0; i < n; i++) n += 0;\n}",
	}))
	var said string
	run := func(line string) {
		h.Machine.Post(func() {
			h.Operator.Console.Run(console.Caller{Print: func(line string) { said += line + "\n" }}, line)
		})
		h.Settle()
	}
	run("profile soon")
	// The profiler samples in real time, so the work grows until it has been seen.
	for work := "1e6"; !strings.Contains(said, "grind") && len(work) < 12; work += "*3" {
		run("profile 2")
		run("profile")
		h.Eval("grind(" + work + ")")
		h.Net.Run(2 * time.Second)
	}
	for _, want := range []string{"Usage: profile [SCRIPT] [SECONDS]", "being taken already", " of 2s\n", "grind (lib/mill.ts:4)"} {
		if !strings.Contains(said, want) {
			t.Errorf("%q is not in:\n%s", want, said)
		}
	}
	run("reload")
	h.ExpectLogged(1, "gamemode reloaded")
}

func TestScriptRejectionIsFoundAmongManyThatAreHandled(t *testing.T) {
	h := harness.New(t, `HandleCustomRPC(200, () => {
		const many = Array.from({ length: 1000 }, () => Promise.reject(new Error("expected")));
		Promise.reject(new Error("overlooked"));
		Promise.allSettled(many);
	});`)
	h.AllowErrors()
	h.Join("Ann").SendHex(200, "")
	h.ExpectLogged(1, "unhandled rejection", "overlooked")
	h.ExpectLogged(0, "unhandled rejection", "expected")
}

func TestScriptThrowWithoutAStackSaysHowToGetOne(t *testing.T) {
	_, err := harness.Try(t, `throw "no map"`)
	if err == nil || !strings.Contains(err.Error(), `threw "no map" (throw an Error`) {
		t.Errorf("got %v", err)
	}
}
