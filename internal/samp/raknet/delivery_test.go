package raknet

import (
	"bytes"
	"net/netip"
	"slices"
	"testing"
	"time"

	"knight/internal/machine/sim"
)

var rough = sim.Conditions{Loss: 0.1, Duplicate: 0.1, Delay: 20 * ms, Jitter: 30 * ms}

func TestEachReliabilityKeepsItsPromise(t *testing.T) {
	const count = 500
	r := newRig(t, 1, ListenerConfig{})
	c, s := r.join(remote(1))
	r.net.Conditions = rough
	for i := range count {
		for kind := range ReliableSequenced + 1 {
			m := numbered(100+byte(kind), i, 5+i%3*400, kind)
			m.Channel = uint8(kind)
			r.send(s, m)
			r.send(c.Conn(), m)
		}
		r.net.Run(30 * ms)
	}
	r.await(time.Minute, "all acks", func() bool { return s.out.idle() && c.Conn().out.idle() })
	for _, side := range []received{r.received, c.received} {
		for kind := range ReliableSequenced + 1 {
			got := side.series(100 + byte(kind))
			if kind.indexed() && !slices.IsSorted(got) {
				t.Errorf("reliability %d came out of order", kind)
			}
			slices.Sort(got)
			if kind == Reliable || kind == ReliableOrdered {
				wantSeries(t, got, count)
			} else if n := len(got); n < count/4 || len(slices.Compact(got)) != n {
				t.Errorf("reliability %d: %d came, or some twice", kind, n)
			}
		}
	}
	if s.out.charged != (charge{}) || s.Stats().Resends == 0 {
		t.Errorf("charged %v, stats %+v", s.out.charged, s.Stats())
	}
}

func TestEverySizeArrivesWholeWithinTheMTU(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	c, s := r.join(remote(1))
	r.net.Tap = func(from, _ netip.AddrPort, datagram []byte) bool {
		if from == serverAddr && len(datagram) > maxDatagram {
			t.Errorf("a datagram of %d bytes", len(datagram))
		}
		return true
	}
	for kind := range ReliableSequenced + 1 {
		for _, size := range []int{5, 528, 538, 539, 541, 542, 1056, 1057, 1062, 1063, 65540} {
			m := numbered(idData, size, size, kind)
			m.Bits -= size % 8
			m.Recipients = 7
			c.got = nil
			r.send(s, m)
			r.net.Run(200 * ms)
			if len(c.got) != 1 || c.got[0].Bits != m.Bits || !bytes.Equal(c.got[0].Body, m.Body) {
				t.Fatalf("reliability %d, %d bytes: %d messages came, or a wrong one", kind, size, len(c.got))
			}
		}
	}
	if r.memory != 0 {
		t.Errorf("%d bytes are still counted", r.memory)
	}
	for _, bad := range []Outgoing{
		{}, {Body: []byte{1}, Bits: 9}, {Body: []byte{1}, Bits: 8, Channel: 32}, {Body: []byte{1}, Bits: 8, Reliability: 5},
		numbered(idData, 0, 256*528+1, ReliableOrdered),
	} {
		if s.Send(bad) {
			t.Errorf("took %d bytes as %d bits", len(bad.Body), bad.Bits)
		}
	}
}

func TestLargestPayloadBothWaysAtHeavyLoss(t *testing.T) {
	m := numbered(idData, 1, 65542, ReliableOrdered)
	for seed := range uint64(40) {
		r := newRig(t, seed, ListenerConfig{Limits: everyday})
		c, s := r.join(remote(1))
		r.net.Conditions = sim.Conditions{Loss: 0.3, Delay: 50 * ms, Jitter: 20 * ms}
		r.send(s, m)
		r.send(c.Conn(), m)
		r.await(20*time.Second, "both payloads", func() bool { return len(r.got)+len(c.got) == 2 })
		if !bytes.Equal(r.got[0].Body, m.Body) || !bytes.Equal(c.got[0].Body, m.Body) {
			t.Fatalf("seed %d: corrupted", seed)
		}
		r.net.Run(time.Minute)
		r.wantNoEnd()
	}
}

func TestCountersAndClocksWrap(t *testing.T) {
	const count = 70_000
	for _, wrap := range []time.Duration{1 << 31 * ms, 1 << 32 * ms} {
		r := newRig(t, 1, ListenerConfig{Epoch: sim.New(1).Now().Add(5*time.Second + 20*ms - wrap)})
		r.net.Conditions.Delay = 10 * ms
		c, s := r.join(remote(1))
		for range 3 {
			s.stats.Ping = 0
			r.net.Run(heartbeat)
			if s.stats.Ping != 20*ms || c.Conn().Stats().Ping != 20*ms {
				t.Errorf("pings of %v and %v near %v", s.stats.Ping, c.Conn().Stats().Ping, wrap)
			}
		}
		r.net.Conditions = sim.Conditions{Loss: 0.02, Duplicate: 0.02, Delay: 5 * ms, Jitter: 5 * ms}
		from, to := s, &c.received
		if wrap > 1<<31*ms {
			from, to = c.Conn(), &r.received
		}
		r.sendSeries(from, count, 5)
		r.await(2*time.Minute, "the series", func() bool { return len(to.got) == count })
		wantSeries(t, to.series(idData), count)
	}
}

