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

// rig is an engine without a gamemode. Tests that need one are in package e2e.
type rig struct {
	t     *testing.T
	net   *sim.Network
	world *world.World
	log   bytes.Buffer // the server's and the bots'
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, net: sim.New(1)}
	host := r.net.Host(netip.MustParseAddrPort("192.0.2.1:7777"))
	r.world = world.New(host, config.Default(), slog.New(slog.NewTextHandler(&r.log, nil)), r.net.Now())
	r.world.Phase = world.Playing
	host.Attach(engine.New(r.world, engine.Hooks{}))
	return r
}

func (r *rig) do(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) settle() { r.net.Run(50 * time.Millisecond) }

func (r *rig) handle(id int, fn func(rpc.Packet)) {
	_, err := r.world.RPC.Chain(id, func(p rpc.Packet) bool { fn(p); return true }, rpc.Options{MaxSize: 256})
	r.do(err)
}

func (r *rig) join(name string) *client.Bot {
	host := r.net.Host(netip.AddrPortFrom(netip.MustParseAddr("192.0.2.2"), uint16(50000+r.world.Players.Len())))
	bot, err := client.New(host, r.world.Env.Addr(), client.Options{Name: name, Log: r.world.Log})
	r.do(err)
	host.Attach(bot)
	r.settle()
	return bot
}

func TestABugCostsOneMessageOrTimer(t *testing.T) {
	r, handled := newRig(t), 0
	r.handle(200, func(p rpc.Packet) { handled += int(p.Payload[0]) })
	r.world.Timers.After(time.Millisecond, func() { panic("in a timer") })
	bot := r.join("Ann")
	for _, payload := range [][]byte{{1}, {}, {2}} {
		r.do(bot.SendRPC(200, payload))
	}
	r.settle()
	if bugs := strings.Count(r.log.String(), "internal error"); handled != 3 || bugs != 2 {
		t.Errorf("handled %d, want 3; logged %d bugs, want 2:\n%s", handled, bugs, &r.log)
	}
}
