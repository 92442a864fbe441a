package class

import (
	"time"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// lateTime is how long messages can go on arriving from an earlier point of the cycle.
const lateTime = 2 * time.Second

// mismatch is the evidence that a client is at another point of the cycle than
// the server holds. Game clients do not send these messages in order.
type mismatch struct {
	// earlyDeath was refused, perhaps because it overtook the spawn before it.
	earlyDeath *protocol.Death
	// unexpectedSince is when a spectator, or a player without a body, began to send what they should not.
	unexpectedSince time.Time
	// choosingSince is when a living player began to use the selection screen, at choosingAt.
	choosingSince time.Time
	choosingAt    geom.Vec3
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
	case *protocol.Spawn:
		return c.replayDeath(p)
	case *protocol.RequestClass, *protocol.RequestSpawn:
		return c.replayDeath(p) || c.dieByRequest(p)
	case *protocol.OnFootSync:
		return m.Health > 0 && c.spawnBySync(p)
	case *protocol.DriverSync:
		return m.Health > 0 && c.spawnBySync(p)
	case *protocol.PassengerSync:
		return m.Health > 0 && c.spawnBySync(p)
	}
	return false
}

// replayDeath accepts the early death after all. It is called for a message that only a dead player sends.
func (c *Classes) replayDeath(p *player.Player) (died bool) {
	early := c.lives.Of(p).earlyDeath
	if early == nil || !c.avatars.Of(p).State.Alive() {
		return false
	}
	return player.Run(p, early, c.death) == player.Accepted
}

// dieByRequest takes lasting use of the selection screen, by a player who does
// not move, for a death. Any client may claim one, so this gives a cheat nothing.
func (c *Classes) dieByRequest(p *player.Player) (died bool) {
	const noCause = 255
	l, v, now := c.lives.Of(p), c.avatars.Of(p), c.players.Now()
	switch {
	case !v.State.Alive():
		return false
	case l.choosingSince.IsZero() || l.choosingAt != v.Pos():
		l.choosingSince, l.choosingAt = now, v.Pos()
		return false
	case now.Sub(l.choosingSince) < lateTime:
		return false
	}
	return player.Run(p, &protocol.Death{Killer: protocol.None, Reason: noCause}, c.death) == player.Accepted
}

// staysUnexpected notes a message that does not fit the server's state, and
// reports whether they have been coming for longer than late ones would.
func (c *Classes) staysUnexpected(p *player.Player) bool {
	since, now := &c.lives.Of(p).unexpectedSince, c.players.Now()
	lasting := !since.IsZero() && now.Sub(*since) >= lateTime
	if lasting || since.IsZero() {
		*since = now
	}
	return lasting
}

// repeatSpectating repeats the order to a spectator whose client keeps acting as if it had none.
func (c *Classes) repeatSpectating(p *player.Player) {
	lasting := c.staysUnexpected(p)
	if lasting {
		p.Send(&protocol.ToggleSpectating{On: true})
	}
}

// spawnBySync takes lasting sync from a player without a body for a spawn. It
// needs the same permission as any other.
func (c *Classes) spawnBySync(p *player.Player) (spawned bool) {
	l, v := c.lives.Of(p), c.avatars.Of(p)
	if v.Spectator && !l.diedSpectating {
		c.repeatSpectating(p)
		return false
	}
	spawned = !v.State.Alive() && c.staysUnexpected(p) && (l.grants > 0 || l.dying || c.allowsSpawn(p))
	if spawned {
		c.enterWorld(p)
	}
	return spawned
}
