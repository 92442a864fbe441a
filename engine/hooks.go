package engine

import (
	"net/netip"
	"time"

	"knight/internal/samp/query"
)

// Hooks connect the engine to the parts of a server that are not the game.
// Any of them may be nil.
type Hooks struct {
	// AddressBanned and NameBanned refuse a client.
	AddressBanned func(netip.Addr) bool
	NameBanned    func(string) bool
	// Rcon takes a query that carries a console command.
	Rcon func(at time.Time, from netip.AddrPort, request query.Request)
}

func (h Hooks) withDefaults() Hooks {
	if h.AddressBanned == nil {
		h.AddressBanned = func(netip.Addr) bool { return false }
	}
	if h.NameBanned == nil {
		h.NameBanned = func(string) bool { return false }
	}
	if h.Rcon == nil {
		h.Rcon = func(time.Time, netip.AddrPort, query.Request) {}
	}
	return h
}
