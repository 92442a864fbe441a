package streams

import (
	"knight/internal/samp/geom"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
	"knight/internal/world/visibility"
)

// viewerMargin keeps a viewer at the edge of the distance from being shown and hidden in turn.
const viewerMargin = 1.1

// Place returns the stream's position: its owner's, unless SetPlace has set another.
func (s *Stream) Place() (pos geom.Vec3, world int32) {
	if s.owner == nil || s.placed {
		return s.pos, s.world
	}
	body := s.all.avatars.Of(s.owner.Player)
	return body.Pos(), body.World
}

// SetPlace sets the stream's position until its next transfer.
func (s *Stream) SetPlace(pos geom.Vec3, world int32) {
	s.placed, s.pos, s.world = true, pos, world
	s.refresh()
}

// SetList says who sees the stream, if its type's audience is [Listed].
func (s *Stream) SetList(players []*player.Player) {
	clear(s.list)
	for _, p := range players {
		s.list.add(p.ID)
	}
	s.refresh()
}

// Viewers returns, by id, the players with a mod that sees the stream and does not own it.
func (s *Stream) Viewers() []*player.Player {
	var list []*player.Player
	for place := range s.viewers.all() {
		if m := s.all.members[place]; m != s.owner && (len(list) == 0 || list[len(list)-1] != m.Player) {
			list = append(list, m.Player)
		}
	}
	return list
}

// shouldSee is the one rule of who sees a stream.
func (s *Stream) shouldSee(m *member) bool {
	t := s.Type
	switch {
	case !s.public:
		return false
	case m == s.owner:
		return true
	case !t.watchers.has(m.place) || !s.all.admits(t, m.Mod):
		return false
	case t.Audience == Everyone:
		return true
	case t.Audience == Listed:
		return s.list.has(m.Player.ID)
	}
	pos, world := s.Place()
	body, reach := s.all.avatars.Of(m.Player), t.Distance
	if s.viewers.has(m.place) {
		reach *= viewerMargin
	}
	return (world == body.World || world == visibility.AnyWorld) && (t.Audience == SameWorld || body.Pos().DistSq(pos) <= reach*reach)
}

// refresh shows and hides the stream as shouldSee says.
func (s *Stream) refresh() {
	all := s.all
	for place := range s.viewers.all() {
		s.refreshFor(all.members[place])
	}
	if s.owner != nil {
		s.refreshFor(s.owner)
	}
	if s.Type.Audience != Nearby {
		for place := range s.Type.watchers.all() {
			s.offer(all.members[place])
		}
		return
	}
	pos, _ := s.Place()
	for body := range all.avatars.Layer.Within(pos, s.Type.Distance) {
		for _, m := range all.membersOf(body.Item) {
			if m != nil {
				s.offer(m)
			}
		}
	}
}

func (s *Stream) refreshFor(m *member) {
	if !s.viewers.has(m.place) {
		s.offer(m)
	} else if !s.shouldSee(m) {
		s.hide(m, unseen)
	}
}

// offer shows the stream to a member that should see it. If its queue is full, the next review
// tries again.
func (s *Stream) offer(m *member) {
	if s.viewers.has(m.place) || !s.shouldSee(m) {
		return
	}
	sent := s.all.sendState(m, &wire.StreamBegin{
		Handle: s.handle, Session: uint32(s.Key.Session), ID: s.Key.ID, Type: s.Type.Name,
		Status: s.status(m), Sequence: s.sequence, State: s.state,
	}, protocol.Ordered)
	if sent {
		s.viewers.add(m.place)
	}
}

func (s *Stream) hide(m *member, why Ending) {
	s.viewers.remove(m.place)
	s.all.channel.Send(m.Mod, &wire.StreamEnd{Handle: s.handle, Reason: string(why)}, protocol.Essential)
}

// announce tells the viewers of a new status, which may have changed the audience too.
func (s *Stream) announce() {
	for place := range s.viewers.all() {
		if m := s.all.members[place]; s.shouldSee(m) {
			s.tell(m)
		}
	}
	s.refresh()
}

func (s *Stream) tell(m *member) {
	s.all.channel.Send(m.Mod, &wire.StreamChange{Handle: s.handle, Status: s.status(m)}, protocol.Essential)
}

func (s *Stream) status(m *member) wire.StreamStatus {
	flag := func(set bool, bit uint8) uint8 {
		if set {
			return bit
		}
		return 0
	}
	return wire.StreamStatus{
		Owner: s.Owner().Wire(), MaxSize: uint16(s.Type.MaxSize), RateLimit: uint16(s.Type.RateLimit),
		Flags: flag(s.paused, wire.FlagPaused) | flag(s.lagging, wire.FlagLagging) |
			flag(m == s.owner, wire.FlagYours) | flag(s.Type.Reliable, wire.FlagReliable),
	}
}

// scheduleReview refreshes all streams regularly, because players move. Without streams it
// sets no timer.
func (all *Streams) scheduleReview() {
	if len(all.live) == 0 || all.review.Pending() {
		return
	}
	all.review = all.timers.After(all.interval, func() {
		all.scheduleReview()
		for _, s := range all.live {
			s.refresh()
		}
	})
}
