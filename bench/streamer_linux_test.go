package bench

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

const (
	travellers = 200
	// travelSpeed is that of a car, in metres a second.
	travelSpeed = 30
	mapSide     = 6000
)

// scatter spreads objects evenly over the map, the same in every run.
const scatter = `
AddPlayerClass(0, 0, 0, 10, 0);
let seed = 1;
const place = () => ((seed = (seed * 48271) %% 2147483647) / 2147483647 - 0.5) * %d;
for (let n = 0; n < %d; n++) CreateDynamicObject(980, place(), place(), 10, 0, 0, 0);
`

// tour is knightd with bots that cross its map.
type tour struct {
	server  child
	bots    []*client.Bot
	created atomic.Int64
}

func startTour(b *testing.B, objects int) *tour {
	dir := b.TempDir()
	harness.Must(b, os.WriteFile(filepath.Join(dir, "main.js"), fmt.Appendf(nil, scatter, mapSide, objects), 0o600))
	t := &tour{server: start(b, dir, "main.js", fmt.Sprint("KNIGHT_SERVER_MAX_PLAYERS=", travellers), "KNIGHT_SCRIPT_TIMEOUT=5s")}
	random := rand.New(rand.NewPCG(1, 2))
	for n := range travellers {
		var codec protocol.Codec
		bot, err := client.Dial(b.Context(), t.server.addr.String(), client.Options{Name: fmt.Sprint("Bot", n), Trace: func(body []byte, bits int) {
			if f, err := codec.Parse(body, bits); err == nil && f.Kind == (*protocol.CreateObject)(nil).Kind() {
				t.created.Add(1)
			}
		}})
		harness.Must(b, err)
		t.bots = append(t.bots, bot)
		harness.Must(b, bot.Spawn(0))
		for spawned := false; !spawned; {
			event, err := bot.Next(b.Context())
			harness.Must(b, err)
			_, spawned = event.(client.Spawned)
		}
		// Far enough from the edge to stay among objects for the whole run.
		harness.Must(b, bot.Teleport(client.Vec3{X: (random.Float32() - 0.5) * 4000, Y: (random.Float32() - 0.5) * 4000, Z: 10}))
	}
	for _, bot := range t.bots {
		y, x := math.Sincos(random.Float64() * 2 * math.Pi)
		harness.Must(b, bot.MoveTo(client.Vec3{X: float32(x) * 15000, Y: float32(y) * 15000, Z: 10}, travelSpeed))
	}
	return t
}

// measure ends the tour, and returns the server's share of a core in percent
// and how many objects the bots got each second.
func (t *tour) measure(b *testing.B) (percent, perSecond float64) {
	drain := func(d time.Duration) {
		for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(100 * time.Millisecond) {
			for _, bot := range t.bots {
				for bot.Poll() != nil {
					harness.Must(b, bot.Err())
				}
			}
		}
	}
	drain(5 * time.Second) // until every bot has its first objects
	began, cpu, created := time.Now(), t.server.cpu(), t.created.Load()
	drain(15 * time.Second)
	seconds := time.Since(began).Seconds()
	percent, perSecond = 100*(t.server.cpu()-cpu).Seconds()/seconds, float64(t.created.Load()-created)/seconds
	for _, bot := range t.bots {
		harness.Must(b, bot.Err())
		bot.Close()
	}
	return percent, perSecond
}

func BenchmarkStreamer(b *testing.B) {
	for b.Loop() {
		floor, _ := startTour(b, 0).measure(b)
		full := startTour(b, 100_000)
		percent, perSecond := full.measure(b)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(floor, "floor-%CPU")
		b.ReportMetric(percent, "%CPU")
		b.ReportMetric(percent-floor, "streamer-%CPU")
		b.ReportMetric(percent/floor, "CPU/floor")
		b.ReportMetric(perSecond, "objects/s")
		b.ReportMetric(full.server.residentMiB(), "MiB")
	}
}
