// Package netstats tells a gamemode how its connections and its loop are doing,
// and sends memory checks to game clients.
package netstats

import (
	"time"

	"knight/internal/machine/event"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Stats has the figures of the connections and the loop, and the open checks.
type Stats struct {
	// Checked hears the answer to a [Stats.Check].
	Checked event.List[func(p *player.Player, kind, address, result int)]

	players *player.Roster
	// asked counts each player's unanswered checks.
	asked player.Table[int]

	epoch            time.Time
	second           time.Duration // since epoch, in which turns are being counted
	turns, lastTurns int
}

// New returns the network of players, whose seconds count from epoch.
func New(players *player.Roster, epoch time.Time) *Stats {
	n := &Stats{players: players, asked: player.NewTable[int](players), epoch: epoch}
	player.Handle(players, n.answer)
	return n
}

// Check asks a client about its memory.
func (n *Stats) Check(p *player.Player, m protocol.ClientCheck) {
	*n.asked.Of(p)++
	p.Send(&m)
}

func (n *Stats) answer(p *player.Player, m *protocol.ClientCheckResponse) player.Rejection {
	asked := n.asked.Of(p)
	if *asked == 0 {
		return player.NotAllowed
	}
	if why := p.Intercept(m); why != player.Accepted {
		return why
	}
	*asked--
	for fn := range n.Checked.All() {
		fn(p, int(m.Type), int(m.Address), int(m.Result))
	}
	return player.Accepted
}

// Tick counts one turn of the loop.
func (n *Stats) Tick(now time.Time) {
	if second := now.Sub(n.epoch).Truncate(time.Second); second > n.second {
		n.lastTurns = 0
		if second == n.second+time.Second {
			n.lastTurns = n.turns
		}
		n.second, n.turns = second, 0
	}
	n.turns++
}

// TickRate is how many turns the loop took in the last whole second.
func (n *Stats) TickRate() int { return n.lastTurns }
