package vehicle

import (
	"time"

	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// hitch is a vehicle's state of towing. The trailer itself is in its properties.
type hitch struct {
	cab *Vehicle
	// Until ordered, the driver may not have heard of the script's last change.
	ordered time.Time
	// towing says that the driver's last sync named the trailer.
	towing bool
}

// link changes what it tows, and tells nobody.
func (v *Vehicle) link(trailer *Vehicle) {
	if old := v.live.Trailer; old != nil {
		old.cab = nil
	}
	v.live.Trailer, v.towing = trailer, false
	if trailer != nil {
		trailer.cab = v
	}
}

func (v *Vehicle) unhitch() {
	if v.live.Trailer != nil {
		v.link(nil)
		v.ordered = v.all.timers.Now().Add(orderTime)
		v.all.players.SendTo(v.Viewers(), &protocol.DetachTrailer{Vehicle: v.Wire()})
	}
}

func (v *Vehicle) showHitch(viewer *player.Player) {
	if trailer := v.live.Trailer; trailer != nil && trailer.SeenBy(viewer) && v.SeenBy(viewer) {
		viewer.Send(&protocol.AttachTrailer{Trailer: trailer.Wire(), Vehicle: v.Wire()})
		if viewer == v.driver {
			v.ordered = v.all.timers.Now().Add(orderTime)
		}
	}
}

// CanTow reports whether it can tow a trailer. It refuses a ring of vehicles, which would make a client loop for ever.
func (v *Vehicle) CanTow(trailer *Vehicle) bool {
	for ahead := v; ahead != nil; ahead = ahead.cab {
		if ahead == trailer {
			return false
		}
	}
	return !trailer.onRails()
}

// SetTrailer hitches a trailer, or with nil none, and reports whether it can be towed.
func (v *Vehicle) SetTrailer(trailer *Vehicle) bool {
	if trailer != nil && !v.CanTow(trailer) {
		return false
	}
	if v.Held() {
		v.draft.Trailer = trailer
		return true
	}
	if trailer != v.live.Trailer {
		v.unhitch()
	}
	if trailer == nil {
		return true
	}
	if trailer.cab != nil && trailer.cab != v {
		trailer.cab.unhitch()
	}
	v.link(trailer)
	v.ordered = v.all.timers.Now().Add(orderTime)
	for viewer := range v.Viewers() {
		v.showHitch(viewer)
	}
	// A driver who lacks the trailer would report that they tow nothing.
	if v.driver != nil && trailer.World == v.World && trailer.Showable() {
		trailer.Show(v.driver)
	}
	return true
}
