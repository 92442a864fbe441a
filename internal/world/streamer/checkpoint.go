package streamer

import (
	"knight/internal/world/checkpoint"
	"knight/internal/world/player"
)

type checkpointKind struct {
	item  Item
	point checkpoint.Point
	slot  *checkpoint.Kind
}

// CreateCheckpoint adds one of the type Checkpoints or RaceCheckpoints.
func (s *Streamer) CreateCheckpoint(t Type, point checkpoint.Point, audience Audience) (*Item, error) {
	k := &checkpointKind{point: point, slot: s.world.Checkpoints.Plain}
	if t == RaceCheckpoints {
		k.slot = s.world.Checkpoints.Race
	}
	return s.add(t, &k.item, k, point.Pos, audience)
}

// checkpointOf returns the checkpoint of a type that p is in, and that type's events.
func (s *Streamer) checkpointOf(p *player.Player, t Type) (**Item, *Crossings) {
	if t == RaceCheckpoints {
		return &s.viewers.Of(p).raceCheckpoint, &s.RaceCheckpoint
	}
	return &s.viewers.Of(p).checkpoint, &s.Checkpoint
}

// InCheckpoint reports whether a player is in a checkpoint of either type.
func (s *Streamer) InCheckpoint(p *player.Player, it *Item) bool {
	inside, _ := s.checkpointOf(p, it.layer.typ)
	return *inside == it
}

func (k *checkpointKind) show(l *instance) bool {
	it, p := &k.item, l.viewer
	s, t := it.layer.streamer, it.layer.typ
	k.slot.Offer(p, k.point, func(entered bool) {
		s.leaveCheckpoint(p, t)
		if at := s.Standpoint(p); entered && !it.gone && it.admits(p, &at) {
			inside, events := s.checkpointOf(p, t)
			*inside = it
			raise(&events.Entered, p, it)
		}
	})
	return true
}

func (k *checkpointKind) hide(l instance) { k.slot.Withdraw(l.viewer) }

func (s *Streamer) leaveCheckpoint(p *player.Player, t Type) {
	inside, events := s.checkpointOf(p, t)
	it := *inside
	*inside = nil
	if it != nil && !it.gone {
		raise(&events.Left, p, it)
	}
}

// leaveHiddenCheckpoints makes the player leave a checkpoint that was hidden while they stood in it.
func (s *Streamer) leaveHiddenCheckpoints(p *player.Player) {
	for _, t := range [...]Type{Checkpoints, RaceCheckpoints} {
		if inside, _ := s.checkpointOf(p, t); *inside != nil && (*inside).instanceOf(p) < 0 {
			s.leaveCheckpoint(p, t)
		}
	}
}
