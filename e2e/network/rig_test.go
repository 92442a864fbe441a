package network

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/rpc"
)

// journalScript notes arrivals and departures in the global journal.
const journalScript = `
globalThis.journal = [];
OnPlayerConnect((id) => { journal.push("+" + GetPlayerName(id)); });
OnPlayerDisconnect((id, reason) => { journal.push("-" + GetPlayerName(id) + ":" + reason); });`

// handleInGo claims an id from Go, where a handler can spend virtual time.
func handleInGo(t *testing.T, h *harness.Harness, id, rateLimit int, fn func(rpc.Packet)) {
	t.Helper()
	_, err := h.World.RPC.Chain(id, func(p rpc.Packet) bool { fn(p); return true }, rpc.Options{MaxSize: 64, RateLimit: rateLimit})
	harness.Must(t, err)
}

func numbered(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }

// awaitRPCs waits for n custom RPCs, and fails if any more follow.
func awaitRPCs(t *testing.T, h *harness.Harness, bot *harness.Bot, n int) (all []client.RPC) {
	t.Helper()
	arrived := func() bool {
		all = append(all, harness.Events[client.RPC](bot)...)
		return len(all) >= n || bot.Err() != nil
	}
	h.Net.RunUntil(5*time.Minute, arrived)
	h.Net.Run(2 * time.Second)
	arrived()
	if len(all) != n || bot.Err() != nil {
		t.Fatalf("got %d RPCs, want %d; the bot's error is %v", len(all), n, bot.Err())
	}
	return all
}

// awaitNumbered waits for the payloads that start with 0 to n-1, in that order.
func awaitNumbered(t *testing.T, h *harness.Harness, bot *harness.Bot, n int) {
	t.Helper()
	for i, packet := range awaitRPCs(t, h, bot, n) {
		if !bytes.HasPrefix(packet.Payload, numbered(i)) {
			t.Fatalf("RPC %d carries %x", i, packet.Payload)
		}
	}
}

// silence loses all that an address sends from now on.
func silence(h *harness.Harness, addr netip.AddrPort) {
	h.Net.Tap = func(from, _ netip.AddrPort, _ []byte) bool { return from != addr }
}

func noRateLimits(s *harness.Setup) {
	s.Config.Limits.MessagesPerSecond, s.Config.Limits.BytesPerSecond = 0, 0
}
