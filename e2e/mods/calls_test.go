package mods

import (
	"fmt"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
)

func (r *channelRig) startCall(name string, payload ...byte) {
	r.t.Helper()
	_, err := r.mod.StartCall(name, payload, time.Minute)
	harness.Must(r.t, err)
}

// expectAnswer takes a result in hex, or a failure's code and text.
func (r *channelRig) expectAnswer(want string) {
	r.t.Helper()
	end := nextEvent[client.CallEnded](r)
	got := fmt.Sprintf("%x", end.Result)
	if end.Failure != nil {
		got = end.Failure.Error()
	}
	if got != want {
		r.t.Errorf("the call ended with %q, want %q", got, want)
	}
}

func TestChannelCallsFromAMod(t *testing.T) {
	r := newChannelRig(t, `
HandleModCall("echo", (id, payload, call) => { seen.push(call); return payload; }, { max_size: 2, rate_limit: 2 });
HandleModCall("slow", async () => { await new Promise((go) => setTimeout(go, 500)); return [7]; });
HandleModCall("void", () => {});
HandleModCall("poor", () => { throw new ModError("poor", "No cash"); });
class Closed extends ModError {}
HandleModCall("closed", async () => { await 0; throw new Closed("closed"); });
HandleModCall("bug", () => { throw Object.assign(new Error("secret"), { code: "x" }); });
HandleModCall("late_bug", async () => { await 0; null.secret; });
HandleModCall("relayed", () => CallMod(9, "a"));
HandleModCall("text", () => "secret");
HandleModCall("huge", async () => new Uint8Array(61441));
HandleModCall("sealed", () => {}, { secure: true });
HandleModCall("never", () => new Promise(() => {}));`)
	r.AllowErrors()
	const internal = "internal: the gamemode's handler failed"
	for _, c := range [][2]string{
		{"slow", "07"}, {"void", ""}, {"poor", "poor: No cash"}, {"closed", "closed: closed"},
		{"bug", internal}, {"late_bug", internal}, {"relayed", internal}, {"text", internal}, {"huge", internal},
		{"sealed", "not_secure: it needs the secure channel"},
		{"nothing", "unhandled: the gamemode has no handler of that name"}, {"never", "timeout: no answer came in time"},
	} {
		r.startCall(c[0])
		r.expectAnswer(c[1])
	}
	r.ExpectLogged(1, "Error: secret", "main.js")
	r.ExpectLogged(1, "ModError: the player is not connected", "main.js")
	r.ExpectLogged(1, "the handler's result must be")
	r.ExpectLogged(0, "No cash")

	r.startCall("echo", 1, 2, 3)
	r.expectAnswer("max_size: it is too large")
	for _, want := range []string{"0102", "0102", "rate_limit: too many in one second"} {
		r.startCall("echo", 1, 2)
		r.expectAnswer(want)
	}
	r.Expect(`seen[0]`, `{"mod":"inv","identity":null}`)
	r.Expect(`GetModStats().dropped`, `{"max_size":1,"not_secure":1,"rate_limit":1,"timeout":1,"unhandled":1}`)
	r.ExpectThrow(`HandleModCall("echo", () => {})`, "already has a handler", "main.js")
	r.ExpectThrow(`HandleModCall("two words", () => {})`, "a name is")
	r.Expect(`[new ModError("a") instanceof Error, String(new ModError("a", "b"))]`, `[true,"ModError: b"]`)
}

func TestChannelCallsToAMod(t *testing.T) {
	r := newChannelRig(t, ``, func(s *harness.Setup) { s.Config.Mods.CallsInFlight = 3 })
	r.Eval(`for (const n of [1, 2, 3, 4]) note(CallMod(0, "ask", [n], { timeout_ms: 2000 }))`)
	first, second, third := nextEvent[client.CallReceived](r), nextEvent[client.CallReceived](r), nextEvent[client.CallReceived](r)
	r.Do(r.mod.Fail(second.ID, client.ModError{Code: "no"}))
	r.Do(r.mod.Answer(first.ID, append(first.Payload, 9)))
	r.Net.Run(2 * time.Second)
	r.Do(r.mod.Answer(third.ID, nil))
	r.Expect(`[seen.splice(0), GetModStats().dropped]`, `[["busy","no","0109","timeout"],{"busy":1,"late":1,"timeout":1}]`)

	voice := r.hello(client.ModInfo{Name: "voice", Capabilities: []string{"mute"}})
	r.Eval(`note(CallMod(0, "mute")); note(CallMod(0, "mute", [], { mod: "inv" }));
		note(CallMod(0, "a", [], { mod: "x" })); note(CallMod(0, "a", [], { secure: true }))`)
	if a, b := nextEvent[client.CallReceived](r), nextEvent[client.CallReceived](r); a.Mod != voice || b.Mod != r.mod {
		t.Errorf("the calls went to %s and %s", a.Mod.Name(), b.Mod.Name())
	}
	r.Do(voice.Close())
	r.bot.Close()
	r.Settle()
	r.Join("Bob")
	r.Expect(`seen`, `["no_mod","not_secure","mod_unloaded","left"]`)
}

func TestChannelCallsEndWithTheGamemode(t *testing.T) {
	r := newChannelRig(t, `HandleModCall("never", () => new Promise(() => {}));`,
		func(s *harness.Setup) { s.Config.Mods.CallsInFlight = 1 })
	for _, replace := range []func(){r.Reload, r.restart, r.Reload} {
		r.startCall("never")
		r.startCall("never")
		r.expectAnswer("busy: too many are under way")
		r.Eval(`CallMod(0, "ask").finally(() => Log("settled"))`)
		old := nextEvent[client.CallReceived](r)
		replace()
		r.expectAnswer("reload: the gamemode was reloaded")

		r.Eval(`note(CallMod(0, "ask"))`)
		r.Do(r.mod.Answer(old.ID, []byte{1}))
		r.Do(r.mod.Answer(nextEvent[client.CallReceived](r).ID, []byte{2}))
		r.Expect(`seen`, `["02"]`)
	}
	r.ExpectLogged(0, "settled")
}

func TestChannelCallsUnderLoss(t *testing.T) {
	r := newChannelRig(t, `HandleModCall("echo", (id, payload) => payload, { rate_limit: 0 });`)
	r.Net.Conditions = sim.Conditions{Loss: 0.2, Duplicate: 0.2, Delay: 30 * time.Millisecond, Jitter: 60 * time.Millisecond}
	for i := range byte(100) {
		r.startCall("echo", i)
	}
	for i := range 100 {
		r.expectAnswer(fmt.Sprintf("%02x", i))
	}
}
