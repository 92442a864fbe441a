package simulation

import (
	"net/netip"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
)

const (
	maxDelay  = 150 * time.Millisecond
	maxJitter = 200 * time.Millisecond
)

// conditions are what the network and the machines do to a game. In a mild game
// none of it may end a connection.
type conditions struct {
	mild bool
	// cut has, by sender and receiver, when a partition ends.
	cut map[[2]netip.AddrPort]time.Time
	// used has, by address, when the last datagram from or to it was sent.
	used map[netip.AddrPort]time.Time
	// clearAt is when the last stall or partition ends.
	clearAt time.Time
}

func (w *conditions) begin(g *game) {
	w.mild, w.cut = g.chance(0.5), map[[2]netip.AddrPort]time.Time{}
	w.used = map[netip.AddrPort]time.Time{}
	g.Net.Tap = func(from, to netip.AddrPort, datagram []byte) bool {
		g.checkDatagram(from, datagram)
		leaves := g.Net.Host(from).Now()
		w.used[from], w.used[to] = leaves, leaves
		until, cut := w.cut[[2]netip.AddrPort{from, to}]
		return !cut || !g.Net.Now().Before(until)
	}
	w.turn(g)
}

// idle reports whether no datagram from or to an address is on its way.
func (w *conditions) idle(g *game, addr netip.AddrPort) bool {
	return g.Net.Now().Sub(w.used[addr]) > maxDelay+maxJitter
}

func (w *conditions) turn(g *game) {
	loss := min(0.3, 0.4*g.random.Float64())
	if w.mild {
		loss /= 3
	}
	g.Net.Conditions = sim.Conditions{Loss: loss, Duplicate: 0.2 * g.random.Float64(), Delay: g.upTo(maxDelay), Jitter: g.upTo(maxJitter)}
}

func (w *conditions) change(g *game) {
	if g.chance(0.02) {
		w.turn(g)
	}
	longest, now := 14*time.Second, g.Net.Now()
	if w.mild {
		longest = 3 * time.Second
	}
	v := g.seats[g.random.IntN(seats)]
	if !g.chance(0.03) || v == nil || (w.mild && now.Before(w.clearAt.Add(4*time.Second))) {
		return
	}
	d, bot := g.upTo(longest), v.Machine.Addr()
	up, down := [2]netip.AddrPort{bot, harness.Addr}, [2]netip.AddrPort{harness.Addr, bot}
	switch g.random.IntN(7) {
	case 0:
		d = min(d, 5*time.Second)
		g.Machine.Stall(d)
		g.tally["stalls of the server"]++
	case 1: // the engine sees this one as a slow step
		d = min(d, 5*time.Second)
		g.Machine.Post(func() { g.World.Background.After(0, func() { g.Machine.Spend(d) }) })
		g.tally["stalls of the server"]++
	case 2, 3:
		v.Machine.Stall(d)
		g.tally["freezes of a bot"]++
	default:
		for _, way := range [][][2]netip.AddrPort{{up}, {down}, {up, down}}[g.random.IntN(3)] {
			w.cut[way] = now.Add(d)
		}
		g.tally["partitions"]++
	}
	if now.Add(d).After(w.clearAt) {
		w.clearAt = now.Add(d)
	}
}

func (w *conditions) clear(g *game) { g.Net.Conditions = sim.Conditions{Delay: 5 * time.Millisecond} }