func TestLongQueueIsPacedAndHoldsNobodyUp(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{Limits: Limits{SendQueue: 256 << 10}})
	lossy, toLossy := r.join(remote(1))
	deaf, toDeaf := r.admittedPeer(remote(2))
	other, toOther := r.join(remote(3))
	deaf.silent = true
	sent := 0
	r.net.Tap = func(from, to netip.AddrPort, datagram []byte) bool {
		if to == remote(1) {
			sent += len(datagram)
		}
		return (from != remote(1) && to != remote(1)) || r.host.Rand().IntN(20) > 0
	}
	r.sendSeries(toLossy, 900, 200)
	r.sendSeries(toDeaf, 900, 200)
	r.sendSeries(toOther, 1, 200)
	r.net.Run(ms)
	if len(other.got) != 1 || sent > 2*initialWindow {
		t.Errorf("the bystander got %d; the first burst was %d bytes", len(other.got), sent)
	}
	for toDeaf.Send(numbered(idData, 0, 200, Reliable)) {
		if toDeaf.Stats().Queued > 256<<10 {
			t.Fatal("the queue is not bounded")
		}
	}
	r.net.Run(peerTimeout)
	wantSeries(t, lossy.series(idData), 900)
	r.wantEnd(remote(2), TimedOut, "unacknowledged")
	if len(r.ends) != 1 || r.memory > 1000 {
		t.Errorf("ends %v, with %d bytes held", r.ends, r.memory)
	}
}

// crowd sends sync every 10 ms and an ordered message with it, for 25 s.
func crowd(r *rig, s *Conn, perSecond int) (synced int) {
	for tick := range 2500 {
		r.send(s, numbered(idData, tick, 20, ReliableOrdered))
		for ; synced < (tick+1)*perSecond/100; synced++ {
			s.Send(numbered(idSync, synced, 20, UnreliableSequenced))
		}
		r.net.Run(10 * ms)
	}
	r.net.Run(2 * time.Second)
	return synced
}

func TestCrowdCannotOverrunTheStockWindow(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	c, s := r.join(remote(1))
	r.net.Conditions = sim.Conditions{Loss: 0.02, Delay: 20 * ms}
	crowd(r, s, 6000)
	wantSeries(t, c.series(idData), 2500)
	perSecond := map[int64]int{}
	for _, m := range c.got {
		perSecond[int64(m.At.Sub(c.got[0].At)/time.Second)]++
	}
	for second := range int64(24) {
		if n := perSecond[second]; n < 2700 || n > 3500 {
			t.Errorf("%d messages came in second %d", n, second)
		}
	}
}

func TestSyncBelowTheCapAllPasses(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	c, s := r.join(remote(1))
	synced := crowd(r, s, 2870) // 2,970 with the ordered ones
	wantSeries(t, c.series(idSync), synced)
}

func TestNumbersAreCappedInAnyTenSeconds(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	c, s := r.join(remote(1))
	r.net.Run(9950 * ms)
	r.sendSeries(s, 2*maxNumbers, 5)
	r.await(25*time.Second, "the series", func() bool { return len(c.got) == 2*maxNumbers })
	for i, m := range c.got[maxNumbers:] {
		if span := m.At.Sub(c.got[i].At); span < peerTimeout {
			t.Fatalf("more than %d messages in %v", maxNumbers, span)
		}
	}
	r.wantNoEnd()
}

func TestRoomIsWhatWouldLeave(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	c, s := r.join(remote(1))
	total := 0
	for range 100 {
		r.net.Run(10 * ms)
		r.send(s, numbered(idData, 0, 20, Reliable))
		for ; s.Room(r.net.Now()) > 0; total++ {
			r.send(s, numbered(idSync, total, 60, Unreliable))
		}
	}
	r.net.Run(10 * ms)
	wantSeries(t, c.series(idSync), total)
	if total < 3200 || total > 3420 {
		t.Errorf("room for %d in a second", total)
	}
}

func TestNewerSyncReplacesOlderInTheInbox(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{Supersedes: func(id byte) bool { return id >= idSync }})
	c, s := r.join(remote(1))
	r.paused = true
	r.send(c.Conn(), numbered(idSync, 9999, 60, Reliable))
	for i := range 1000 {
		r.send(c.Conn(), numbered(idSync, i, 60, UnreliableSequenced), numbered(idSync+1, i, 30, Unreliable))
		if i%100 == 0 {
			r.send(c.Conn(), numbered(idData, i/100, 10, Unreliable))
		}
		r.net.Run(5 * ms)
	}
	if size := cap(s.inbox.arena); size > 2048 || r.ready != 1 {
		t.Errorf("the arena has %d bytes; Ready came %d times", size, r.ready)
	}
	r.paused = false
	r.drain(s)
	wantSeries(t, r.series(idData), 10)
	if a, b := r.series(idSync), r.series(idSync+1); !slices.Equal(a, []int{9999, 999}) || !slices.Equal(b, []int{999}) {
		t.Errorf("kept %v and %v", a, b)
	}
}

func TestReplyRidesWithItsAckAndStatsCountIt(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	c, s := r.join(remote(1))
	r.net.Run(1500 * ms)
	r.cfg.Ready = func(*Conn) { s.Next(); r.send(s, numbered(idData, 0, 10, Reliable)) }
	before, datagrams, size := s.Stats(), 0, 0
	r.net.Tap = func(from, _ netip.AddrPort, datagram []byte) bool {
		if from == serverAddr {
			datagrams, size = datagrams+1, len(datagram)
		}
		return true
	}
	r.sendSeries(c.Conn(), 1, 10)
	r.net.Run(time.Second)
	after := s.Stats()
	if datagrams != 1 || len(c.got) != 1 || after.BytesSent-before.BytesSent != int64(size) ||
		after.MessagesSent-before.MessagesSent != 1 || after.MessagesReceived-before.MessagesReceived != 1 ||
		after.ReceivedPerSecond != 1 || after.Connected-before.Connected != time.Second {
		t.Errorf("%d datagrams; stats went from %+v to %+v", datagrams, before, after)
	}
}
