package raknet

import (
	"bytes"
	"net/netip"
	"testing"
	"time"

	"knight/internal/machine/sim"
)

const idBulk = 21

func (r *rig) sendBulk(c *Conn, count int) {
	for i := range count {
		m := numbered(idBulk, i, 4096, ReliableOrdered)
		m.Channel, m.Bulk = 4, true
		r.send(c, m)
	}
}

func TestBulkHoldsNothingUp(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	r.net.Conditions.Delay = 20 * ms
	c, conn := r.join(remote(1))
	r.sendBulk(conn, 1000)
	for i := range 20 {
		r.net.Run(53 * ms)
		r.send(conn, numbered(idData, i, 2000, ReliableOrdered), numbered(idSync, i, 60, UnreliableSequenced))
		r.await(21*ms, "the other messages", func() bool { return len(c.series(idData)) > i && len(c.series(idSync)) > i })
	}
	if came := len(c.series(idBulk)); came < 100 || conn.BulkBacklog() == 0 {
		t.Errorf("%d bulk messages have come, and %d bytes wait", came, conn.BulkBacklog())
	}
}

func TestBulkArrivesWholeOnABadNetwork(t *testing.T) {
	r := newRig(t, 2, ListenerConfig{})
	c, conn := r.join(remote(1))
	r.net.Conditions = sim.Conditions{Loss: 0.1, Duplicate: 0.1, Delay: 20 * ms, Jitter: 30 * ms}
	r.sendBulk(conn, 60)
	r.net.Run(100 * ms)
	r.sendSeries(conn, 30, 3000)
	r.await(time.Minute, "all of it", conn.out.idle)
	wantSeries(t, c.series(idData), 30)
	wantSeries(t, c.series(idBulk), 60)
	if last := c.got[len(c.got)-1].Body; !bytes.Equal(last, numbered(idBulk, 59, 4096, ReliableOrdered).Body) {
		t.Error("the last message is not the last of the bulk")
	}
	if conn.out.flight.bulkLoad != 0 || conn.BulkBacklog() != 0 || conn.Stats().Queued != 0 {
		t.Errorf("something is still counted: %+v", conn.out.charged)
	}
}

func TestBulkKeepsTheQueueOfASlowLineShort(t *testing.T) {
	const bytesPerSecond, delay = 64 << 10, 10 * ms
	r := newRig(t, 3, ListenerConfig{})
	r.net.Conditions.Delay = delay
	c, conn := r.join(remote(1))
	// The line queues without limit, so no loss ever shrinks the window.
	var free time.Time
	var longest time.Duration
	r.net.Tap = func(from, _ netip.AddrPort, datagram []byte) bool {
		r.net.Conditions.Delay = delay
		if from == serverAddr {
			queue := max(free.Sub(r.net.Now()), 0) + time.Duration(len(datagram))*time.Second/bytesPerSecond
			free, longest = r.net.Now().Add(queue), max(longest, queue)
			r.net.Conditions.Delay += queue
		}
		return true
	}
	r.sendBulk(conn, 160)
	r.await(13*time.Second, "ten seconds' worth", func() bool { return len(c.got) == 160 })
	if longest > 150*ms { // a full window would be a second
		t.Errorf("the line's queue grew to %v", longest)
	}
}
