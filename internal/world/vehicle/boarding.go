package vehicle

import (
	"time"

	"knight/internal/samp/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
)

const (
	// reach allows for the largest aircraft, and for lag.
	reach = 60
	// jackSpeed is about 35 km/h. Nobody is pulled out of a faster vehicle.
	jackSpeed = 0.2
	// jackTime is how long it may take to pull a driver out.
	jackTime = 5 * time.Second
	// pausedAfter is the silence after which a player cannot be waited for.
	pausedAfter = 3 * time.Second
)

// inSight returns the vehicle with an id if p's client has it, or nil. Distance
// tells nothing more: an empty vehicle can roll far with no sync.
func (vs *Vehicles) inSight(p *player.Player, id uint16) *Vehicle {
	if v := vs.Get(int(id)); v != nil && v.InSightOf(p) {
		return v
	}
	return nil
}

func (vs *Vehicles) enter(p *player.Player, m *protocol.EnterVehicle) player.Rejection {
	v, r, body := vs.inSight(p, m.Vehicle), vs.riders.Of(p), vs.avatars.Of(p)
	switch {
	case v == nil:
		return player.NoSuchEntity
	case body.State != avatar.OnFoot:
		return player.NotAllowed
	case !vs.doors.Take(p):
		return player.TooOften
	}
	if why := p.Intercept(m); why != player.Accepted {
		return why
	}
	r.entering, r.enteredAt = v, vs.timers.Now()
	if m.Passenger {
		r.entering = nil
	}
	for fn := range vs.Entering.All() {
		if v.Exists() {
			fn(p, v, number(m.Passenger))
		}
	}
	if v.InSightOf(p) {
		vs.players.SendTo(body.Viewers(), &protocol.PlayerEnterVehicle{Player: p.Wire(), Vehicle: m.Vehicle, Passenger: m.Passenger})
	}
	return player.Accepted
}

func (vs *Vehicles) exit(p *player.Player, m *protocol.ExitVehicle) player.Rejection {
	v, r := vs.inSight(p, m.Vehicle), vs.riders.Of(p)
	switch {
	case v == nil:
		return player.NoSuchEntity
	case r.vehicle != v:
		return player.NotAllowed
	case !vs.doors.Take(p):
		return player.TooOften
	}
	if why := p.Intercept(m); why != player.Accepted {
		return why
	}
	r.startLeaving()
	for fn := range vs.Exiting.All() {
		if v.Exists() {
			fn(p, v)
		}
	}
	if r.vehicle == v {
		vs.players.SendTo(vs.avatars.Of(p).Viewers(), &protocol.PlayerExitVehicle{Player: p.Wire(), Vehicle: m.Vehicle})
	}
	return player.Accepted
}

// mayBoard reports whether p may be where their sync says that they are.
func (v *Vehicle) mayBoard(p *player.Player, seat int) bool {
	vs := v.all
	r, body := vs.riders.Of(p), vs.avatars.Of(p)
	outdated := vs.justSeated(p) && (r.vehicle != v || (r.seat == 0) != (seat == 0))
	if !body.State.Alive() || body.Spectator || outdated {
		return false
	}
	if seat == 0 && v.driver != nil && v.driver != p && !v.mayJack(p) {
		vs.refuseSeat(p)
		return false
	}
	return true
}

// board seats a player who has passed [Vehicle.mayBoard].
func (v *Vehicle) board(p *player.Player, seat int) {
	if seat == 0 && v.driver != nil && v.driver != p && v.driverPaused() {
		v.all.putOut(v.driver)
	}
	v.seat(p, seat)
	r := v.all.riders.Of(p)
	r.ordered, r.entering = false, nil
}

func (v *Vehicle) driverPaused() bool {
	return v.all.timers.Now().Sub(v.all.riders.Of(v.driver).heard) >= pausedAfter
}

// mayJack reports whether p can have pulled the driver out.
// Otherwise anyone could seize any vehicle in sight.
func (v *Vehicle) mayJack(p *player.Player) bool {
	vs := v.all
	if vs.riders.Of(p).entering != v || vs.justSeated(v.driver) {
		return false
	}
	if v.driverPaused() {
		return true
	}
	near := vs.avatars.Of(p).Pos().DistSq(v.Pos()) <= reach*reach
	return near && v.Velocity.Length() <= jackSpeed && !v.lockedFor(p)
}

// stopJacking stops those who are at the driver's door, since the game would teleport them with the vehicle.
func (v *Vehicle) stopJacking() {
	for p := range v.Viewers() {
		if r := v.all.riders.Of(p); r.entering == v && r.vehicle == nil && v.all.timers.Now().Sub(r.enteredAt) < jackTime {
			r.entering = nil
			v.all.Eject(p, true)
		}
	}
}

// refuseSeat puts out a client that stays in a seat which it cannot have, as
// after a race for the wheel. Until the player is out, none of their sync counts.
func (vs *Vehicles) refuseSeat(p *player.Player) {
	switch r, now := vs.riders.Of(p), vs.timers.Now(); {
	case r.refused.IsZero():
		r.refused = now
	case now.Sub(r.refused) > pausedAfter: // by when a paused driver has lost the seat
		r.refused = time.Time{}
		vs.Eject(p, true)
	}
}

// number is a truth value as callbacks get it.
func number(b bool) int {
	if b {
		return 1
	}
	return 0
}
