package streamer

import (
	"time"

	"knight/internal/machine/timer"
	"knight/internal/samp/geom"
	"knight/internal/world/player"
)

const (
	// Each player is served once a round, and a share of them at each phase.
	round  = 100 * time.Millisecond
	phases = 4
	// perRound is how many items of one type a client is sent in a round.
	perRound = 50
	// previewLasts gives a teleport the time to show in the player's sync.
	previewLasts = time.Second
)

// Viewpoint is where a player sees from.
type Viewpoint struct {
	Pos             geom.Vec3
	World, Interior int32
}

func (v *Viewpoint) within(world, interior int32) bool {
	return (world == Any || world == v.World) && (interior == Any || interior == v.Interior)
}

type viewer struct {
	// located is unset until the player has a place to see from, and synced until they have reported one.
	located, synced bool
	pos             geom.Vec3
	preview         Viewpoint
	previewEnds     time.Time
	arrival         *timer.Timer

	sights [Areas]sight
	owned  []*Item
	// What the player is inside. These may hold items that have been destroyed since.
	areas                      []*Item
	checkpoint, raceCheckpoint *Item
}

// Standpoint is where a player is, as they last reported it.
func (s *Streamer) Standpoint(p *player.Player) Viewpoint {
	body := s.world.Avatars.Of(p)
	return Viewpoint{body.Pos(), body.World, int32(body.Interior)}
}

func (s *Streamer) viewpoint(p *player.Player, now time.Time) Viewpoint {
	v := s.viewers.Of(p)
	if now.Before(v.previewEnds) {
		return v.preview
	}
	from := s.Standpoint(p)
	from.Pos = v.pos
	return from
}

func (s *Streamer) moved(p *player.Player) {
	v, at := s.viewers.Of(p), s.Standpoint(p)
	v.located, v.synced, v.pos = true, true, at.Pos
	s.wake()
	// At each sync, so that a fast car does not skip a narrow area.
	s.followAreas(p)
}

// Update sends a player at once all that they should have of a type.
func (s *Streamer) Update(p *player.Player, t Type) {
	v := s.viewers.Of(p)
	v.previewEnds, v.pos = time.Time{}, s.Standpoint(p).Pos
	s.flush(p, t)
}

// Preview is Update from where the player is about to be, and keeps that view for a
// moment. If arrived is set, it is kept until that runs, after wait.
func (s *Streamer) Preview(p *player.Player, t Type, from Viewpoint, wait time.Duration, arrived func()) {
	v := s.viewers.Of(p)
	v.pos, v.preview, v.previewEnds = from.Pos, from, s.timers.Now().Add(max(wait, previewLasts))
	if arrived != nil {
		v.arrival.Stop()
		v.arrival = s.timers.After(wait, arrived)
	}
	s.flush(p, t)
}

func (s *Streamer) flush(p *player.Player, only Type) {
	s.viewers.Of(p).located = true
	s.wake()
	now := s.timers.Now()
	for t := range Areas {
		if l := &s.layers[t]; only == t || only == AllTypes {
			l.scan(p, s.viewpoint(p, now), now)
			l.deliver(p, maxItems)
		}
	}
}

func (s *Streamer) busy() bool {
	for t := range s.layers {
		if s.layers[t].items.Len() > 0 {
			return s.world.Players.Len() > 0
		}
	}
	return false
}

func (s *Streamer) wake() {
	if !s.ticker.Pending() && s.busy() {
		s.ticker = s.timers.Every(round/phases, s.tick)
	}
}

func (s *Streamer) tick() {
	if !s.busy() {
		s.ticker.Stop()
		return
	}
	s.phase = (s.phase + 1) % phases
	if s.phase == 0 {
		for _, it := range s.movers {
			it.moveTo(it.moving.position())
		}
	}
	now := s.timers.Now()
	for p := range s.world.Players.All() {
		if p.ID%phases == s.phase && s.viewers.Of(p).located && !p.Leaving() {
			s.serve(p, now)
		}
	}
}

// serve runs the script's handlers last, so no layer changes under a scan.
func (s *Streamer) serve(p *player.Player, now time.Time) {
	from := s.viewpoint(p, now)
	for t := range Areas {
		if l := &s.layers[t]; l.items.Len() > 0 {
			if l.scanIsDue(p, from, now) {
				l.scan(p, from, now)
			}
			l.deliver(p, perRound)
		}
	}
	s.leaveHiddenCheckpoints(p)
	if s.viewers.Of(p).synced {
		s.followAreas(p)
	}
}

func (s *Streamer) leave(p *player.Player, _ player.Reason) {
	v := s.viewers.Of(p)
	v.arrival.Stop()
	s.hideCarriedLabels(p)
	for t := range v.sights {
		for _, id := range v.sights[t].shown {
			s.layers[t].item(id).removeInstance(p)
		}
	}
	owned := v.owned
	*v = viewer{}
	for _, it := range owned {
		it.Destroy()
	}
}
