package class

import (
	"knight/internal/gamedata"
	"knight/internal/geom"
	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
)

type life struct {
	// info is his next spawn, and informed says that his client has it.
	info     protocol.SpawnInfo
	informed bool
	// offered is the count of classes that he was told.
	offered int
	// refused: the gamemode turned down the class on show.
	refused bool
	// granted is the leave to spawn, which a spawn uses up.
	granted bool
	// dying is leave too, since a client spawns after death without asking. It
	// ends if he goes to the selection screen instead.
	dying bool
	// returning: he is on his way back from spectating.
	returning bool
}

// SetSpawnInfo decides his next spawn. The team applies at once.
func (c *Classes) SetSpawnInfo(p *player.Player, info protocol.SpawnInfo) {
	l := c.lives.Of(p)
	l.info, l.informed, l.refused = info, true, false
	c.avatars.SetTeam(p, info.Team)
	if v := c.avatars.Of(p); !v.State.Alive() {
		v.Look.Skin = info.Skin
	}
	p.Send(&protocol.SetSpawnInfo{SpawnInfo: info})
}

// Spawn orders him to spawn now.
func (c *Classes) Spawn(p *player.Player) {
	l, v := c.lives.Of(p), c.avatars.Of(p)
	if v.State == avatar.Driver || v.State == avatar.Passenger {
		p.Send(&protocol.SetPlayerPos{Pos: v.Pos()})
	}
	if !l.informed {
		c.SetSpawnInfo(p, l.info)
	}
	l.granted = true
	p.Send(&protocol.SpawnResponse{Outcome: protocol.SpawnForced})
}

// ExpectReturn lets a player who stops spectating spawn, or choose a class.
func (c *Classes) ExpectReturn(p *player.Player) {
	l := c.lives.Of(p)
	l.granted, l.returning = true, true
}

// Dying reports whether his client is showing his death.
func (c *Classes) Dying(p *player.Player) bool { return c.lives.Of(p).dying }

func (c *Classes) spawn(p *player.Player, _ *protocol.Spawn) player.Rejection {
	l, v := c.lives.Of(p), c.avatars.Of(p)
	if !l.granted && !l.dying {
		return player.NotAllowed
	}
	l.granted, l.dying, l.returning, l.refused = false, false, false, false
	v.Move(l.info.Pos)
	v.Rot, v.Velocity, v.Look.Skin, v.Frozen = geom.FromHeading(l.info.Angle), geom.Vec3{}, l.info.Skin, false
	c.avatars.SetState(p, avatar.Spawned)
	p.Send(&protocol.SetArmedWeapon{})
	// Those who see him have his old body.
	v.HideAll()
	for fn := range c.Spawned.All() {
		fn(p)
	}
	return player.Accepted
}

func (c *Classes) death(p *player.Player, m *protocol.Death) player.Rejection {
	v := c.avatars.Of(p)
	switch {
	case !gamedata.ValidCauseOfDeath(int(m.Reason)):
		return player.OutOfRange
	case !v.State.Alive():
		return player.NotAllowed
	case !c.deaths.Take(p):
		return player.TooOften
	}
	// Either way round, since a killer who has respawned is out of sight for a moment.
	killer := c.players.Get(int(m.Killer))
	if killer != nil && !v.SeenBy(killer) && !c.avatars.Of(killer).SeenBy(p) {
		killer = nil
	}
	// A client that dies in any other animation may never respawn.
	if library, _, ok := gamedata.AnimationName(int(v.Gait.Animation)); ok && library != "PED" {
		p.Send(&protocol.ClearAnimations{Player: p.Wire()})
	}
	c.lives.Of(p).dying = true
	c.avatars.SetState(p, avatar.Wasted)
	for fn := range c.Died.All() {
		fn(p, killer, m.Reason)
	}
	c.players.SendTo(c.players.Others(p), &protocol.WorldPlayerDeath{Player: p.Wire()})
	return player.Accepted
}
