package sim

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"
)

const ms = time.Millisecond

// probe is a machine that logs what happens to it, in milliseconds.
type probe struct {
	*Host
	log  []string
	step func(now time.Time) time.Time
}

func attach(n *Network, port uint16) *probe {
	p := &probe{Host: n.Host(netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), port))}
	p.Attach(p)
	n.Run(0)
	p.log = nil
	return p
}

func (p *probe) Receive(at time.Time, from netip.AddrPort, datagram []byte) {
	p.log = append(p.log, fmt.Sprintf("%s from %d at %d", datagram, from.Port(), at.Sub(epoch)/ms))
	clear(datagram)
}

func (p *probe) Step(now time.Time) time.Time {
	p.log = append(p.log, fmt.Sprintf("step %d", now.Sub(epoch)/ms))
	if p.step == nil {
		return time.Time{}
	}
	return p.step(now)
}

func (p *probe) want(t *testing.T, log ...string) {
	t.Helper()
	if !slices.Equal(p.log, log) {
		t.Errorf("log of %v is %q, want %q", p.Addr(), p.log, log)
	}
	p.log = nil
}

func TestBatchGetsOneStep(t *testing.T) {
	n := New(1)
	a, b := attach(n, 1), attach(n, 2)
	buf := []byte("x")
	a.Send(b.Addr(), buf)
	buf[0] = 'y'
	a.Send(b.Addr(), buf)
	n.Run(time.Second)
	b.want(t, "x from 1 at 1", "y from 1 at 1", "step 1")
	a.want(t)
	if got := n.Now().Sub(epoch); got != time.Second {
		t.Errorf("%v have passed", got)
	}
}

func TestLatestAskedTimeCounts(t *testing.T) {
	n := New(1)
	p := attach(n, 1)
	p.step = func(now time.Time) time.Time { return now.Add(10 * ms) }
	p.Wake()
	n.Run(15 * ms)
	p.Wake()
	if !n.RunUntil(time.Hour, func() bool { return len(p.log) == 4 }) || n.Now().Sub(epoch) != 25*ms {
		t.Errorf("RunUntil ended at %v", n.Now())
	}
	p.want(t, "step 0", "step 10", "step 15", "step 25")
}

func TestRestlessMachineDoesNotStopTime(t *testing.T) {
	n := New(1)
	p := attach(n, 1)
	p.step = func(now time.Time) time.Time { return now }
	p.Wake()
	if n.RunUntil(3*ms, func() bool { return false }) || p.log[1] != "step 0" {
		t.Errorf("the second step is %q", p.log[1])
	}
}

func TestStallKeepsArrivalTimes(t *testing.T) {
	n := New(1)
	a, b := attach(n, 1), attach(n, 2)
	b.Wake()
	b.Stall(100 * ms)
	a.Send(b.Addr(), []byte("x"))
	n.Run(50 * ms)
	a.Send(b.Addr(), []byte("y"))
	n.Run(50 * ms)
	b.want(t, "x from 1 at 1", "y from 1 at 51", "step 100")

	b.Stall(time.Second)
	for range 2 * maxInbox {
		a.Send(b.Addr(), nil)
	}
	n.Run(time.Second)
	if len(b.log) != maxInbox+1 {
		t.Errorf("%d datagrams piled up", len(b.log)-1)
	}
}

func TestSpendDelaysOnlyItsHost(t *testing.T) {
	n := New(1)
	slow, other := attach(n, 1), attach(n, 2)
	slow.step = func(now time.Time) time.Time {
		slow.step = nil
		slow.Send(other.Addr(), []byte("late"))
		slow.Spend(30 * ms)
		if slow.Now().Sub(now) != 30*ms {
			t.Errorf("the step took %v", slow.Now().Sub(now))
		}
		return time.Time{}
	}
	slow.Wake()
	n.Run(10 * ms)
	other.Wake()
	other.Send(slow.Addr(), []byte("x"))
	n.Run(time.Second)
	slow.want(t, "step 0", "x from 2 at 11", "step 30")
	other.want(t, "step 10", "late from 1 at 31", "step 31")
}

