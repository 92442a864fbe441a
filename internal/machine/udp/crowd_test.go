package udp

import (
	"net/netip"
	"testing"
	"time"
)

func recordSenders(c *crowd, n int) {
	for i := range n {
		c.record(netip.AddrPortFrom(loopback.Addr(), uint16(40000+i)))
	}
}

func TestCrowdIsManySendersOfManyDatagrams(t *testing.T) {
	now := time.Now()
	c := crowd{ends: now.Add(countPeriod)}
	for i, step := range []struct {
		senders, each int
		lasts         time.Duration
		want          bool
	}{
		{1, 1000, countPeriod, false}, {50, 1000, countPeriod, false}, {200, 6, countPeriod, false}, {200, 8, countPeriod, true}, {200, 6, countPeriod, true},
		{55, 1000, countPeriod, true}, {10, 1000, countPeriod, false}, {200, 1000, time.Minute, false},
	} {
		for range step.each {
			recordSenders(&c, step.senders)
		}
		now = now.Add(step.lasts)
		was := c.present
		if changed := c.count(now); c.present != step.want || changed != (was != step.want) {
			t.Errorf("period %d, of %d senders: present %v, changed %v", i, step.senders, c.present, changed)
		}
	}
}

func TestOnlyALargeCrowdWaitsLonger(t *testing.T) {
	for senders, want := range map[int]time.Duration{100: usualReadDelay, 400: 2 * usualReadDelay} {
		var c crowd
		recordSenders(&c, senders)
		c.count(time.Now())
		if c.readDelay() != want {
			t.Errorf("%d senders wait %v, not %v", senders, c.readDelay(), want)
		}
	}
}

func TestLoopHearsAllWhileCrowdsComeAndGo(t *testing.T) {
	onBothPaths(t, func(t *testing.T, r *rig) {
		r.start()
		for i := range byte(7) {
			posted := make(chan bool)
			r.Post(func() {
				r.crowd = crowd{present: i%2 == 0, ends: time.Now().Add(time.Hour)}
				close(posted)
			})
			await(t, posted)
			for n := range byte(3) {
				r.write([]byte{i, n})
				r.expect([]byte{i, n})
			}
		}
		r.Stop()
		if err := await(t, r.ended); err != nil {
			t.Fatal(err)
		}
		must(Listen(r.Addr())).Stop() // no copy of the socket is left open
	})
}
