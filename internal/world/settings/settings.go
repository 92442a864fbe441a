// Package settings holds the rules of the game that apply to everyone, and
// tells each client of them as it enters.
package settings

import (
	"fmt"
	"time"

	"knight/internal/protocol"
	"knight/internal/protocol/query"
	"knight/internal/timer"
	"knight/internal/world/player"
)

// Clients time traffic lights by the server's clock.
const clockPeriod = 30 * time.Second

// Settings is the state of the game as a whole.
type Settings struct {
	// ModeText is the gamemode's name in the server browser.
	ModeText string
	// Game is what a client is told as it enters.
	Game protocol.InitGame
}

// New returns SA-MP's defaults. The game's clock counts from epoch.
func New(players *player.Roster, timers *timer.Queue, hostname string, epoch time.Time) *Settings {
	s := &Settings{Game: protocol.InitGame{Hostname: hostname}}
	s.Reset()

	clock := func() *protocol.UpdateTime {
		return &protocol.UpdateTime{Ms: uint32(timers.Now().Sub(epoch).Milliseconds())}
	}
	timers.Every(clockPeriod, func() { players.Broadcast(clock()) })
	players.Joined.Listen(func(p *player.Player) { p.Send(clock()) })
	players.Entered.Listen(func(p *player.Player) {
		game := s.Game
		game.Player = p.Wire()
		p.Send(&game)
	})
	return s
}

// Reset undoes whatever a gamemode has set.
func (s *Settings) Reset() {
	s.ModeText = "Knight"
	s.Game = protocol.InitGame{
		Hostname: s.Game.Hostname, Gravity: 0.008, Hour: 12, Weather: 10,
		NameTags: true, NameTagDistance: 70, NameTagLOS: true, MarkerMode: 1, ChatRadius: 200,
		StuntBonus: true, InteriorWeapons: true, LagComp: 1,
		OnFootRate: 30, InCarRate: 30, FiringRate: 30, Multiplier: 10,
	}
}

// Rules returns what server browsers show, sorted by name.
func (s *Settings) Rules() []query.Rule {
	return []query.Rule{
		{Name: "lagcomp", Value: "On"},
		{Name: "mapname", Value: "San Andreas"},
		{Name: "version", Value: "0.3.7-Knight"},
		{Name: "weather", Value: fmt.Sprint(s.Game.Weather)},
		{Name: "weburl", Value: ""},
		{Name: "worldtime", Value: fmt.Sprintf("%02d:00", s.Game.Hour)},
	}
}