func TestDetachAndTap(t *testing.T) {
	n := New(1)
	a, b := attach(n, 1), attach(n, 2)
	n.Tap = func(from, to netip.AddrPort, datagram []byte) bool {
		return from == a.Addr() && to == b.Addr() && string(datagram) != "held"
	}
	b.Post(func() { t.Error("a detached machine's work ran") })
	b.Wake()
	b.Detach()
	a.Send(b.Addr(), []byte("lost"))
	n.Run(10 * ms)
	b.Attach(b)
	a.Send(b.Addr(), []byte("held"))
	a.Send(b.Addr(), []byte("x"))
	n.Run(10 * ms)
	b.want(t, "step 10", "x from 1 at 11", "step 11")
}

func TestGoAndPost(t *testing.T) {
	n := New(1)
	p := attach(n, 1)
	p.Go(func() func() {
		p.log = append(p.log, "work")
		return func() { p.log = append(p.log, "finish") }
	})
	p.want(t, "work")
	n.Run(0)
	p.want(t, "finish", "step 0")

	var posters sync.WaitGroup
	ran := 0
	for range 50 {
		posters.Go(func() {
			sent := p.Now()
			p.Post(func() {
				if !p.Now().Before(sent) {
					ran++
				}
			})
		})
		n.Run(ms)
	}
	posters.Wait()
	n.Run(0)
	if ran != 50 {
		t.Errorf("%d of 50 posts ran", ran)
	}
}

// ticker sends a number to its peer every 10 ms, and keeps those that it gets.
type ticker struct {
	*Host
	peer netip.AddrPort
	next time.Time
	sent uint32
	got  []uint32
}

func (m *ticker) Receive(_ time.Time, _ netip.AddrPort, datagram []byte) {
	m.got = append(m.got, binary.BigEndian.Uint32(datagram))
	clear(datagram)
}

func (m *ticker) Step(now time.Time) time.Time {
	if !now.Before(m.next) {
		m.sent++
		m.Send(m.peer, binary.BigEndian.AppendUint32(nil, m.sent))
		m.next = now.Add(10 * ms)
	}
	return m.next
}

func runRing(seed uint64, c Conditions, d time.Duration) *ticker {
	const hosts = 3
	n, ip := New(seed), netip.MustParseAddr("127.0.0.1")
	n.Conditions = c
	var m *ticker
	for port := range uint16(hosts) {
		m = &ticker{Host: n.Host(netip.AddrPortFrom(ip, port)), peer: netip.AddrPortFrom(ip, (port+1)%hosts)}
		m.Attach(m)
	}
	n.Run(d)
	return m
}

func TestConditions(t *testing.T) {
	c := Conditions{Loss: 0.2, Duplicate: 0.1, Delay: 20 * ms, Jitter: 30 * ms}
	m, same, other := runRing(1, c, time.Minute), runRing(1, c, time.Minute), runRing(2, c, time.Minute)
	number := m.Rand().Uint64()
	if !slices.Equal(m.got, same.got) || number != same.Rand().Uint64() {
		t.Error("one seed gave two runs")
	}
	if slices.Equal(m.got, other.got) || number == other.Rand().Uint64() {
		t.Error("two seeds gave one run")
	}
	if slices.IsSorted(m.got) || slices.Contains(m.got, 0) {
		t.Error("jitter reordered nothing, or duplicates share their bytes")
	}
	distinct := float64(len(slices.Compact(slices.Sorted(slices.Values(m.got)))))
	lost, twice := 1-distinct/float64(m.sent), float64(len(m.got))/distinct-1
	if lost < 0.18 || lost > 0.22 || twice < 0.08 || twice > 0.12 {
		t.Errorf("%.3f were lost and %.3f duplicated", lost, twice)
	}
}

func BenchmarkTenMinutes(b *testing.B) {
	for b.Loop() {
		runRing(1, Conditions{}, 10*time.Minute)
	}
}
