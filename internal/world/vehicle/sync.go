package vehicle

import (
	"math"

	"knight/internal/gamedata"
	"knight/internal/geom"
	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/relay"
)

func validMotion(pos, velocity geom.Vec3) bool {
	return avatar.ValidPosition(pos) && avatar.ValidVelocity(velocity)
}

// clampHealth keeps to what the relayed sync can hold.
func clampHealth(health float32) float32 { return max(0, min(health, math.MaxUint16)) }

func (v *Vehicle) reportHealth(p *player.Player, health float32) {
	if v.live.Health = health; health <= 0 {
		v.wreck(p)
	}
}

func (vs *Vehicles) drive(p *player.Player, sync *protocol.DriverSync) player.Rejection {
	if !validMotion(sync.Pos, sync.Velocity) || !avatar.ValidStick(sync.UpDown, sync.LeftRight) || !gamedata.ValidWeapon(int(sync.Weapon)) {
		return player.OutOfRange
	}
	v := vs.inSight(p, sync.Vehicle)
	if v == nil {
		return player.NoSuchEntity
	}
	if v.engine != nil || v.swapsTrailers(sync.Trailer) || !v.board(p, 0) {
		return player.NotAllowed
	}
	sync.Rot, sync.VehicleHealth = sync.Rot.Normalised(), clampHealth(sync.VehicleHealth)
	// Most models read these bits as a float.
	if special := float64(math.Float32frombits(sync.Special)); math.IsNaN(special) || math.IsInf(special, 0) {
		sync.Special = 0
	}
	v.follow(sync.Pos, sync.Rot, sync.Velocity)
	v.reportHealth(p, sync.VehicleHealth)
	sync.Trailer = v.reportTrailer(p, sync.Trailer)
	body := vs.avatars.Of(p)
	body.Health, body.Armour, body.Weapon = float32(sync.Health), float32(sync.Armour), sync.Weapon
	v.reportSiren(p, sync.Siren)

	controls := avatar.ControlsOf(sync.Keys, sync.ExtraKey, sync.UpDown, sync.LeftRight)
	if v.Driver() == p && vs.avatars.Report(p, avatar.Driver, sync.Pos, controls) && v.Driver() == p {
		if body.Frozen {
			sync.Keys, sync.UpDown, sync.LeftRight = 0, 0, 0
		}
		vs.out.driver = protocol.RelayedDriverSync{Player: p.Wire(), DriverSync: *sync}
		vs.relay.Latest(p, relay.Movement, &vs.out.driver)
	}
	return player.Accepted
}

func (v *Vehicle) reportSiren(p *player.Player, on bool) {
	if on == v.siren {
		return
	}
	v.siren, v.live.Params[Siren] = on, int8(number(on))
	for fn := range v.all.SirenChanged.All() {
		if v.Exists() {
			fn(p, v, number(on))
		}
	}
}

func (vs *Vehicles) ride(p *player.Player, sync *protocol.PassengerSync) player.Rejection {
	const camera, fireKey = 43, 4
	if !avatar.ValidPosition(sync.Pos) || !avatar.ValidStick(sync.UpDown, sync.LeftRight) || !gamedata.ValidWeapon(int(sync.Weapon)) {
		return player.OutOfRange
	}
	v, seat := vs.inSight(p, sync.Vehicle), int(sync.Seat)
	switch {
	case v == nil:
		return player.NoSuchEntity
	case seat == 0 || !v.HasSeat(seat):
		return player.OutOfRange
	case !v.board(p, seat):
		return player.NotAllowed
	}
	body := vs.avatars.Of(p)
	body.Health, body.Armour, body.Weapon = float32(sync.Health), float32(sync.Armour), sync.Weapon

	controls := avatar.ControlsOf(sync.Keys, sync.ExtraKey, sync.UpDown, sync.LeftRight)
	if vs.avatars.Report(p, avatar.Passenger, v.Pos(), controls) && v.seats[seat] == p {
		if body.Frozen {
			sync.Keys, sync.UpDown, sync.LeftRight = 0, 0, 0
		}
		if sync.Weapon == camera {
			sync.Keys &^= fireKey
		}
		vs.out.passenger = protocol.RelayedPassengerSync{Player: p.Wire(), PassengerSync: *sync}
		vs.relay.Latest(p, relay.Movement, &vs.out.passenger)
	}
	return player.Accepted
}
