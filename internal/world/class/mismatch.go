package class

import (
	"time"

	"knight/internal/protocol"
	"knight/internal/world/player"
)

// strayTime is how long sync can go on arriving from a body that is gone.
const strayTime = 2 * time.Second

// mismatch is the evidence that a client is at another point of the cycle than
// the server holds. Game clients do not send these messages in order.
type mismatch struct {
	// earlyDeath was refused, perhaps because it overtook the spawn before it.
	earlyDeath *protocol.Death
	// strayingSince is when sync began to come from a player who has no body.
	strayingSince time.Time
}

// catchUp looks at a refused message for such evidence, and reports whether it
// has brought the server in line with the client.
func (c *Classes) catchUp(p *player.Player, m protocol.Message) bool {
	l := c.lives.Of(p)
	switch m := m.(type) {
	case *protocol.Death:
		if (l.hasSpawned || l.grants > 0) && !c.JustDied(p) {
			l.earlyDeath = new(*m)
		}
	case *protocol.Spawn, *protocol.RequestClass, *protocol.RequestSpawn:
		// Only the dead send these, so that death was real.
		if l.earlyDeath != nil && c.avatars.Of(p).State.Alive() {
			return c.death(p, l.earlyDeath) == player.Accepted
		}
	case *protocol.OnFootSync:
		return m.Health > 0 && c.straySync(p)
	case *protocol.DriverSync:
		return m.Health > 0 && c.straySync(p)
	case *protocol.PassengerSync:
		return m.Health > 0 && c.straySync(p)
	}
	return false
}

// straySync takes lasting sync from a player without a body for a spawn. It
// needs the same permission as any other.
func (c *Classes) straySync(p *player.Player) (spawned bool) {
	l, v, now := c.lives.Of(p), c.avatars.Of(p), c.players.Now()
	switch {
	case v.State.Alive() && !v.Spectator:
		return false
	case l.strayingSince.IsZero():
		l.strayingSince = now
		return false
	case now.Sub(l.strayingSince) < strayTime:
		return false
	}
	l.strayingSince = now
	if v.Spectator && !l.diedSpectating {
		p.Send(&protocol.ToggleSpectating{On: true})
		return false
	}
	spawned = l.grants > 0 || l.dying || c.allowsSpawn(p)
	if spawned {
		c.enterWorld(p)
	}
	return spawned
}
