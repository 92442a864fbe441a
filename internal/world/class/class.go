// Package class lets players choose how to spawn, and spawns them.
package class

import (
	"fmt"

	"knight/internal/event"
	"knight/internal/geom"
	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/settings"
)

const maxClasses = 320

// NoTeam is the team of a player who is in none.
const NoTeam = 255

// fallback is what a player gets who asks for a class that does not exist.
var fallback = protocol.SpawnInfo{Team: NoTeam, Pos: geom.Vec3{Z: 3.1279}}

// Classes is the list that the selection screen steps through.
type Classes struct {
	Spawned event.List[func(*player.Player)]

	settings *settings.Settings
	avatars  *avatar.Avatars
	list     []protocol.SpawnInfo
	choices  player.Table[choice]
}

type choice struct {
	// granted is the leave to spawn, which each spawn uses up.
	granted bool
	alive   bool
}

// New returns an empty list.
func New(players *player.Roster, s *settings.Settings, avatars *avatar.Avatars) *Classes {
	c := &Classes{settings: s, avatars: avatars, choices: player.NewTable[choice](players)}
	player.Handle(players, c.requestClass)
	player.Handle(players, c.requestSpawn)
	player.Handle(players, c.spawn)
	player.Handle(players, c.death)
	return c
}

// Add appends a class and returns its id.
func (c *Classes) Add(info protocol.SpawnInfo) (int, error) {
	if len(c.list) == maxClasses {
		return 0, fmt.Errorf("there are %d classes already, the most that the game allows", maxClasses)
	}
	c.list = append(c.list, info)
	c.settings.Game.ClassCount = uint32(len(c.list))
	return len(c.list) - 1, nil
}

// Reset empties the list for the next version of the gamemode to fill.
func (c *Classes) Reset() { c.list, c.settings.Game.ClassCount = nil, 0 }

func (c *Classes) requestClass(p *player.Player, m *protocol.RequestClass) player.Rejection {
	if c.choices.Of(p).alive {
		return player.NotAllowed
	}
	info := fallback
	if m.Class >= 0 && int(m.Class) < len(c.list) {
		info = c.list[m.Class]
	}
	p.Send(&protocol.SetPlayerTeam{Player: p.Wire(), Team: info.Team})
	p.Send(&protocol.ClassResponse{Allowed: true, SpawnInfo: info})
	return player.Accepted
}

func (c *Classes) requestSpawn(p *player.Player, _ *protocol.RequestSpawn) player.Rejection {
	choice := c.choices.Of(p)
	if choice.alive {
		return player.NotAllowed
	}
	choice.granted = true
	p.Send(&protocol.SpawnResponse{Outcome: 1})
	return player.Accepted
}

func (c *Classes) spawn(p *player.Player, _ *protocol.Spawn) player.Rejection {
	choice := c.choices.Of(p)
	if !choice.granted {
		return player.NotAllowed
	}
	choice.granted, choice.alive = false, true
	c.avatars.SetState(p, avatar.Spawned)
	p.Send(&protocol.SetArmedWeapon{})
	for fn := range c.Spawned.All() {
		fn(p)
	}
	return player.Accepted
}

// death gives leave again, since the client spawns after it without asking.
func (c *Classes) death(p *player.Player, _ *protocol.Death) player.Rejection {
	choice := c.choices.Of(p)
	if !choice.alive {
		return player.NotAllowed
	}
	choice.granted, choice.alive = true, false
	return player.Accepted
}
