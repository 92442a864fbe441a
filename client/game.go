package client

import (
	"bytes"

	"knight/internal/samp/gamedata"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// Game is a kind of game client whose habits a bot can have. They are taken
// from client source and public reports.
type Game string

// The games. docs/mods/bot.md lists their habits.
const (
	PC      Game = "pc"
	Android Game = "android"
)

// habits is what a bot remembers only to act as its [Game] does.
type habits struct {
	lastOnFoot protocol.OnFootSync
	lastRow    int16
}

// axisScale is what Android clients multiply an empty vehicle's axes by.
const axisScale = 10_000

// delivery returns how the game sends a message, and on which channel.
func (g Game) delivery(m protocol.Message) (raknet.Reliability, uint8) {
	switch m.(type) {
	case *protocol.OnFootSync, *protocol.PassengerSync:
		if g == Android {
			return raknet.UnreliableSequenced, 1
		}
		return raknet.UnreliableSequenced, 0
	case *protocol.DriverSync, *protocol.UnoccupiedSync, *protocol.BulletSync:
		return raknet.UnreliableSequenced, 0
	case *protocol.SpectatorSync, *protocol.StatsUpdate:
		return raknet.Unreliable, 0
	case *protocol.EnterVehicle, *protocol.ExitVehicle:
		return raknet.ReliableSequenced, 0
	case *protocol.Spawn, *protocol.Death:
		if g == PC {
			return raknet.ReliableSequenced, 0
		}
	case *protocol.ClientJoin, *protocol.RequestClass, *protocol.RequestSpawn, *protocol.RequestScores,
		*protocol.Chat, *protocol.Command, *protocol.InteriorChanged, *protocol.WeaponsUpdate:
		return raknet.Reliable, 0
	}
	return raknet.ReliableOrdered, 0
}

// sendAsGame sends what the bot's game would in place of m.
func (b *Bot) sendAsGame(m protocol.Message) {
	if b.options.Game == Android {
		m = b.asAndroid(m)
	}
	if m == nil {
		return
	}
	body, bits := b.codec.Encode(m, b.dialect)
	reliability, channel := b.options.Game.delivery(m)
	b.dialer.Conn().Send(raknet.Outgoing{Body: bytes.Clone(body), Bits: bits, Reliability: reliability, Channel: channel})
}

// asAndroid returns nil for a message that is not sent.
func (b *Bot) asAndroid(m protocol.Message) protocol.Message {
	switch m := m.(type) {
	case *protocol.OnFootSync:
		if *m == b.habits.lastOnFoot {
			return nil
		}
		b.habits.lastOnFoot = *m
	case *protocol.Spawn, *protocol.PassengerSync:
		b.habits.lastOnFoot = protocol.OnFootSync{}
	case *protocol.DriverSync:
		b.habits.lastOnFoot, m.Trailer = protocol.OnFootSync{}, protocol.None
	case *protocol.UnoccupiedSync:
		m.Right, m.Forward = m.Right.Scale(axisScale), m.Forward.Scale(axisScale)
	case *protocol.WeaponsUpdate:
		// All slots are listed, and the first lies where the targets should.
		slots := b.body.slots
		return &protocol.WeaponsUpdate{TargetPlayer: uint16(slots[0].Weapon) << 8, TargetActor: slots[0].Ammo, Slots: slots[1:]}
	}
	return m
}

// reportedSeat is 1 for every passenger of a bus, a coach or a carriage.
func (g Game) reportedSeat(model, seat int) uint8 {
	const bus, coach = 431, 437
	if g != "" && (model == bus || model == coach || gamedata.IsCarriage(model)) {
		return 1
	}
	return uint8(seat)
}

// reportedRow is the row with which a list that has none is closed.
func (b *Bot) reportedRow() int16 {
	switch b.options.Game {
	case PC:
		return b.habits.lastRow
	case Android:
		return 0
	}
	return -1
}
