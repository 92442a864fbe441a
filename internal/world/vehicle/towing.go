package vehicle

import (
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/internal/world/relay"
)

func (v *Vehicle) awaitsDriver() bool { return v.all.timers.Now().Before(v.ordered) }

// mayHitch reports whether its driver can have picked up a trailer. An empty
// one may have rolled anywhere, but an occupied one must be near.
func (v *Vehicle) mayHitch(trailer *Vehicle) bool {
	near := trailer.Pos().DistSq(v.Pos()) <= reach*reach
	return v.CanTow(trailer) && (near || len(trailer.occupants) == 0) && (trailer.cab == nil || trailer.cab.driver == nil)
}

// mayMove reports whether its driver's sync may move a trailer. One with a driver
// of its own moves only on a hook, and only a little at a time.
func (v *Vehicle) mayMove(trailer *Vehicle, to geom.Vec3) bool {
	const towTruck, tractor = 525, 531
	hooked := v.Spawn.Model == towTruck || v.Spawn.Model == tractor
	return v.towing && (trailer.driver == nil || (hooked && trailer.Pos().DistSq(to) <= reach*reach))
}

// reportTrailer takes in what the driver says they tow, and returns what others
// are told. For none, most clients send 0 and those for Android 0xFFFF.
func (v *Vehicle) reportTrailer(p *player.Player, id uint16) uint16 {
	trailer := v.all.inSight(p, id)
	switch {
	case trailer == v.live.Trailer:
		v.ordered = v.all.timers.Now()
	case v.awaitsDriver():
	case trailer != nil && v.mayHitch(trailer):
		if trailer.cab != nil {
			trailer.cab.unhitch()
		}
		v.link(trailer)
	default:
		v.link(nil)
	}
	v.towing = trailer != nil && trailer == v.live.Trailer
	if !v.towing {
		return 0
	}
	return id
}

func (vs *Vehicles) tow(p *player.Player, sync *protocol.TrailerSync) player.Rejection {
	if !avatar.ValidPosition(sync.Pos) {
		return player.OutOfRange
	}
	trailer := vs.inSight(p, sync.Trailer)
	if trailer == nil {
		return player.NoSuchEntity
	}
	if cab := trailer.cab; cab == nil || cab.Driver() != p || !cab.mayMove(trailer, sync.Pos) {
		return player.NotAllowed
	}
	sync.Rot, sync.Velocity, sync.TurnVelocity = sync.Rot.Normalised(), avatar.MendVelocity(sync.Velocity), MendSpin(sync.TurnVelocity)
	if why := p.Intercept(sync); why != player.Accepted {
		return why
	}
	trailer.follow(sync.Pos, sync.Rot, sync.Velocity)
	if trailer.condition == intact {
		trailer.use()
	}
	for allows := range vs.Towed.All() {
		if !allows(p, trailer) || !trailer.SeenBy(p) {
			return player.Accepted
		}
	}
	vs.out.trailer = protocol.RelayedTrailerSync{Player: p.Wire(), TrailerSync: *sync}
	vs.relay.Latest(p, relay.Trailer, &vs.out.trailer)
	return player.Accepted
}
