package streams

import (
	"errors"
	"time"

	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// intake is what limits the data of one owner.
type intake struct {
	sequence uint32
	used     int
	closes   time.Time
}

// admit counts a frame in a one-second bucket, as for custom RPCs.
func (in *intake) admit(at time.Time, limit int) bool {
	if !at.Before(in.closes) {
		in.closes, in.used = at.Add(time.Second), 0
	}
	in.used++
	return limit == 0 || in.used <= limit
}

func (all *Streams) takeData(in modchan.Incoming, f *wire.StreamData) modchan.Reason {
	switch s := all.ownedBy(in.Mod, f.Handle); {
	// An honest mod's data meets these four while a notice is on its way, or
	// when the network reorders, so they are not worth a line in the log.
	case s == nil:
		all.count(notOwner)
	case !all.admits(s.Type, in.Mod):
		all.count(modchan.NotSecure)
	case s.paused:
		all.count(whilePaused)
	case f.Sequence <= s.intake.sequence:
		all.count(stale)
	case len(f.State) > s.Type.MaxSize:
		return all.count(modchan.MaxSize)
	case !s.intake.admit(in.At, s.Type.RateLimit):
		return all.count(modchan.RateLimit)
	default:
		s.intake.sequence, s.heard = f.Sequence, all.timers.Now()
		s.relay(f.State)
		if s.lagging {
			s.setLagging(false)
		}
	}
	return modchan.Accepted
}

func (all *Streams) count(why modchan.Reason) modchan.Reason {
	all.stats.Dropped[why]++
	return why
}

// Write gives a stream of the server's a new state, and reports whether it took it.
func (s *Stream) Write(state []byte) (bool, error) {
	switch {
	case s.owner != nil:
		return false, errors.New("a player owns the stream; transfer it to the server first")
	case len(state) > s.Type.MaxSize:
		return false, s.Type.tooLarge(state)
	case s.paused || s.ended:
		return false, nil
	}
	s.relay(state)
	return true, nil
}

func (s *Stream) relay(state []byte) {
	all, how := s.all, wire.DataDelivery(s.Type.Reliable)
	s.state = append(s.state[:0], state...)
	s.sequence++
	all.stats.Written++
	all.data = wire.StreamData{Handle: s.handle, Sequence: s.sequence, State: s.state}
	for place := range s.viewers.all() {
		switch m := all.members[place]; {
		case m == s.owner:
		case all.sendState(m, &all.data, how):
			all.stats.Relayed++
		default:
			all.count(modchan.QueueFull)
			// To leave a gap would break the promise, and to insist would let an
			// owner have slow viewers dropped.
			if s.Type.Reliable {
				s.hide(m, behind)
			}
		}
	}
}

// correct sends the last state to a former owner. What he wrote last may have
// been refused, or is still on its way, and he cannot tell.
func (s *Stream) correct(former *member) {
	s.sequence++
	if !s.all.sendState(former, &wire.StreamData{Handle: s.handle, Sequence: s.sequence, State: s.state}, protocol.Ordered) {
		s.hide(former, behind)
	}
}

// sendState leaves half of a viewer's queue to the gamemode, since other players
// decide how much state there is.
func (all *Streams) sendState(to *member, f wire.Frame, how protocol.Delivery) bool {
	if how.Reliable() && to.Player.Conn.Crowded() {
		return false
	}
	return all.channel.Send(to.Mod, f, how)
}

// expectData gives a mod that should be writing its full time to do so.
func (s *Stream) expectData() {
	s.silence.Stop()
	if s.public && s.owner != nil && !s.paused && s.Type.LagAfter > 0 {
		s.heard = s.all.timers.Now()
		s.checkSilence()
	}
}

// checkSilence runs once a period, so that data need not move a timer.
func (s *Stream) checkSilence() {
	if left := s.Type.LagAfter - s.all.timers.Now().Sub(s.heard); left > 0 {
		s.silence = s.all.timers.After(left, s.checkSilence)
	} else {
		s.setLagging(true)
	}
}

func (s *Stream) setLagging(lagging bool) {
	if s.lagging = lagging; !lagging {
		s.expectData()
	}
	s.announce()
	for fn := range s.all.Lagged.All() {
		fn(s, lagging)
	}
}
