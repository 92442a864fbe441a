package raknet

import (
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"

	"knight/internal/machine"
)

// pipe joins a Listener and a Dialer by plain calls, and allocates nothing.
type pipe struct {
	machine.Env
	clock    time.Time
	random   *rand.Rand
	listener *Listener
	dialer   *Dialer
	server   *Conn
}

func (p *pipe) Now() time.Time                         { return p.clock }
func (p *pipe) Rand() *rand.Rand                       { return p.random }
func (p *pipe) Addr() netip.AddrPort                   { return serverAddr }
func (p *pipe) Send(_ netip.AddrPort, datagram []byte) { p.dialer.Receive(p.clock, datagram) }

func newPipe(limits Limits) *pipe {
	p := &pipe{clock: time.Unix(1000, 0), random: rand.New(rand.NewPCG(1, 2))}
	p.listener = NewListener(p, ListenerConfig{Limits: limits, Supersedes: func(id byte) bool { return id == idSync }})
	addr := remote(1)
	p.dialer = Dial(p.clock, DialConfig{Server: serverAddr, Send: func(datagram []byte) {
		p.listener.Receive(p.clock, addr, datagram)
	}})
	return p
}

// step lets time pass, and flushes both ends.
func (p *pipe) step(d time.Duration) (client, server time.Time) {
	p.clock = p.clock.Add(d)
	client = p.dialer.Flush(p.clock)
	server = p.listener.Flush(p.clock)
	if p.server == nil {
		p.server = p.listener.conns[remote(1)]
	}
	return client, server
}

// echoes connects, and returns a round of an RPC and a sync each way.
func echoes() (round func() (delivered int)) {
	limits := everyday
	limits.SendQueue, limits.Memory = 1<<20, 1<<26
	p := newPipe(limits)
	for range 6 {
		p.step(ms)
	}
	p.server.Admit()
	rpc, sync := numbered(idData, 0, 12, ReliableOrdered), numbered(idSync, 0, 68, UnreliableSequenced)
	ends := []*Conn{p.server, p.dialer.Conn()}
	return func() (delivered int) {
		for _, c := range ends {
			c.Send(rpc)
			c.Send(sync)
		}
		p.step(10 * ms)
		for _, c := range ends {
			for ; c.Pending(); delivered++ {
				c.Next()
			}
		}
		return delivered
	}
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	round := echoes()
	allocs := testing.AllocsPerRun(1, func() {
		for range 2000 { // 20 s, so with pings
			if n := round(); n != 4 {
				t.Fatalf("%d messages were delivered", n)
			}
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func BenchmarkRPCAndSyncEachWay(b *testing.B) {
	round := echoes()
	b.ReportAllocs()
	for b.Loop() {
		round()
	}
}
