package vehicle

import (
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Params are a vehicle's switches, each 1, 0 or -1 for unset.
type Params [16]int8

// The places in [Params]. Doors and windows are four each: the driver's, the
// passenger's, back left and back right.
const (
	Engine = iota
	Lights
	Alarm
	Locked
	Bonnet
	Boot
	Objective
	Siren
	FirstDoor
	FirstWindow = FirstDoor + 4
)

var unsetParams = Params{-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}

func (p Params) message(v *Vehicle) protocol.Message {
	return &protocol.SetVehicleParamsEx{
		Vehicle: v.Wire(), Engine: p[Engine], Lights: p[Lights], Alarm: p[Alarm], Locked: p[Locked],
		Bonnet: p[Bonnet], Boot: p[Boot], Objective: p[Objective], Siren: p[Siren],
		Doors: [4]int8(p[FirstDoor:]), Windows: [4]int8(p[FirstWindow:]),
	}
}

// SetParams sets a run of switches for everyone.
func (v *Vehicle) SetParams(first int, values ...int8) {
	copy(v.edit().Params[first:], values)
	v.tell(v.live.Params.message(v))
	if !v.Held() {
		for viewer := range v.Viewers() {
			delete(v.all.riders.Of(viewer).params, v)
		}
	}
}

func (v *Vehicle) lockedFor(p *player.Player) bool {
	if own, ok := v.all.riders.Of(p).params[v]; ok {
		return own[1] == 1
	}
	return v.live.Params[Locked] == 1
}

// SetParamsFor marks or locks it for one player, and reports whether they have it
// in sight. That lasts until it streams out, or is set for everyone.
func (v *Vehicle) SetParamsFor(p *player.Player, objective, locked int8) bool {
	if !v.SeenBy(p) {
		return false
	}
	r, own := v.all.riders.Of(p), [2]int8{objective, locked}
	if has, ok := r.params[v]; ok && has == own && v.Held() {
		return true
	}
	if r.params == nil {
		r.params = map[*Vehicle][2]int8{}
	}
	r.params[v] = own
	params := v.live.Params
	params[Objective], params[Locked] = objective, locked
	p.Send(params.message(v))
	return true
}
