// Package machine is the contract between code that is handed the time, such
// as the server and the bot, and whatever drives it: package udp on a real
// socket, or package sim in virtual time.
package machine

import (
	"math/rand/v2"
	"net/netip"
	"time"
)

// Machine is driven from one goroutine. After any datagrams or posted work,
// and when the time that it asked for has come, it gets one Step.
type Machine interface {
	// Receive takes a datagram and its time of arrival, which never goes backwards.
	// The machine may overwrite the bytes, but not keep them.
	Receive(at time.Time, from netip.AddrPort, datagram []byte)
	// Step does what is due and returns when to call again: the zero time for
	// never, or a time not after now for as soon as the socket has been read.
	Step(now time.Time) (next time.Time)
}

// Env is all that a machine knows of the outside. Now and Post are safe on any
// goroutine; the rest belongs to the machine's own.
type Env interface {
	Now() time.Time
	// Rand is unpredictable on a real network and seeded on a simulated one.
	Rand() *rand.Rand
	// Addr is the bound address.
	Addr() netip.AddrPort
	// Send copies a datagram, which leaves by the end of the next Step.
	Send(to netip.AddrPort, datagram []byte)
	// Go runs slow work elsewhere, then the function it returns on the machine.
	Go(work func() (finish func()))
	// Post runs fn on the machine, followed by a Step.
	Post(fn func())
}

// Earliest returns the earlier of two wake-up times, where zero means never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}
