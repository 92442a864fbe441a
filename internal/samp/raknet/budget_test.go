package raknet

import (
	"slices"
	"testing"
	"time"
)

func TestOwnDialerIsDelayedNeverClosed(t *testing.T) {
	for _, test := range []struct {
		limits      Limits
		count, size int
		least       time.Duration
	}{
		{everyday, 5000, 10, 3900 * ms},
		{everyday, 15_000, 10, 23 * time.Second},
		{everyday, 4000, 500, 9 * time.Second},
		{Limits{MessagesPerSecond: 100, FloodTime: 5 * time.Second}, 3000, 10, 23 * time.Second},
	} {
		for _, delay := range []time.Duration{ms / 20, 40 * ms} {
			r := newRig(t, 1, ListenerConfig{Limits: test.limits})
			r.net.Conditions.Delay = delay
			c, _ := r.join(remote(1))
			start := r.net.Now()
			r.sendSeries(c.Conn(), test.count, test.size)
			r.await(3*test.least, "the series", func() bool { return len(r.got) == test.count })
			wantSeries(t, r.series(idData), test.count)
			if took := r.net.Now().Sub(start); took < test.least {
				t.Errorf("%d messages passed in %v", test.count, took)
			}
		}
	}
}

func TestFreezesCloseNothing(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{Limits: everyday})
	c, s := r.join(remote(1))
	r.sendSeries(s, 100, 100)
	c.host.Stall(5 * time.Second)
	r.sendSeries(c.Conn(), 5*500, 50)
	r.net.Run(5100 * ms)
	wantSeries(t, r.series(idData), 2500)
	wantSeries(t, c.series(idData), 100)
	if refused := s.Stats().Refused; refused != 0 {
		t.Errorf("%d messages of the burst were refused", refused)
	}

	r.got = nil
	r.host.Stall(5 * time.Second)
	for i := range 2000 {
		r.send(c.Conn(), numbered(idData, i, 50, ReliableOrdered))
		r.net.Run(4 * ms)
	}
	r.net.Run(peerTimeout)
	wantSeries(t, r.series(idData), 2000)
	r.wantNoEnd()
}

// sendSteadily sends a datagram every 10 ms.
func sendSteadily(p *peer, plain []byte, d time.Duration) {
	for range d / (10 * ms) {
		p.write(plain)
		p.net.Run(10 * ms)
	}
}

// duplicates is a datagram with one reliable message over and over.
func duplicates(count, size int) []byte {
	m := Message{Number: 100, Reliability: Reliable, Bits: 8 * size, Body: numbered(idData, 0, size, 0).Body}
	return (&Datagram{Messages: slices.Repeat([]Message{m}, count)}).Append(nil)
}

func TestOnlyASustainedFloodCloses(t *testing.T) {
	for name, test := range map[string]struct {
		limits       Limits
		heavy, flood []byte
	}{
		"messages": {Limits{MessagesPerSecond: 500}, duplicates(20, 5), duplicates(50, 5)},
		"bytes":    {Limits{BytesPerSecond: 8000}, duplicates(1, 300), duplicates(1, 530)},
		"garbage":  {Limits{BytesPerSecond: 8000}, make([]byte, 300), make([]byte, 530)},
	} {
		t.Run(name, func(t *testing.T) {
			test.limits.FloodTime = 3 * time.Second
			p, _ := boundsRig(t, test.limits)
			sendSteadily(p, test.heavy, 8*time.Second)
			for range 3 {
				sendSteadily(p, test.flood, 2*time.Second)
				sendSteadily(p, test.heavy, 2*time.Second)
			}
			p.wantNoEnd()
			sendSteadily(p, test.flood, 5*time.Second)
			p.wantEnd(remote(1), Dropped, "flooded")
		})
	}
}

func TestAFloodedSecondIsNotRead(t *testing.T) {
	p, s := boundsRig(t, Limits{BytesPerSecond: 8000, FloodTime: time.Minute})
	garbage := make([]byte, 1400)
	sendSteadily(p, garbage, 3*time.Second)
	before := s.Stats()
	sendSteadily(p, garbage, time.Second)
	// Five budgets are read: one that is paid for, and four that make it a flood.
	if read := s.Stats().Malformed - before.Malformed; read < 25 || read > 32 {
		t.Errorf("%d of 100 datagrams were read", read)
	}
	p.net.Run(time.Second)
	if !p.say(idData) {
		t.Error("it is not heard once the flood is over")
	}
}

func TestOverBudgetAcksCountAndMessagesWait(t *testing.T) {
	p, s := boundsRig(t, Limits{MessagesPerSecond: 1})
	sendSteadily(p, duplicates(50, 5), 50*ms)
	p.got, p.silent = nil, true
	number := uint16(s.out.numbers.next)
	p.sendSeries(s, 1, 10)
	p.net.Run(3 * ms)
	late := Message{Number: 50, Reliability: Reliable, Bits: 8, Body: []byte{idData}}
	p.write((&Datagram{Acks: []Range{{number, number}}, Messages: []Message{late}}).Append(nil))
	p.net.Run(3 * ms)
	if s.Stats().Queued != 0 || p.acks[50] != 0 || len(p.got) != 0 {
		t.Fatalf("stats %+v; acked %d times", s.Stats(), p.acks[50])
	}
	p.silent = false
	p.net.Run(time.Minute) // far longer than the game's own window would wait
	if !p.repeat(late) || len(p.got) != 1 {
		t.Error("the message was not taken when it came again")
	}
}
