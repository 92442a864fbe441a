package harness

import (
	"context"
	"log/slog"
	"strings"

	"knight/rpc"
)

// evalID is the custom RPC that carries [Harness.Eval], so tests must not use it.
const evalID = 253

// evalHook goes after a script, so that the script's line numbers stay right.
const evalHook = `
;HandleCustomRPC(253, (rpc) => {
  let outcome = "returned", text;
  try {
    text = JSON.stringify((0, eval)(new TextDecoder().decode(rpc.payload)), (_, v) =>
      typeof v === "bigint" ? v + "n" : v instanceof Uint8Array ? RPCHex(v) : v);
  } catch (e) { outcome = "threw"; text = e; }
  // Spaced out, or the log would hide a password in it.
  console.debug("eval: " + Array.from(outcome + " " + String(text)).join("\uFFFF"));
}, { max_size: 65535, rate_limit: 0 });`

// evaluation is how a piece of code ended. outcome is "returned", "threw" or "did not finish".
type evaluation struct{ outcome, text string }

// evalCatcher takes the results of Eval out of the log.
type evalCatcher struct {
	slog.Handler
	result *evaluation
}

func (c evalCatcher) Handle(ctx context.Context, r slog.Record) error {
	report, ok := strings.CutPrefix(r.Message, "eval: ")
	if !ok {
		return c.Handler.Handle(ctx, r)
	}
	c.result.outcome, c.result.text, _ = strings.Cut(strings.ReplaceAll(report, "\uFFFF", ""), " ")
	return nil
}

func (h *Harness) evaluate(code string) evaluation {
	h.evaluated = evaluation{"did not finish", "nothing was evaluated"}
	h.Machine.Post(func() {
		nobody := &rpc.Peer{ID: -1}
		h.World.RPC.Receive(h.Net.Now(), rpc.Packet{Peer: nobody, ID: evalID, Payload: []byte(code), Bits: 8 * len(code)})
	})
	h.Settle()
	return h.evaluated
}

// Eval runs code in the gamemode's global scope, and settles. It returns the result
// as JSON, with bytes as hex. The test fails if the code throws or does not finish.
func (h *Harness) Eval(code string) string {
	h.t.Helper()
	got := h.evaluate(code)
	if got.outcome != "returned" {
		h.t.Fatalf("%s\n%s: %s", code, got.outcome, got.text)
	}
	return got.text
}

// Expect fails the test unless code gives want: a result as [Harness.Eval]
// returns it, or the whole text of an error.
func (h *Harness) Expect(code, want string) {
	h.t.Helper()
	if got := h.evaluate(code).text; got != want {
		h.t.Errorf("%s\n got %s\nwant %s", code, got, want)
	}
}

// ExpectThrow fails the test unless code throws an error that has all the parts.
func (h *Harness) ExpectThrow(code string, parts ...string) {
	h.t.Helper()
	got := h.evaluate(code)
	name, _, _ := strings.Cut(got.text, ":")
	if got.outcome != "threw" || !strings.HasSuffix(name, "Error") || !containsAll(got.text, parts) {
		h.t.Errorf("%s\n got %s\nwant an error with %q", code, got.text, parts)
	}
}

// EvalIfRunning is [Harness.Eval] for a server that may be stalled or between two gamemodes.
// It reports whether the code has run. A throw still fails the test.
func (h *Harness) EvalIfRunning(code string) (result string, ran bool) {
	h.t.Helper()
	got := h.evaluate(code)
	if got.outcome == "threw" {
		h.t.Fatalf("%s\nthrew: %s", code, got.text)
	}
	return got.text, got.outcome == "returned"
}

// Attempt is [Harness.Eval] for code that may throw. If ok is false, text is the error.
func (h *Harness) Attempt(code string) (text string, ok bool) {
	got := h.evaluate(code)
	return got.text, got.outcome == "returned"
}
