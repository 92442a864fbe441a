package operator

import (
	"context"
	"log/slog"
	"net/netip"
	"strings"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/machine/work"
	"knight/internal/samp/protocol"
	"knight/internal/samp/query"
)

// panicLog plants a bug in whatever logs a certain message.
type panicLog struct {
	slog.Handler
	at string
}

func (l panicLog) Handle(ctx context.Context, r slog.Record) error {
	if r.Message == l.at {
		panic("planted")
	}
	return l.Handler.Handle(ctx, r)
}

// failureCounter counts the failures that the harness reports, without failing the test.
type failureCounter struct {
	testing.TB
	failures int
}

func (w *failureCounter) Error(...any)          { w.failures++ }
func (w *failureCounter) Errorf(string, ...any) { w.failures++ }

func TestAPanicIsSurvivedLoggedCountedAndFailsItsTest(t *testing.T) {
	t.Parallel()
	const script = `
		HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, [1]));
		HandleCustomRPC(210, () => { try { Log("bug"); } catch {} });
		HandleCustomRPC(211, async () => { await null; Log("bug"); });`
	send := func(id uint8) func(*harness.Harness, *harness.Bot) {
		return func(h *harness.Harness, b *harness.Bot) { h.Do(b.SendRPC(id, nil)) }
	}
	for name, c := range map[string]struct {
		at    string
		cause func(*harness.Harness, *harness.Bot)
	}{
		"a handler":      {"bug", send(210)},
		"after an await": {"bug", send(211)},
		"a stock RPC": {"RCON login failed", func(_ *harness.Harness, b *harness.Bot) {
			b.Send(&protocol.RconCommand{Text: "login wrong"})
		}},
		"a query": {"RCON login failed", func(h *harness.Harness, _ *harness.Bot) {
			request := append([]byte("SAMP\x00\x00\x00\x00\x00\x00"), query.OpRcon, 1, 0, 'x', 0, 0)
			h.Net.Host(netip.MustParseAddrPort("198.51.100.1:1")).Send(harness.Addr, request)
		}},
		"a handshake": {"client refused", func(h *harness.Harness, _ *harness.Bot) {
			h.Connect(client.Options{Name: "Stranger", Password: "wrong"})
		}},
		"posted work": {"", func(h *harness.Harness, _ *harness.Bot) { h.World.Env.Post(func() { panic("planted") }) }},
		"slow work":   {"", func(h *harness.Harness, _ *harness.Bot) { h.World.Env.Go(func() func() { panic("planted") }) }},
		"slow work that someone waits for": {"", func(h *harness.Harness, _ *harness.Bot) {
			_ = work.Try(h.World.Env, func() error { panic("planted") })
		}},
		"the end of slow work": {"", func(h *harness.Harness, _ *harness.Bot) {
			h.World.Env.Go(func() func() { return func() { panic("planted") } })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			witness := &failureCounter{TB: t}
			t.Cleanup(func() {
				if witness.failures == 0 {
					t.Error("the harness would have passed this test")
				}
			})
			h := harness.New(witness, script, func(s *harness.Setup) {
				s.Config.Server.Password, s.Config.Rcon.Password = "sesame", "a long password"
				s.Log = slog.New(panicLog{s.Log.Handler(), c.at})
			})
			h.AllowErrors()
			bot := h.JoinAs(client.Options{Name: "Ann", Password: "sesame", ClientMod: true})
			c.cause(h, bot)
			h.Settle()
			send(200)(h, bot)
			harness.Equal(t, bot.Payloads(201), "01")
			if bugs := h.World.Meters.InternalErrors; bugs != 1 || h.Logged("internal error", "error=planted") != 1 || !strings.Contains(h.Log(), "panics_test.go") {
				t.Errorf("want one panic, logged with its stack; counted %d", bugs)
			}
		})
	}
}

func TestPanicsHaveAMetric(t *testing.T) {
	t.Parallel()
	a := startAdmin(t, "")
	a.World.Meters.InternalErrors = 3
	a.expect(a.withToken("GET /metrics", ""), 200, "\nknight_internal_errors_total 3\n")
	a.World.Meters.InternalErrors = 0
}
