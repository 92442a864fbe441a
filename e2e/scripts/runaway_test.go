package scripts

import (
	"testing"

	"knight/internal/dev/harness"
)

func TestAChainOfCallsThatDoublesIsEnded(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `
		globalThis.open = 0;
		const twice = () => { open--; f(); f(); };
		globalThis.f = () => { Files.read("../refused").then(twice, twice); open++; };`)
	h.AllowErrors()
	h.Eval(`f()`)
	h.Until("the chain has ended", func() bool { return h.Eval(`open`) == "0" })
	if h.Logged("60000 calls were waiting") == 0 {
		t.Error("the log does not name the cause")
	}
	h.Eval(`Files.read("absent").then((text) => { globalThis.read = text })`)
	h.Until("the next call has worked", func() bool { return h.Eval(`globalThis.read === null`) == "true" })
}

func TestAHandlerThatRegistersItselfKeepsOneCopy(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `
		globalThis.runs = 0;
		globalThis.other = 0;
		function again() { runs++; for (let i = 0; i < 500; i++) OnPlayerText(again); }
		OnPlayerText(() => { other++ });
		OnPlayerText(again);`)
	h.AllowErrors()
	ann := h.Join("Ann")
	h.Do(ann.Say("one"))
	h.Do(ann.Say("two"))
	h.ExpectLogged(1, "main.js:4", "only its first is kept")
	h.Eval(`runs = 0`)
	h.Do(ann.Say("three"))
	h.Expect(`[runs <= 2, other]`, `[true,3]`)
}

func TestReplacedHandlersDoNotCountForTheLimit(t *testing.T) {
	t.Parallel()
	h := harness.New(t, `globalThis.off = OnPlayerText(() => {}); off.enabled = false;`)
	for range 21 {
		h.Eval(`for (let i = 0; i < 10000; i++) { HandleRPC(200, () => {}); ClearRPCHandlers(200) }`)
	}
	h.Expect(`[off.enabled, off.remove()]`, `[false,true]`)
}
