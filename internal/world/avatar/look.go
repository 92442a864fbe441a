package avatar

import (
	"iter"

	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// NoTeam is the team of a player who is in none.
const NoTeam = 255

// MaxSkill is the highest skill with a class of weapon. Everyone starts with it.
const MaxSkill = 999

// Look is how other clients show a player.
type Look struct {
	Team       uint8
	Skin       int32
	FightStyle uint8
	Skills     [11]uint16
}

// Audience yields p and those who see p.
func (a *Avatars) Audience(p *player.Player) iter.Seq[*player.Player] {
	return func(yield func(*player.Player) bool) {
		if yield(p) {
			a.Of(p).Viewers()(yield)
		}
	}
}

// SetTeam puts the player in a team, whose members cannot hurt each other.
func (a *Avatars) SetTeam(p *player.Player, team uint8) {
	v := a.Of(p)
	v.Look.Team, v.Team = team, int32(team)
	a.players.SendTo(a.Audience(p), &protocol.SetPlayerTeam{Player: p.Wire(), Team: team})
}

// SetSkin changes the player's model. That is safe only while they are neither seated nor dying.
func (a *Avatars) SetSkin(p *player.Player, skin int32) {
	a.Of(p).Look.Skin = skin
	a.players.SendTo(a.Audience(p), &protocol.SetPlayerSkin{Player: p.Wire(), Skin: skin})
}

// SetFightStyle sets how the player fights unarmed.
func (a *Avatars) SetFightStyle(p *player.Player, style uint8) {
	a.Of(p).Look.FightStyle = style
	a.players.SendTo(a.Audience(p), &protocol.SetFightingStyle{Player: p.Wire(), Style: style})
}

// SetSkill sets how well the player handles a class of weapon.
func (a *Avatars) SetSkill(p *player.Player, skill int, level uint16) {
	a.Of(p).Look.Skills[skill] = level
	a.players.SendTo(a.Audience(p), &protocol.SetPlayerSkillLevel{Player: p.Wire(), Skill: uint32(skill), Level: level})
}
