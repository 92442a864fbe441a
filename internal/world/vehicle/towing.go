package vehicle

import (
	"knight/internal/protocol"
	"knight/internal/world/player"
	"knight/internal/world/relay"
)

func (v *Vehicle) awaitsDriver() bool { return v.all.timers.Now().Before(v.ordered) }

// swapsTrailers reports a jump from one trailer straight to another, which the game cannot make.
func (v *Vehicle) swapsTrailers(id uint16) bool {
	return id != 0 && v.live.Trailer != nil && v.live.Trailer.Wire() != id && !v.awaitsDriver()
}

// reportTrailer takes in what the driver says he tows, and returns what others are told.
func (v *Vehicle) reportTrailer(p *player.Player, id uint16) uint16 {
	trailer := v.all.inSight(p, id)
	switch {
	case trailer == v.live.Trailer:
		v.ordered = v.all.timers.Now()
	case v.awaitsDriver():
	case trailer == nil:
		v.link(nil)
	case v.canTow(trailer) && trailer.Pos().DistSq(v.Pos()) <= reach*reach && (trailer.cab == nil || trailer.cab.Driver() == nil):
		if trailer.cab != nil {
			trailer.cab.unhitch()
		}
		v.link(trailer)
	}
	if v.towing = trailer != nil && trailer == v.live.Trailer; !v.towing {
		return 0
	}
	return id
}

func (vs *Vehicles) tow(p *player.Player, sync *protocol.TrailerSync) player.Rejection {
	if !validMotion(sync.Pos, sync.Velocity) || !validSpin(sync.TurnVelocity) {
		return player.OutOfRange
	}
	trailer := vs.inSight(p, sync.Trailer)
	if trailer == nil {
		return player.NoSuchEntity
	}
	if cab := trailer.cab; cab == nil || cab.Driver() != p || !cab.towing || trailer.Driver() != nil {
		return player.NotAllowed
	}
	sync.Rot = sync.Rot.Normalised()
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
