package udp

import (
	"net/netip"
	"testing"
	"time"
)

func hearSenders(c *crowd, n int) {
	for i := range n {
		c.hear(netip.AddrPortFrom(loopback.Addr(), uint16(40000+i)))
	}
}

func TestCrowdIsManySendersAndNotManyDatagrams(t *testing.T) {
	now := time.Now()
	c := crowd{ends: now.Add(census)}
	for i, step := range []struct {
		senders int
		lasts   time.Duration
		want    bool
	}{{1, census, false}, {50, census, false}, {200, census, true}, {50, census, true}, {10, census, false}, {200, time.Minute, false}} {
		for range 1000 {
			hearSenders(&c, step.senders)
		}
		now = now.Add(step.lasts)
		was := c.present
		if changed := c.count(now); c.present != step.want || changed != (was != step.want) {
			t.Errorf("census %d, of %d senders: present %v, changed %v", i, step.senders, c.present, changed)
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
