package sim

import (
	"math/rand/v2"
	"net/netip"
	"sync/atomic"
	"time"

	"knight/internal/machine"
)

const (
	// maxInbox stands for the socket's buffer: later datagrams are lost.
	maxInbox = 8192
	// A machine that takes maxSpins turns in one instant is charged spinCost,
	// or virtual time would never advance.
	maxSpins = 1000
	spinCost = time.Millisecond
)

// Host is one address on a network, and the [machine.Env] of what runs there.
type Host struct {
	network *Network
	addr    netip.AddrPort
	rand    *rand.Rand
	machine machine.Machine

	turn          event
	inTurn        bool
	lastTurn      time.Duration
	spins         int
	busyUntil     atomic.Int64 // ahead of the network after Spend
	stalledUntil  time.Duration
	inbox, outbox []*event
	posted        []func()
}

var _ machine.Env = (*Host)(nil)

// Attach makes m the host's machine and asks for its first Step.
func (h *Host) Attach(m machine.Machine) {
	h.machine = m
	h.Wake()
}

// Detach ends the machine without notice, as a crash would. What waited for it
// is lost, and so is what arrives before the next Attach.
func (h *Host) Detach() {
	h.machine, h.inbox, h.stalledUntil = nil, nil, 0
	h.network.cancel(&h.turn)
	h.takePosted()
}

// Wake asks for a Step, as is needed after calling into the machine directly.
func (h *Host) Wake() { h.wakeAt(0) }

// Stall freezes the machine for d. Datagrams pile up meanwhile, and keep their
// times of arrival.
func (h *Host) Stall(d time.Duration) {
	h.stalledUntil = max(h.stalledUntil, h.elapsed()+d)
	h.postpone()
}

// Spend pretends that the running Step took d longer. This host's clock jumps,
// what the Step sends leaves that much later, and the other hosts go on.
func (h *Host) Spend(d time.Duration) {
	h.busyUntil.Store(int64(h.elapsed() + max(d, 0)))
	h.postpone()
}

// Now is the network's time, or later while the host is spending some.
func (h *Host) Now() time.Time { return epoch.Add(h.elapsed()) }

// Rand is seeded from the network's seed and the order in which hosts were made.
func (h *Host) Rand() *rand.Rand { return h.rand }

// Addr is the host's address.
func (h *Host) Addr() netip.AddrPort { return h.addr }

// Send copies a datagram. It leaves when the running Step ends, or at once if
// there is none, so a host without a machine can send raw datagrams.
func (h *Host) Send(to netip.AddrPort, datagram []byte) {
	e := h.network.datagram(h.addr, to, datagram)
	if h.inTurn {
		h.outbox = append(h.outbox, e)
	} else {
		h.network.transmit(e, h.elapsed())
	}
}

// Go runs work here and now, and posts what it returns.
func (h *Host) Go(work func() (finish func())) { h.Post(work()) }

// Post runs fn before the machine's next Step. It is safe on any goroutine.
func (h *Host) Post(fn func()) {
	n := h.network
	n.mu.Lock()
	defer n.mu.Unlock()
	if len(h.posted) == 0 {
		n.posted = append(n.posted, h)
	}
	h.posted = append(h.posted, fn)
}

func (h *Host) takePosted() (posted []func()) {
	h.network.mu.Lock()
	defer h.network.mu.Unlock()
	posted, h.posted = h.posted, nil
	return posted
}

func (h *Host) elapsed() time.Duration {
	return max(h.network.elapsed(), time.Duration(h.busyUntil.Load()))
}

// wakeAt brings the next turn forward to at, or as near to it as can be.
func (h *Host) wakeAt(at time.Duration) {
	at = max(at, h.elapsed(), h.stalledUntil)
	if h.machine != nil && (h.turn.index == unscheduled || at < h.turn.at) {
		h.network.schedule(&h.turn, at)
	}
}

// postpone moves the next turn to when the machine is able to take it.
func (h *Host) postpone() {
	if h.turn.index != unscheduled {
		h.network.cancel(&h.turn)
		h.wakeAt(h.turn.at)
	}
}

func (h *Host) accept(e *event) bool {
	if h.machine == nil || len(h.inbox) == maxInbox {
		return false
	}
	h.inbox = append(h.inbox, e)
	h.Wake()
	return true
}

func (h *Host) takeTurn() {
	now := h.elapsed()
	if now != h.lastTurn {
		h.lastTurn, h.spins = now, 0
	} else {
		h.spins++
	}
	if h.spins >= maxSpins {
		h.Spend(spinCost)
	}
	h.inTurn = true
	h.drive()
	h.inTurn = false
	for _, e := range h.outbox {
		h.network.transmit(e, h.elapsed())
	}
	h.outbox = h.outbox[:0]
}

// drive looks at h.machine before every call, as any of them may detach it.
func (h *Host) drive() {
	for _, fn := range h.takePosted() {
		if fn != nil && h.machine != nil {
			fn()
		}
	}
	for _, e := range h.inbox {
		if h.machine != nil {
			h.machine.Receive(epoch.Add(e.at), e.from, e.data)
		}
		h.network.recycle(e)
	}
	h.inbox = h.inbox[:0]
	if h.machine != nil {
		if next := h.machine.Step(h.Now()); !next.IsZero() {
			h.wakeAt(next.Sub(epoch))
		}
	}
}
