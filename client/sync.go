package client

import (
	"math"
	"time"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
)

const (
	idleSync    = 500 * time.Millisecond
	fastestSync = 10 * time.Millisecond
	// The game measures velocity in metres per frame.
	framesPerSecond = 50
)

// runDue sends the sync or does the respawn that is due, and returns when the next is.
func (b *Bot) runDue(now time.Time) time.Time {
	self := &b.body
	present := self.Spawned || self.Spectating || self.Dead
	if b.stage != playing || b.err != nil || !present || (b.options.Passive && !self.Moving) {
		return time.Time{}
	}
	if now.Before(self.nextSync) {
		return self.nextSync
	}
	if self.Dead {
		b.respawn()
		return now
	}
	how := protocol.Sync
	if self.Moving && b.advance(now) {
		// The server must know the final position before the bot's next action.
		how = protocol.Ordered
		b.emit(Arrived{})
	}
	b.sync(now, how)
	return self.nextSync
}

// syncSoon makes a sync due at once. A bot that lies in its sync keeps to the game's rate,
// because a server that corrects each lie would otherwise get the next one without a pause.
func (b *Bot) syncSoon() {
	var due time.Time
	if b.cheats.lies[protocol.Lookup(protocol.Client, b.syncKind())] != nil {
		due = b.link.Now().Add(b.syncPeriod)
	}
	if due.Before(b.body.nextSync) {
		b.body.nextSync = due
	}
}

// advance moves the bot toward its goal, and reports whether it got there.
func (b *Bot) advance(now time.Time) bool {
	self := &b.body
	way := self.goal.Sub(geom.Vec3(self.Pos))
	stride := self.speed * float32(now.Sub(self.moved).Seconds())
	self.moved = now
	if way.X != 0 || way.Y != 0 {
		self.Angle = float32(math.Mod(math.Atan2(float64(-way.X), float64(way.Y))*180/math.Pi+360, 360))
	}
	if stride >= way.Length() {
		self.Pos, self.Moving = Vec3(self.goal), false
	} else {
		self.Pos = Vec3(geom.Vec3(self.Pos).Add(way.Scale(stride / way.Length())))
	}
	return !self.Moving
}

// sync tells the server the state of the character.
func (b *Bot) sync(now time.Time, how protocol.Delivery) {
	self := &b.body
	self.nextSync = now.Add(idleSync)
	vehicle := b.scene.vehicles.edit(uint16(self.Vehicle))
	if self.Vehicle != 0 && self.Seat == 0 {
		vehicle.Pos, vehicle.Angle = self.Pos, self.Angle
	} else if self.Vehicle != 0 {
		self.Pos = vehicle.Pos
	}

	if self.Moving {
		self.nextSync = now.Add(b.syncPeriod)
	}
	b.sendAs(b.syncOf(b.syncKind()), how)
}

var (
	onFootSync    = new(protocol.OnFootSync).Kind()
	driverSync    = new(protocol.DriverSync).Kind()
	passengerSync = new(protocol.PassengerSync).Kind()
	spectatorSync = new(protocol.SpectatorSync).Kind()
)

// syncKind returns the kind of sync that suits the character's state.
func (b *Bot) syncKind() protocol.Kind {
	switch self := &b.body; {
	case self.Spectating:
		return spectatorSync
	case self.Vehicle == 0:
		return onFootSync
	case self.Seat == 0:
		return driverSync
	}
	return passengerSync
}

// syncOf describes the character in one of the four kinds of a player's sync. It returns nil for other kinds.
func (b *Bot) syncOf(kind protocol.Kind) protocol.Message {
	self := &b.body
	vehicle := b.scene.vehicles.edit(uint16(self.Vehicle))
	pos, rot := geom.Vec3(self.Pos), geom.FromHeading(self.Angle)
	var velocity geom.Vec3
	if way := self.goal.Sub(pos); self.Moving && way.Length() > 0 {
		velocity = way.Scale(self.speed / framesPerSecond / way.Length())
	}
	bar := func(v float32) uint8 { return uint8(math.Ceil(float64(max(0, min(v, 255))))) }
	health, armour, weapon, keys := bar(self.Health), bar(self.Armour), uint8(self.Weapon), uint16(self.keys)
	// Sync carries only one of the keys yes, no and back.
	extraKey := [...]uint8{0, 1, 2, 1, 3, 1, 2, 1}[self.keys>>16&7]

	switch kind {
	case spectatorSync:
		return &protocol.SpectatorSync{Keys: keys, Pos: pos}
	case onFootSync:
		return &protocol.OnFootSync{
			Keys: keys, ExtraKey: extraKey, Pos: pos, Rot: rot, Velocity: velocity, Health: health, Armour: armour, Weapon: weapon,
		}
	case driverSync:
		return &protocol.DriverSync{
			Vehicle: uint16(self.Vehicle), VehicleHealth: vehicle.Health,
			Keys: keys, ExtraKey: extraKey, Pos: pos, Rot: rot, Velocity: velocity, Health: health, Armour: armour, Weapon: weapon,
		}
	case passengerSync:
		return &protocol.PassengerSync{
			Vehicle: uint16(self.Vehicle), Seat: b.options.Game.reportedSeat(vehicle.Model, self.Seat),
			Keys: keys, ExtraKey: extraKey, Pos: pos, Health: health, Armour: armour, Weapon: weapon,
		}
	}
	return nil
}
