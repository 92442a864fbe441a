package bench

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"knight/internal/harness"
)

// roundTrips appends the times of n requests, made one after another.
func roundTrips(b *testing.B, times []time.Duration, c caller, n int) []time.Duration {
	for range n {
		began := time.Now()
		harness.Must(b, c.request())
		for done := false; !done; {
			answered, lost, err := c.await()
			harness.Must(b, err)
			done = answered+lost > 0
		}
		times = append(times, time.Since(began))
	}
	return times
}

func medianMicroseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1e6
}

func BenchmarkRoundTrip(b *testing.B) {
	// A connection may send only 31,000 messages in 10 s, so each round has a new one.
	const round = 2000
	floor, knightd := startServers(b)
	bare := &bareCaller{socket: floor.dial()}
	defer bare.Close()
	var floorTimes, echoTimes []time.Duration
	for n := 0; b.Loop(); n++ {
		floorTimes = roundTrips(b, floorTimes, bare, round)
		bot := knightd.join(n)
		echoTimes = roundTrips(b, echoTimes, bot, round)
		bot.Close()
	}
	floorMedian, echoMedian := medianMicroseconds(floorTimes), medianMicroseconds(echoTimes)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(floorMedian, "floor-µs")
	b.ReportMetric(echoMedian, "echo-µs")
	b.ReportMetric(echoMedian/floorMedian, "echo/floor")
}

// crowd is many callers of one server, and what they have had of it so far.
type crowd struct {
	server  child
	callers []caller
	echoes  atomic.Int64
	cpu     time.Duration
}

// press keeps 16 requests of every caller in flight, for 500 requests each.
func (c *crowd) press(b *testing.B) {
	const inFlight, requests = 16, 500
	before := c.server.cpu()
	var running sync.WaitGroup
	for _, caller := range c.callers {
		running.Go(func() {
			var err error
			for sent, settled := 0, 0; settled < requests && err == nil; {
				if sent < min(requests, settled+inFlight) {
					sent, err = sent+1, caller.request()
					continue
				}
				var answered, lost int
				answered, lost, err = caller.await()
				settled += answered + lost
				c.echoes.Add(int64(answered))
			}
			if err != nil {
				b.Error(err)
			}
		})
	}
	running.Wait()
	c.cpu += c.server.cpu() - before
}

func (c *crowd) perCPUSecond() float64 { return float64(c.echoes.Load()) / c.cpu.Seconds() }

func BenchmarkThroughput(b *testing.B) {
	var bare, bots crowd
	bare.server, bots.server = startServers(b)
	for n := range 100 {
		bare.callers = append(bare.callers, &bareCaller{socket: bare.server.dial()})
		bots.callers = append(bots.callers, bots.server.join(n))
	}
	for b.Loop() {
		bare.press(b)
		bots.press(b)
	}
	for _, c := range slices.Concat(bare.callers, bots.callers) {
		c.Close()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bare.perCPUSecond(), "floor-echoes/CPU-s")
	b.ReportMetric(bots.perCPUSecond(), "echoes/CPU-s")
	b.ReportMetric(bots.perCPUSecond()/bare.perCPUSecond(), "echoes/floor")
}

func BenchmarkIdle(b *testing.B) {
	floor, knightd := startServers(b)
	time.Sleep(time.Second) // for the start to be over
	began, floorBefore, before := time.Now(), floor.cpu(), knightd.cpu()
	for b.Loop() {
		time.Sleep(5 * time.Second)
	}
	percent := func(cpu time.Duration) float64 { return 100 * cpu.Seconds() / time.Since(began).Seconds() }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percent(floor.cpu()-floorBefore), "floor-%CPU")
	b.ReportMetric(percent(knightd.cpu()-before), "%CPU")
	b.ReportMetric(floor.residentMiB(), "floor-MiB")
	b.ReportMetric(knightd.residentMiB(), "MiB")
	b.ReportMetric(knightd.residentMiB()/floor.residentMiB(), "MiB/floor")
}
