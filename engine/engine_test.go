package engine_test

import (
	"bytes"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/engine"
	"knight/internal/config"
	"knight/internal/machine/sim"
	"knight/internal/world"
	"knight/rpc"
)

// The rest of the engine is tested with a gamemode, in package e2e.
func TestABugCostsOneMessageOrTimer(t *testing.T) {
	var log bytes.Buffer
	net := sim.New(1)
	server := net.Host(netip.MustParseAddrPort("192.0.2.1:7777"))
	w := world.New(server, config.Default(), slog.New(slog.NewTextHandler(&log, nil)), net.Now())
	w.Paused = false
	server.Attach(engine.New(w))

	handled := 0
	_, err := w.RPC.Chain(200, func(p rpc.Packet) bool {
		handled += int(p.Payload[0])
		return true
	}, rpc.Options{MaxSize: 1})
	if err != nil {
		t.Fatal(err)
	}
	w.Timers.After(time.Millisecond, func() { panic("in a timer") })

	host := net.Host(netip.MustParseAddrPort("192.0.2.2:50000"))
	bot, err := client.New(host, server.Addr(), client.Options{Name: "Ann"})
	if err != nil {
		t.Fatal(err)
	}
	host.Attach(bot)
	net.Run(time.Second)
	for _, payload := range [][]byte{{1}, {}, {2}} {
		if err := bot.SendRPC(200, payload); err != nil {
			t.Fatal(err)
		}
	}
	net.Run(10 * time.Millisecond)
	if bugs := strings.Count(log.String(), "internal error"); handled != 3 || bugs != 2 {
		t.Errorf("handled %d, want 3; logged %d bugs, want 2:\n%s", handled, bugs, &log)
	}
}
