package bench

import (
	"testing"
	"time"

	"knight/gamemodes"
	"knight/internal/dev/harness"
	"knight/rpc"
)

// payload is what the default gamemode echoes: 42 and 8.
var payload = []byte{42, 0, 0, 0, 8, 0, 0, 0}

// BenchmarkDrop times the router from the parsed frame on: up to the drop, or
// through the echo handler up to the queued reply.
func BenchmarkDrop(b *testing.B) {
	const batch = 200
	for _, c := range []struct {
		why     rpc.Reason
		options rpc.Options
	}{
		{rpc.Unhandled, rpc.Options{Direction: rpc.Outgoing}},
		{rpc.MaxSize, rpc.Options{MaxSize: 4}},
		{rpc.RateLimit, rpc.Options{MaxSize: 8, RateLimit: 1}},
	} {
		b.Run(c.why.String(), func(b *testing.B) {
			h := harness.New(b, "", harness.Gamemode(gamemodes.Files, "default"), func(s *harness.Setup) { s.Config.RPC.RateLimit = 0 })
			router := h.World.RPC
			_, err := router.Chain(210, func(rpc.Packet) bool { return true }, c.options)
			harness.Must(b, err)
			bot := h.Join("Ann")
			timeBatch := func(id uint8) time.Duration {
				packet := rpc.Packet{Peer: &h.World.Players.Get(bot.ID()).Peer, ID: id, Payload: payload, Bits: 8 * len(payload)}
				at, began := h.Net.Now(), time.Now()
				for range batch {
					router.Receive(at, packet)
				}
				return time.Since(began)
			}

			var delivered, dropped time.Duration
			for b.Loop() {
				delivered += timeBatch(200)
				dropped += timeBatch(210)
				h.Machine.Wake()
				h.Net.Run(100 * time.Millisecond)
				for bot.Poll() != nil {
					bot.Forget()
				}
			}
			total := uint64(b.N * batch)
			if echoes, drops := router.Stats(201).Sent, router.Stats(210).Dropped[c.why]; echoes != total || drops < total*99/100 {
				b.Fatalf("%d echoes and %d drops of %d each", echoes, drops, total)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(delivered)/float64(total), "delivered-ns")
			b.ReportMetric(float64(dropped)/float64(total), "dropped-ns")
			b.ReportMetric(float64(dropped)/float64(delivered), "dropped/delivered")
		})
	}
}
