package vehicle

import (
	"math"

	"knight/internal/geom"
	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/relay"
)

func validSpin(s geom.Vec3) bool { return max(s.X, s.Y, s.Z) <= 1 && min(s.X, s.Y, s.Z) >= -1 }

// validAxes reports whether both have length 1 and are at right angles, but for rounding.
func validAxes(right, forward geom.Vec3) bool {
	near := func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }
	return near(right.Length(), 1) && near(forward.Length(), 1) && near(right.Dot(forward), 0)
}

// push takes in the sync of a vehicle that nobody drives.
func (vs *Vehicles) push(p *player.Player, sync *protocol.UnoccupiedSync) player.Rejection {
	if !validMotion(sync.Pos, sync.Velocity) || !validSpin(sync.TurnVelocity) || !validAxes(sync.Right, sync.Forward) {
		return player.OutOfRange
	}
	v, seat := vs.inSight(p, sync.Vehicle), int(sync.Seat)
	switch {
	case v == nil:
		return player.NoSuchEntity
	case !v.movedBy(p, seat):
		return player.NotAllowed
	case !vs.pushing.Take(p):
		return player.TooOften
	}
	pos, speed := sync.Pos, sync.Velocity
	for allows := range vs.Pushed.All() {
		if !allows(v, p, seat, pos.X, pos.Y, pos.Z, speed.X, speed.Y, speed.Z) || !v.SeenBy(p) {
			return player.Accepted
		}
	}
	if v.cab != nil {
		v.cab.unhitch()
	}
	v.follow(pos, geom.FromAxes(sync.Right, sync.Forward), speed)
	if sync.VehicleHealth = clampHealth(sync.VehicleHealth); seat != 0 {
		v.reportHealth(p, sync.VehicleHealth)
	}
	vs.out.unoccupied = protocol.RelayedUnoccupiedSync{Player: p.Wire(), UnoccupiedSync: *sync}
	relay.ToViewers(vs.relay, &v.Node, p, &vs.out.unoccupied)
	return player.Accepted
}

func present(state avatar.State) bool { return state != avatar.None && state != avatar.Spectating }

// movedBy reports whether p speaks for it: from his seat in it, or as the nearest outside.
func (v *Vehicle) movedBy(p *player.Player, seat int) bool {
	body := v.all.avatars.Of(p)
	if v.Driver() != nil || v.engine != nil || !present(body.State) || (v.cab != nil && v.cab.Driver() != p) {
		return false
	}
	if seat != 0 {
		return v.HasSeat(seat) && v.seats[seat] == p
	}
	own := body.Pos().DistSq(v.Pos())
	for viewer := range v.Viewers() {
		if other := v.all.avatars.Of(viewer); present(other.State) && other.Pos().DistSq(v.Pos()) < own {
			return false
		}
	}
	return body.State != avatar.Passenger
}
