package streams

import (
	"errors"
	"time"

	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// inputLimit is what limits the data of one owner.
type inputLimit struct {
	sequence uint32
	used     int
	closes   time.Time
}

// admit counts a frame in a one-second bucket, as for custom RPCs.
func (in *inputLimit) admit(at time.Time, limit int) bool {
	if !at.Before(in.closes) {
		in.closes, in.used = at.Add(time.Second), 0
	}
	in.used++
	return limit == 0 || in.used <= limit
}

func (all *Streams) takeData(in modchan.Incoming, f *wire.StreamData) modchan.Reason {
	switch s := all.ownedBy(in.Mod, f.Handle); {
	// A correct mod meets these four cases while a notice is on its way, or when the network
	// reorders frames, so they are not logged.
	case s == nil:
		all.count(notOwner)
	case !all.admits(s.Type, in.Mod):
		all.count(modchan.NotSecure)
	case s.paused:
		all.count(whilePaused)
	case f.Sequence <= s.inputLimit.sequence:
		all.count(stale)
	case len(f.State) > s.Type.MaxSize:
		return all.count(modchan.MaxSize)
	case !s.inputLimit.admit(in.At, s.Type.RateLimit):
		return all.count(modchan.RateLimit)
	default:
		s.inputLimit.sequence, s.lastData = f.Sequence, all.timers.Now()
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

// Write gives a stream that the server owns a new state, and reports whether it was accepted.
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
			// A reliable stream may have no gaps, and queueing anyway would let an owner get slow viewers
			// disconnected. So the viewer loses the stream.
			if s.Type.Reliable {
				s.hide(m, behind)
			}
		}
	}
}

// sendLastState sends the state to a former owner, who cannot know whether their last write
// was accepted.
func (s *Stream) sendLastState(former *member) {
	s.sequence++
	sent := s.all.sendState(former, &wire.StreamData{Handle: s.handle, Sequence: s.sequence, State: s.state}, protocol.Ordered)
	if !sent {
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

// expectData restarts the time after which a silent owner counts as lagging.
func (s *Stream) expectData() {
	s.silence.Stop()
	if s.public && s.owner != nil && !s.paused && s.Type.LagAfter > 0 {
		s.lastData = s.all.timers.Now()
		s.checkSilence()
	}
}

// checkSilence runs once a period, so that incoming data need not reset a timer.
func (s *Stream) checkSilence() {
	if left := s.Type.LagAfter - s.all.timers.Now().Sub(s.lastData); left > 0 {
		s.silence = s.all.timers.After(left, s.checkSilence)
	} else {
		s.setLagging(true)
	}
}

func (s *Stream) setLagging(lagging bool) {
	s.lagging = lagging
	if !lagging {
		s.expectData()
	}
	s.announce()
	for fn := range s.all.Lagged.All() {
		fn(s, lagging)
	}
}
