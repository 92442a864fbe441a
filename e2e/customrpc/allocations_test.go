package customrpc

import (
	"fmt"
	"net/netip"
	"slices"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/rpc"
)

const allocationsScript = `
HandleCustomRPC(200, (rpc) => {
  const item = rpc.reader.read_int32(), amount = rpc.reader.read_int32();
  if (rpc.reader.valid()) SendCustomRPC(rpc.playerid, 201, RPCPack("i32", item, "i32", amount));
}, { rate_limit: 0 });
const news = new Uint8Array(256);
HandleCustomRPC(202, () => SendCustomRPC(-1, 203, news, { reliable: false }), { rate_limit: 0 });`

func allocationsOfRPC(h *harness.Harness, id uint8) float64 {
	packet := rpc.Packet{Peer: &h.World.Players.Get(0).Peer, ID: id, Payload: make([]byte, 8), Bits: 64}
	return testing.AllocsPerRun(100, func() { h.World.RPC.Receive(h.Net.Now(), packet) })
}

func TestEchoThroughJavaScriptStaysWithinItsAllocations(t *testing.T) {
	h := harness.New(t, allocationsScript)
	h.Join("Ann")
	const most = 30 // nearly all are goja's objects and stack
	if n := allocationsOfRPC(h, 200); n > most || h.World.RPC.Stats(201).Sent != 101 {
		t.Errorf("%v allocations for each of %d echoes", n, h.World.RPC.Stats(201).Sent)
	}
}

func TestBroadcastAllocatesNothingForEachPlayer(t *testing.T) {
	h := harness.New(t, allocationsScript)
	h.Join("Ann")
	alone := allocationsOfRPC(h, 202)
	for n := range 31 {
		h.Join(fmt.Sprint("Bot", n))
	}
	const growth = 8 // of the list of recipients, and of their queues
	if n := allocationsOfRPC(h, 202); n > alone+growth || h.World.RPC.Stats(203).Sent != 101*33 {
		t.Errorf("%v allocations for 32 players, and %v for one; %+v", n, alone, h.World.RPC.Stats(203))
	}
}

func TestRelayingSyncAllocatesNothing(t *testing.T) {
	const crowd = 30
	h := harness.New(t, "")
	for n := range crowd {
		h.Spawn(fmt.Sprint("Bot", n), geom.Vec3{X: float32(n)})
	}
	var codec protocol.Codec
	frame, err := codec.Parse(codec.Encode(&protocol.OnFootSync{Keys: 4}, protocol.Dialect{}))
	harness.Must(t, err)
	players := h.World.Players
	everyone := slices.Collect(players.All())
	everyoneMoves := func() {
		for _, p := range everyone {
			players.Dispatch(p, frame)
		}
	}
	h.Net.Run(time.Second)
	everyoneMoves()
	h.Settle()

	// The network's own copies would count.
	h.Net.Tap = func(_, _ netip.AddrPort, _ []byte) bool { return false }
	before := players.Get(0).Conn.Stats().MessagesSent
	const runs = 10
	round := func() {
		everyoneMoves()
		for due := true; due; {
			due = h.World.Timers.RunOne(h.Net.Now().Add(20 * time.Millisecond))
		}
	}
	allocs := testing.AllocsPerRun(runs, round)
	if sent := players.Get(0).Conn.Stats().MessagesSent - before; allocs != 0 || sent != (runs+1)*(crowd-1) {
		t.Errorf("%v allocations, while a viewer was sent %d messages", allocs, sent)
	}

	// No time passes, so the viewers run out of room, and senders are ranked.
	for range runs {
		round()
	}
	shed := players.Get(0).Conn.Stats().Shed
	allocs = testing.AllocsPerRun(runs, round)
	if allocs != 0 || players.Get(0).Conn.Stats().Shed == shed {
		t.Errorf("%v allocations with no room, while %d more were shed", allocs, players.Get(0).Conn.Stats().Shed-shed)
	}
}
