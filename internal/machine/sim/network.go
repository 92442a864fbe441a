// Package sim drives machines over an in-memory network in virtual time. All
// of it runs on the caller's goroutine, and the same seed gives the same run.
package sim

import (
	"cmp"
	"container/heap"
	"math/rand/v2"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

const defaultDelay = time.Millisecond

var epoch = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

// Conditions say how badly the network treats each datagram.
type Conditions struct {
	// Loss and Duplicate are probabilities, from 0 to 1.
	Loss, Duplicate float64
	// Delay is the time one way; zero means 1 ms. Up to Jitter is added to it
	// at random, which reorders datagrams.
	Delay, Jitter time.Duration
}

// Network connects hosts and owns their time. Its fields may change at any
// point of a run.
type Network struct {
	Conditions Conditions
	// Tap, if set, sees each datagram as it leaves, before Conditions apply.
	// It may overwrite the bytes, but not keep them.
	Tap func(from, to netip.AddrPort, datagram []byte) (deliver bool)

	now    atomic.Int64 // since epoch
	seeds  *rand.Rand   // apart from chance, so traffic does not change a later host's numbers
	chance *rand.Rand
	hosts  map[netip.AddrPort]*Host
	agenda agenda
	order  uint64
	spare  []*event

	mu     sync.Mutex // guards posted, here and in every host
	posted []*Host
}

// New returns an empty network.
func New(seed uint64) *Network {
	return &Network{
		Conditions: Conditions{Delay: defaultDelay},
		seeds:      rand.New(rand.NewPCG(seed, 1)),
		chance:     rand.New(rand.NewPCG(seed, 2)),
		hosts:      map[netip.AddrPort]*Host{},
	}
}

// Now returns the virtual time. It is safe on any goroutine.
func (n *Network) Now() time.Time { return epoch.Add(n.elapsed()) }

func (n *Network) elapsed() time.Duration { return time.Duration(n.now.Load()) }

// Host returns the host at addr, making it on first use.
func (n *Network) Host(addr netip.AddrPort) *Host {
	h := n.hosts[addr]
	if h == nil {
		h = &Host{network: n, addr: addr, rand: rand.New(rand.NewPCG(n.seeds.Uint64(), n.seeds.Uint64()))}
		h.turn = event{host: h, index: unscheduled}
		n.hosts[addr] = h
	}
	return h
}

// Run lets d pass, and does all that falls due up to and including its end.
func (n *Network) Run(d time.Duration) {
	n.RunUntil(d, func() bool { return false })
}

// RunUntil runs until cond holds or limit has passed, and reports whether it
// held. It asks at the start, after every Step and at the end.
func (n *Network) RunUntil(limit time.Duration, cond func() bool) bool {
	end := n.elapsed() + max(limit, 0)
	for !cond() {
		if !n.nextTurn(end) {
			n.now.Store(int64(end))
			return cond()
		}
	}
	return true
}

// nextTurn delivers datagrams until a host has had a turn, if any has by end.
func (n *Network) nextTurn(end time.Duration) bool {
	n.wakePosted()
	for len(n.agenda) > 0 && n.agenda[0].at <= end {
		e := heap.Pop(&n.agenda).(*event)
		n.now.Store(int64(e.at))
		if e.host != nil {
			e.host.takeTurn()
			return true
		}
		if h := n.hosts[e.to]; h == nil || !h.accept(e) {
			n.recycle(e)
		}
	}
	return false
}

func (n *Network) wakePosted() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, h := range n.posted {
		h.Wake()
	}
	n.posted = n.posted[:0]
}

// transmit puts a datagram on its way, starting at the given time.
func (n *Network) transmit(e *event, leaves time.Duration) {
	defer n.recycle(e)
	if n.Tap != nil && !n.Tap(e.from, e.to, e.data) {
		return
	}
	c := n.Conditions
	if n.chance.Float64() < c.Loss {
		return
	}
	copies := 1
	if n.chance.Float64() < c.Duplicate {
		copies++
	}
	for range copies {
		delay := cmp.Or(max(c.Delay, 0), defaultDelay)
		if c.Jitter > 0 {
			delay += time.Duration(n.chance.Int64N(int64(c.Jitter) + 1))
		}
		n.schedule(n.datagram(e.from, e.to, e.data), leaves+delay)
	}
}

func (n *Network) datagram(from, to netip.AddrPort, data []byte) *event {
	var e *event
	if last := len(n.spare) - 1; last >= 0 {
		e, n.spare = n.spare[last], n.spare[:last]
	} else {
		e = &event{index: unscheduled}
	}
	e.from, e.to, e.data = from, to, append(e.data[:0], data...)
	return e
}

// recycle wipes the bytes, so that code which wrongly kept them fails early.
func (n *Network) recycle(e *event) {
	clear(e.data)
	n.spare = append(n.spare, e)
}

func (n *Network) schedule(e *event, at time.Duration) {
	n.cancel(e)
	n.order++
	e.at, e.order = at, n.order
	heap.Push(&n.agenda, e)
}

func (n *Network) cancel(e *event) {
	if e.index != unscheduled {
		heap.Remove(&n.agenda, e.index)
	}
}
