package vehicle

import (
	"time"

	"knight/internal/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
)

// orderTime is how long a client's sync may still contradict what it was told.
const orderTime = 2 * time.Second

// NoSeat is the seat of a player who is in no vehicle.
const NoSeat = -1

// rider is a player's dealings with vehicles.
type rider struct {
	vehicle *Vehicle
	seat    int
	// heard is when he was seated, or last reported from his seat.
	heard time.Time
	// invited is where a script has put him, until his sync agrees.
	invited *Vehicle
	// entering is what he last tried to get into.
	entering *Vehicle
	// refused is since when all his sync has claimed a seat that he cannot have.
	refused time.Time
	// params are the switches that were set for him alone.
	params map[*Vehicle][2]int8
}

// Of returns the vehicle that p sits in and his seat, of which 0 drives, or nil and [NoSeat].
func (vs *Vehicles) Of(p *player.Player) (*Vehicle, int) {
	if r := vs.riders.Of(p); r.vehicle != nil {
		return r.vehicle, r.seat
	}
	return nil, NoSeat
}

// Driver is who drives it, or nil.
func (v *Vehicle) Driver() *player.Player { return v.seats[0] }

// HasSeat reports whether its model has a seat.
func (v *Vehicle) HasSeat(seat int) bool { return seat >= 0 && seat < len(v.seats) }

func (vs *Vehicles) watchRiders() {
	vs.players.Left.Listen(func(p *player.Player, _ player.Reason) { vs.unseat(p) })
	vs.avatars.Moved.Listen(func(p *player.Player) {
		vs.riders.Of(p).refused = time.Time{}
		vs.checkSeat(p)
	})
	vs.avatars.StateChanged.Listen(func(p *player.Player, state, _ avatar.State) {
		if state != avatar.Wasted {
			vs.checkSeat(p)
			return
		}
		// The gamemode may first ask which vehicle he died in.
		vs.timers.After(0, func() {
			if vs.players.Get(p.ID) == p {
				vs.checkSeat(p)
			}
		})
	})
}

// checkSeat frees the seat of a player whose state says that he is not in it.
func (vs *Vehicles) checkSeat(p *player.Player) {
	state := vs.avatars.Of(p).State
	seated := state == avatar.Driver || state == avatar.Passenger
	if !seated && (state != avatar.OnFoot || !vs.onHisWay(p)) {
		vs.unseat(p)
	}
}

// onHisWay reports whether a script has seated him so lately that his sync may be older.
func (vs *Vehicles) onHisWay(p *player.Player) bool {
	r := vs.riders.Of(p)
	return r.vehicle != nil && r.invited == r.vehicle && vs.timers.Now().Sub(r.heard) < orderTime
}

func (vs *Vehicles) unseat(p *player.Player) {
	r := vs.riders.Of(p)
	if v := r.vehicle; v != nil {
		v.seats[r.seat], r.vehicle = nil, nil
		v.use()
	}
}

// seat records him in a seat that is free, or his own.
func (v *Vehicle) seat(p *player.Player, seat int) {
	r := v.all.riders.Of(p)
	if v.seats[seat] != p {
		v.all.unseat(p)
		v.seats[seat], r.vehicle, r.seat = p, v, seat
	}
	r.heard = v.all.timers.Now()
}

// Put seats p at once in a seat that the model has. It reports whether that is
// free, and the vehicle in his virtual world.
func (v *Vehicle) Put(p *player.Player, seat int) bool {
	vs, shown := v.all, v.Streamed()
	possible := func() bool {
		return v.Showable() && vs.avatars.Of(p).World == shown.World &&
			(v.seats[seat] == nil || v.seats[seat] == p) && (seat > 0 || v.engine == nil)
	}
	if !possible() {
		return false
	}
	// Streaming it in runs handlers.
	if shown.Show(p); !possible() || !shown.SeenBy(p) {
		return false
	}
	r := vs.riders.Of(p)
	if r.vehicle != nil {
		p.Send(&protocol.SetPlayerPos{Pos: v.Pos()})
	}
	r.refused = time.Time{}
	// One who has been told to spawn gets his seat by his first sync.
	if r.invited = v; vs.avatars.Of(p).State.Alive() {
		v.seat(p, seat)
	}
	p.Send(&protocol.PutPlayerInVehicle{Vehicle: v.Wire(), Seat: uint8(seat)})
	return true
}

// Eject makes p climb out, or with force puts him out at once. His seat is
// free when his sync says so.
func (vs *Vehicles) Eject(p *player.Player, force bool) {
	vs.riders.Of(p).invited = nil
	if force {
		p.Send(&protocol.ClearAnimations{Player: p.Wire()})
		return
	}
	p.Send(&protocol.RemovePlayerFromVehicle{})
}

// Vacate frees the seat of a player who has been ordered elsewhere, without
// waiting for his sync.
func (vs *Vehicles) Vacate(p *player.Player) {
	vs.riders.Of(p).invited = nil
	vs.unseat(p)
}
