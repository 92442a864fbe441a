package bench

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

// storeGamemode echoes RPC 200. RPC 202 starts its handlers, each of which saves
// an account once in a period, and 203 stops them and answers with their count.
const storeGamemode = `
HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload));
let running = false, saved = 0, handlers = [];
HandleCustomRPC(202, (rpc) => {
  const count = rpc.reader.read_int32(), period = rpc.reader.read_int32(), began = performance.now();
  running = true;
  saved = 0;
  handlers = Array.from({ length: count }, async (_, id) => {
    for (let due = began + period * id / count; running; due += period) {
      if (period > 0 && due > performance.now()) await new Promise((wake) => setTimeout(wake, due - performance.now()));
      await Store.set("account:" + id + ":" + (saved % 10), { money: saved, x: 1958.33, y: 1343.12, z: 15.36, name: "Player" + id });
      saved++;
    }
  });
});
HandleCustomRPC(203, async (rpc) => {
  running = false;
  await Promise.all(handlers);
  SendCustomRPC(rpc.playerid, 201, RPCPack("i32", saved));
});`

// BenchmarkStore has 100 handlers save on SQLite, in the folder for temporary
// files, and times the echo with and without them.
func BenchmarkStore(b *testing.B) {
	b.Run("5500 a second", func(b *testing.B) { benchmarkStore(b, 18) })
	b.Run("flat out", func(b *testing.B) { benchmarkStore(b, 0) })
}

func benchmarkStore(b *testing.B, periodMs byte) {
	const handlers = 100
	gamemode := filepath.Join(b.TempDir(), "main.js")
	harness.Must(b, os.WriteFile(gamemode, []byte(storeGamemode), 0o600))
	knightd := startKnightd(b, gamemode)
	var (
		quiet, loaded []time.Duration
		sets          int
		took          time.Duration
	)
	for n := 0; b.Loop(); n++ {
		bot := knightd.join(n)
		quiet = pacedRoundTrips(b, quiet, bot)
		began := time.Now()
		harness.Must(b, bot.bot.SendRPC(202, []byte{handlers, 0, 0, 0, periodMs, 0, 0, 0}))
		loaded = pacedRoundTrips(b, loaded, bot)
		sets += stopSaving(b, bot)
		took += time.Since(began)
		bot.Close()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(sets)/took.Seconds(), "sets/s")
	b.ReportMetric(p99Microseconds(quiet), "quiet-p99-µs")
	b.ReportMetric(p99Microseconds(loaded), "saving-p99-µs")
	b.ReportMetric(p99Microseconds(loaded)/p99Microseconds(quiet), "saving/quiet")
}

// pacedRoundTrips pauses after each echo. Without pauses, nearly all echoes would happen while
// the server is free, and hide the busy moments.
func pacedRoundTrips(b *testing.B, times []time.Duration, c *botCaller) []time.Duration {
	for range 1000 {
		times = append(times, c.roundTrip(b))
		time.Sleep(time.Millisecond)
	}
	return times
}

func stopSaving(b *testing.B, c *botCaller) (saved int) {
	harness.Must(b, c.bot.SendRPC(203, nil))
	for {
		datagram, err := c.read(c.bot.Step(time.Now()))
		harness.Must(b, err)
		if datagram != nil {
			c.bot.Receive(time.Now(), c.server, datagram)
			c.bot.Step(time.Now())
		}
		for event := c.bot.Poll(); event != nil; event = c.bot.Poll() {
			if reply, ok := event.(client.RPC); ok {
				return int(binary.LittleEndian.Uint32(reply.Payload))
			}
		}
		harness.Must(b, c.bot.Err())
	}
}

func p99Microseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)*99/100].Seconds() * 1e6
}
