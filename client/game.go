package client

import (
	"knight/internal/samp/gamedata"
	"knight/internal/samp/protocol"
)

// Game is a kind of game client whose habits a bot can have. They are taken
// from client source and public reports.
type Game string

// The games. docs/reference/details/bot.md lists their habits.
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

// sendAsGame sends what the bot's game would in place of m, in the way that the game would.
func (b *Bot) sendAsGame(m protocol.Message) {
	android := b.options.Game == Android
	if android {
		m = b.asAndroid(m)
	}
	if m == nil {
		return
	}
	how, channel := m.Spec().Delivery, uint8(0)
	if android {
		how, channel = androidDelivery(m)
	}
	out := b.encode(m, how).ToServer()
	out.Channel = channel
	b.transmit(out)
}

// androidDelivery returns how an Android client sends a message, and on which channel.
func androidDelivery(m protocol.Message) (how protocol.Delivery, channel uint8) {
	switch m.(type) {
	case *protocol.OnFootSync, *protocol.PassengerSync:
		return protocol.Sync, 1
	case *protocol.Spawn, *protocol.Death:
		return protocol.Ordered, 0
	}
	return m.Spec().Delivery, 0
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
