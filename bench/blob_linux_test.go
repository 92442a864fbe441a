package bench

import (
	"slices"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

// blobCase is one way to keep a connection busy, and what was seen meanwhile.
type blobCase struct {
	name  string
	start func(*client.Mod) (uint32, error)
	times []time.Duration
	bytes int
	took  time.Duration
}

// run times echoes for a second, on a connection of its own.
func (c *blobCase) run(b *testing.B, caller *botCaller) {
	defer caller.Close()
	ready, transferred := false, 0
	caller.hear = func(event client.Event) {
		switch e := event.(type) {
		case client.ModReady:
			ready = true
		case client.BlobOffered:
			harness.Must(b, e.Mod.AcceptBlob(e.ID))
		case client.BlobProgress:
			transferred = e.Transferred
		case client.BlobEnded:
			b.Fatalf("the blob ended before the echoes did: %v", e.Failure)
		}
	}
	serve := func(until func() bool, deadline time.Time) {
		for caller.wake = time.Now(); !until(); {
			if deadline.Before(caller.wake) {
				caller.wake = deadline
			}
			_, err := caller.await()
			harness.Must(b, err)
		}
	}
	mod, err := caller.bot.Hello(client.ModInfo{Name: "bench"})
	harness.Must(b, err)
	serve(func() bool { return ready }, time.Now().Add(time.Minute))
	if c.start != nil {
		_, err = c.start(mod)
		harness.Must(b, err)
		serve(func() bool { return transferred > 0 }, time.Now().Add(time.Minute))
	}
	began := time.Now()
	for time.Since(began) < time.Second {
		c.times = append(c.times, caller.roundTrip(b))
		next := time.Now().Add(2 * time.Millisecond)
		serve(func() bool { return time.Now().After(next) }, next)
	}
	c.bytes, c.took = c.bytes+transferred, c.took+time.Since(began)
	caller.hear = nil
}

func medianMicroseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1e6
}

func BenchmarkBlob(b *testing.B) {
	knightd := startKnightd(b, "testdata/blob.js")
	data := make([]byte, 16<<20)
	cases := []*blobCase{
		{name: "idle"},
		{name: "up", start: func(m *client.Mod) (uint32, error) { return m.StartBlob("up", data, nil) }},
		{name: "down", start: func(m *client.Mod) (uint32, error) { return m.StartCall("down", nil, time.Minute) }},
	}
	for n := 0; b.Loop(); {
		for _, c := range cases {
			n++
			c.run(b, knightd.join(n))
		}
	}
	b.ReportMetric(0, "ns/op")
	idle := medianMicroseconds(cases[0].times)
	for _, c := range cases {
		slices.Sort(c.times)
		b.ReportMetric(medianMicroseconds(c.times), c.name+"-µs")
		b.ReportMetric(c.times[len(c.times)*99/100].Seconds()*1e6, c.name+"-p99-µs")
		if c.start != nil {
			b.ReportMetric(medianMicroseconds(c.times)/idle, c.name+"/idle")
			b.ReportMetric(float64(c.bytes)/1024/c.took.Seconds(), c.name+"-KiB/s")
		}
	}
}
