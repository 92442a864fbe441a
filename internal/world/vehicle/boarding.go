package vehicle

import (
	"time"

	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
)

const (
	// reach allows for the largest aircraft, and for lag.
	reach = 60
	// pausedAfter is the silence after which a player cannot be waited for.
	pausedAfter = 3 * time.Second
)

// inSight returns the vehicle with an id if p's client has it, or nil.
func (vs *Vehicles) inSight(p *player.Player, id uint16) *Vehicle {
	if v := vs.Get(int(id)); v != nil && v.InSightOf(p) {
		return v
	}
	return nil
}

// inReach holds for any carriage in sight, since only its engine's place is known.
func (v *Vehicle) inReach(p *player.Player) bool {
	return v.engine != nil || v.all.avatars.Of(p).Pos().DistSq(v.Pos()) <= reach*reach
}

func (vs *Vehicles) enter(p *player.Player, m *protocol.EnterVehicle) player.Rejection {
	v, r, body := vs.inSight(p, m.Vehicle), vs.riders.Of(p), vs.avatars.Of(p)
	switch {
	case v == nil:
		return player.NoSuchEntity
	case body.State != avatar.OnFoot || !v.inReach(p):
		return player.NotAllowed
	case !vs.doors.Take(p):
		return player.TooOften
	}
	r.entering = v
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
	r.invited = nil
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

// board seats p where his sync says that he is, and reports whether he may be there.
func (v *Vehicle) board(p *player.Player, seat int) bool {
	vs := v.all
	r, holder := vs.riders.Of(p), v.seats[seat]
	if body := vs.avatars.Of(p); !body.State.Alive() || body.Spectator || (vs.onHisWay(p) && r.vehicle != v) {
		return false
	}
	if r.vehicle != v && r.invited != v && !v.inReach(p) {
		vs.refuseSeat(p)
		return false
	}
	if holder != nil && holder != p {
		// One who is pulled out says so at once, unless his game is paused.
		if r.entering != v || vs.timers.Now().Sub(vs.riders.Of(holder).heard) < pausedAfter {
			vs.refuseSeat(p)
			return false
		}
		vs.unseat(holder)
		vs.Eject(holder, true)
	}
	v.seat(p, seat)
	r.invited, r.entering = nil, nil
	return true
}

// refuseSeat puts out a client that stays in a seat which it cannot have, as
// after a race for it. Until he is out, none of his sync counts.
func (vs *Vehicles) refuseSeat(p *player.Player) {
	switch r, now := vs.riders.Of(p), vs.timers.Now(); {
	case r.refused.IsZero():
		r.refused = now
	case now.Sub(r.refused) > pausedAfter: // by when a paused holder has lost it to him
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
