package vehicle

import (
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/relay"
)

// push takes in the sync of a vehicle that nobody drives.
func (vs *Vehicles) push(p *player.Player, sync *protocol.UnoccupiedSync) player.Rejection {
	right, forward, ok := MendAxes(sync.Right, sync.Forward)
	if !ok || !avatar.ValidPosition(sync.Pos) {
		return player.OutOfRange
	}
	v := vs.inSight(p, sync.Vehicle)
	switch {
	case v == nil:
		return player.NoSuchEntity
	case !v.movedBy(p):
		return player.NotAllowed
	case !vs.pushing.Take(p):
		return player.TooOften
	}
	// Clients disagree on this seat: those for Android send 255 from outside.
	seat := 0
	if v.carries(p) {
		_, seat = vs.Of(p)
	}
	sync.Seat, sync.Right, sync.Forward = uint8(seat), right, forward
	sync.Velocity, sync.TurnVelocity = avatar.MendVelocity(sync.Velocity), MendSpin(sync.TurnVelocity)
	if why := p.Intercept(sync); why != player.Accepted {
		return why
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
	if seat != 0 {
		v.reportHealth(p, sync.VehicleHealth)
	}
	sync.VehicleHealth = clampHealth(sync.VehicleHealth)
	vs.out.unoccupied = protocol.RelayedUnoccupiedSync{Player: p.Wire(), UnoccupiedSync: *sync}
	relay.ToViewers(vs.relay, &v.Node, p, &vs.out.unoccupied)
	return player.Accepted
}

func present(state avatar.State) bool { return state != avatar.None && state != avatar.Spectating }

// movedBy reports whether p's sync may move it: from a seat in it, or as the nearest outside.
func (v *Vehicle) movedBy(p *player.Player) bool {
	body := v.all.avatars.Of(p)
	if v.Driver() != nil || v.engine != nil || !present(body.State) || (v.cab != nil && v.cab.Driver() != p) {
		return false
	}
	if v.carries(p) {
		return true
	}
	own := body.Pos().DistSq(v.Pos())
	for viewer := range v.Viewers() {
		if other := v.all.avatars.Of(viewer); present(other.State) && other.Pos().DistSq(v.Pos()) < own {
			return false
		}
	}
	return true
}
