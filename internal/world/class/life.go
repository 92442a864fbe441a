package class

import (
	"time"

	"knight/internal/samp/gamedata"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
)

type life struct {
	// info is the next spawn, and informed says that the client has it.
	info     protocol.SpawnInfo
	informed bool
	// offered is the count of classes that the client was told.
	offered int
	// refused: the gamemode turned down the class on show.
	refused bool
	// grants counts the spawns that the server has allowed or ordered, and not yet heard of.
	grants int
	// dying allows a spawn too, since a client spawns after death without asking.
	// It ends if the player goes to the selection screen instead.
	dying bool
	// returning: the player is on the way back from spectating.
	returning bool
	// extraSpawn: a returning player was also ordered to spawn, so the client reports one spawn twice.
	extraSpawn bool
	// diedSpectating: a client that dies stops spectating by itself.
	diedSpectating bool
	// hasSpawned stays set from the first spawn on.
	hasSpawned bool
	// ordered: the script has ordered a spawn, which the client has yet to report.
	ordered bool
	// newSkin: the skin was changed while dying or after that order, and outlasts the spawn.
	newSkin bool
	diedAt  time.Time
	mismatch
}

const (
	// maxGrants allows for a script that orders a spawn in several ways at once.
	maxGrants = 3
	// shortestDeath is less than any client takes from a death to the next spawn.
	shortestDeath = 2 * time.Second
)

func (l *life) grant() { l.grants = min(l.grants+1, maxGrants) }

// SetSpawnInfo decides the player's next spawn. The team applies at once.
func (c *Classes) SetSpawnInfo(p *player.Player, info protocol.SpawnInfo) {
	l := c.lives.Of(p)
	l.info, l.informed, l.refused, l.newSkin = info, true, false, false
	c.avatars.SetTeam(p, info.Team)
	if v := c.avatars.Of(p); !v.State.Alive() {
		v.Look.Skin = info.Skin
	}
	p.Send(&protocol.SetSpawnInfo{SpawnInfo: info})
}

// Spawn orders the player to spawn now.
func (c *Classes) Spawn(p *player.Player) {
	l, v := c.lives.Of(p), c.avatars.Of(p)
	if v.State == avatar.Driver || v.State == avatar.Passenger {
		p.Send(&protocol.SetPlayerPos{Pos: v.Pos()})
	}
	if !l.informed {
		c.SetSpawnInfo(p, l.info)
	}
	if l.returning && l.grants > 0 {
		l.extraSpawn = true
	} else {
		l.grant()
	}
	l.ordered = true
	p.Send(&protocol.SpawnResponse{Outcome: protocol.SpawnForced})
}

// ExpectReturn lets a player who stops spectating spawn, or choose a class.
func (c *Classes) ExpectReturn(p *player.Player) {
	l := c.lives.Of(p)
	l.grant()
	l.returning, l.ordered, l.diedSpectating, l.unexpectedSince = true, true, false, time.Time{}
}

// DeferSkin keeps a skin for the next spawn if that is under way. It reports
// whether the player is dying, when a change would crash the client.
func (c *Classes) DeferSkin(p *player.Player, skin int32) bool {
	l := c.lives.Of(p)
	if l.dying || l.ordered {
		l.newSkin, c.avatars.Of(p).Look.Skin = true, skin
	}
	return l.dying
}

// Dying reports whether the player has died, and has not spawned since.
func (c *Classes) Dying(p *player.Player) bool { return c.lives.Of(p).dying }

// JustDied reports whether what the player did while alive may still be arriving.
func (c *Classes) JustDied(p *player.Player) bool {
	l := c.lives.Of(p)
	return l.dying && c.players.Now().Sub(l.diedAt) < shortestDeath
}

// endSpectating ends the spectating of a player who died as a spectator, as their client does.
// The order is needed by a client that died just before it was made a spectator.
func (c *Classes) endSpectating(p *player.Player) {
	l, v := c.lives.Of(p), c.avatars.Of(p)
	if l.diedSpectating && v.Spectator {
		v.Spectator = false
		p.Send(&protocol.ToggleSpectating{})
	}
	l.diedSpectating = false
}

func (c *Classes) spawn(p *player.Player, m *protocol.Spawn) player.Rejection {
	l := c.lives.Of(p)
	expected := l.grants > 0 || l.dying
	if !expected && !l.extraSpawn {
		return player.NotAllowed
	}
	if why := p.Intercept(m); why != player.Accepted {
		return why
	}
	if expected {
		c.enterWorld(p)
	} else {
		l.extraSpawn = false
	}
	return player.Accepted
}

func (c *Classes) enterWorld(p *player.Player) {
	l, v := c.lives.Of(p), c.avatars.Of(p)
	c.endSpectating(p)
	l.grants, l.hasSpawned, l.mismatch = max(0, l.grants-1), true, mismatch{earlyDeath: l.earlyDeath}
	// A client that returns from spectating keeps the skin that it had.
	tellSkin := l.newSkin || (l.returning && v.Look.Skin != l.info.Skin)
	l.dying, l.returning, l.ordered, l.refused = false, false, false, false
	if !l.newSkin {
		v.Look.Skin = l.info.Skin
	}
	if tellSkin {
		p.Send(&protocol.SetPlayerSkin{Player: p.Wire(), Skin: v.Look.Skin})
	}
	v.Move(l.info.Pos)
	v.Rot, v.Velocity, v.Frozen, l.newSkin = geom.FromHeading(l.info.Angle), geom.Vec3{}, false, false
	c.avatars.SetState(p, avatar.Spawned)
	p.Send(&protocol.SetArmedWeapon{})
	// Those who see the player have the old body.
	v.HideAll()
	for fn := range c.Spawned.All() {
		fn(p)
	}
}

func (c *Classes) death(p *player.Player, m *protocol.Death) player.Rejection {
	l, v := c.lives.Of(p), c.avatars.Of(p)
	// A spectator keeps a hidden body, but one on a login screen never had any.
	hiddenBody := v.State == avatar.Spectating && l.hasSpawned && !l.dying
	switch {
	case !v.State.Alive() && !hiddenBody:
		return player.NotAllowed
	case !c.deaths.Take(p):
		return player.TooOften
	}
	// Either may have seen the other, since a killer who has respawned is out of sight for a moment.
	killer := c.players.Get(int(m.Killer))
	if killer != nil && killer != p && !v.SeenBy(killer) && c.Sightings.Recent(p, m.Killer) == nil {
		killer = nil
	}
	m.Killer = killer.Wire()
	if why := p.Intercept(m); why != player.Accepted {
		return why
	}
	// A client that dies in any other animation may never respawn.
	if library, _, ok := gamedata.AnimationName(int(v.Gait.Animation)); ok && library != "PED" {
		p.Send(&protocol.ClearAnimations{Player: p.Wire()})
	}
	l.dying, l.diedAt, l.diedSpectating, l.mismatch = true, c.players.Now(), v.Spectator, mismatch{}
	l.extraSpawn = false
	c.avatars.SetState(p, avatar.Wasted)
	for fn := range c.Died.All() {
		fn(p, killer, m.Reason)
	}
	c.players.SendTo(c.players.Others(p), &protocol.WorldPlayerDeath{Player: p.Wire()})
	return player.Accepted
}
