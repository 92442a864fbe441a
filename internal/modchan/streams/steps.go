package streams

import (
	"knight/internal/machine/event"
	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Why a mod's frame changed nothing, beside the channel's own reasons.
const (
	reservedID      modchan.Reason = "reserved_id"
	idInUse         modchan.Reason = "id_in_use"
	unknownType     modchan.Reason = "unknown_type"
	tooMany         modchan.Reason = "too_many_streams"
	notOwner        modchan.Reason = "not_owner"
	notTransferable modchan.Reason = "not_transferable"
	noReceiver      modchan.Reason = "no_receiver"
	vetoed          modchan.Reason = "vetoed"
	whilePaused     modchan.Reason = "paused"
	stale           modchan.Reason = "stale"
)

func (all *Streams) takeStart(in modchan.Incoming, f *wire.StreamStart) modchan.Reason {
	return all.answer(in, wire.Start, uint32(f.ID), all.start(in, f))
}

func (all *Streams) takeStep(in modchan.Incoming, f *wire.StreamStep) modchan.Reason {
	return all.answer(in, f.Action, f.Handle, all.step(in, f))
}

// answer sends a refusal unless why is Accepted, and returns what the channel should log.
func (all *Streams) answer(in modchan.Incoming, action wire.Action, subject uint32, why modchan.Reason) modchan.Reason {
	if why == modchan.Accepted {
		return why
	}
	all.channel.Send(in.Mod, &wire.StreamRefusal{Action: action, Subject: subject, Reason: string(why)}, protocol.Essential)
	all.count(why)
	if why == vetoed { // the gamemode decided it, so it is not logged
		return modchan.Accepted
	}
	return why
}

func (all *Streams) start(in modchan.Incoming, f *wire.StreamStart) modchan.Reason {
	p := in.Player
	key, t := Key{p.Session, f.ID}, all.types[f.Type]
	switch {
	case !all.steps.Take(p):
		return modchan.RateLimit
	case f.ID < wire.FirstStreamID:
		return reservedID
	case all.byKey[key] != nil:
		return idInUse
	case t == nil:
		return unknownType
	case !all.admits(t, in.Mod):
		return modchan.NotSecure
	case len(f.State) > t.MaxSize:
		return modchan.MaxSize
	case *all.owned.Of(p) >= all.settings.StreamsPerPlayer || len(all.live) >= all.settings.Streams:
		return tooMany
	}
	s := all.add(key, t, all.memberOf(in.Mod), f.State)
	allowed := allows(&all.Starting, p, s)
	if !allowed || s.ended {
		s.end(Stopped)
		return vetoed
	}
	s.publish()
	return modchan.Accepted
}

func allows(vetoes *event.List[func(*player.Player, *Stream) bool], p *player.Player, s *Stream) bool {
	for fn := range vetoes.All() {
		if !fn(p, s) {
			return false
		}
	}
	return true
}

func (all *Streams) step(in modchan.Incoming, f *wire.StreamStep) modchan.Reason {
	s := all.ownedBy(in.Mod, f.Handle)
	switch {
	case !all.steps.Take(in.Player):
		return modchan.RateLimit
	case f.Action < wire.Pause || f.Action > wire.Transfer:
		return modchan.Invalid
	case s == nil:
		return notOwner
	case f.Action == wire.Transfer:
		return s.askTransfer(f.Player)
	case f.Action == wire.Pause && s.paused, f.Action == wire.Resume && !s.paused:
		s.tell(s.owner)
		return modchan.Accepted
	}
	owner, vetoes := s.owner, &all.Stopping
	switch f.Action {
	case wire.Pause:
		vetoes = &all.Pausing
	case wire.Resume:
		vetoes = &all.Resuming
	}
	switch {
	case !allows(vetoes, in.Player, s):
		return vetoed
	case s.owner != owner: // a handler has stopped it, or given it away
		return notOwner
	case f.Action == wire.Stop:
		s.end(Stopped)
	default:
		s.SetPaused(f.Action == wire.Pause)
	}
	return modchan.Accepted
}

func (s *Stream) askTransfer(id uint16) modchan.Reason {
	owner, to := s.owner, s.all.players.Get(int(id))
	switch {
	case !s.Type.Transferable:
		return notTransferable
	case to == owner.Player || (to == nil && id != wire.ServerOwner):
		return noReceiver
	case to == nil && !s.all.hasRoomForGiven():
		return tooMany
	}
	if _, why := s.receiver(to); why != modchan.Accepted {
		return why
	}
	for fn := range s.all.Transferring.All() {
		if !fn(owner.Player, s, to) {
			return vetoed
		}
	}
	// The handlers may have changed anything.
	switch {
	case s.owner != owner:
		return notOwner
	case !s.Transfer(to):
		return tooMany
	}
	s.given = to == nil
	return modchan.Accepted
}

// hasRoomForGiven limits the streams that mods give to the server to a quarter of all. They
// count against no player, so one player could otherwise use up all streams.
func (all *Streams) hasRoomForGiven() bool {
	given := 0
	for _, s := range all.live {
		if s.given {
			given++
		}
	}
	return 4*given < all.settings.Streams
}
