package combat

import (
	"knight/internal/gamedata"
	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
)

func (c *Combat) damage(p *player.Player, m *protocol.Damage) player.Rejection {
	listeners, validCause, accident := &c.Gave, gamedata.ValidWeapon, m.Taken && m.Player == protocol.None
	if accident {
		listeners, validCause = &c.Took, gamedata.ValidCauseOfDeath
	} else if m.Taken {
		listeners, validCause = &c.Took, gamedata.ValidDamageReason
	}
	if m.Amount < 0 || !gamedata.ValidBodyPart(int(m.BodyPart)) || !validCause(int(m.Weapon)) {
		return player.OutOfRange
	}
	other := c.avatars.Seen(p, m.Player)
	if other == nil && !accident {
		return player.NoSuchEntity
	}
	// The dead count: a grenade may outlive its thrower.
	if state := c.avatars.Of(p).State; state == avatar.None || state == avatar.Spectating {
		return player.NotAllowed
	}
	for fn := range listeners.All() {
		fn(p, other, m.Amount, int(m.Weapon), int(m.BodyPart))
	}
	return player.Accepted
}
