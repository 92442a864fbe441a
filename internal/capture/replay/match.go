package replay

import (
	"cmp"
	"fmt"
	"slices"

	"knight/internal/samp/geom"
)

// pickupReach is how far apart two pickups may lie and still be the same.
const pickupReach = 5

// see notes what the recorded server showed the player.
func (p *Playback) see(e entity) {
	old, known := p.recorded[e.ID]
	switch {
	case e.Kind == Dialog:
		p.dialog = &e
		return
	case known && e.moved:
		old.pos = e.pos
		e = old
	case known && (e.Kind == Player || (!old.moved && e.model != old.model)):
		delete(p.pairs, e.ID) // the id has gone to someone or something else
	}
	p.recorded[e.ID] = e
}

// find returns the id that a recorded thing has on the new server. An id that the recorded
// server never showed stays as it is, since the player may have made it up.
func (p *Playback) find(id ID) int {
	if given, ok := p.IDs[id]; ok {
		return given
	}
	if id == (ID{Player, p.recording.self}) {
		return p.Bot.ID()
	}
	if paired, ok := p.pairs[id]; ok {
		return paired
	}
	e, known := p.recorded[id]
	if !known && !p.recording.sawJoin && (id.Kind == Vehicle || id.Kind == Pickup) {
		// It may have been shown before the recording began, and then it is probably near the player.
		e, known = entity{ID: id, pos: p.pos, moved: true}, true
	}
	if !known {
		return id.Number
	}
	candidates := slices.DeleteFunc(entitiesInView(p.Bot.View(), id.Kind, p.Bot.ID()), func(live entity) bool { return !p.mayBe(e, live) })
	if len(candidates) == 0 {
		p.note(fmt.Sprintf("nothing here matches the recorded %s, so its id is sent unchanged", e))
		return id.Number
	}
	best := slices.MinFunc(candidates, func(a, b entity) int { return slices.Compare(mismatch(e, a), mismatch(e, b)) })
	// Players and vehicles move, so they stay paired. A streamer reuses the ids of the others.
	if id.Kind == Player || id.Kind == Vehicle {
		p.pairs[id] = best.Number
	}
	return best.Number
}

func (p *Playback) mayBe(e, live entity) bool {
	switch {
	case p.taken(live.ID) || (!e.moved && e.model != live.model):
		return false
	case e.Kind == Pickup:
		return distance(e.pos, live.pos) <= pickupReach
	case e.Kind == TextDraw:
		return e.text == live.text
	case e.Kind == Player && e.text != live.text:
		// A bot with the name of another recorded player is kept for that one.
		for _, other := range p.recorded {
			if other.Kind == Player && other.text == live.text {
				return false
			}
		}
	}
	return true
}

// taken reports whether a thing of the new server already stands for a recorded one.
func (p *Playback) taken(live ID) bool {
	for _, pairs := range []map[ID]int{p.IDs, p.pairs} {
		for recorded, number := range pairs {
			if (ID{recorded.Kind, number}) == live {
				return true
			}
		}
	}
	return false
}

// mismatch ranks a candidate by its text, then by its distance, then by its id. The lowest is the best.
func mismatch(e, live entity) []float32 {
	differs := func(order int) float32 { return float32(order * order) }
	return []float32{differs(cmp.Compare(e.text, live.text)), distance(e.pos, live.pos), differs(cmp.Compare(e.Number, live.Number))}
}

func distance(a, b geom.Vec3) float32 { return a.Sub(b).Length() }

func (e entity) String() string {
	name := fmt.Sprintf("%s %d", e.Kind, e.Number)
	switch {
	case e.text != "":
		return fmt.Sprintf("%s (%.40q)", name, e.text)
	case e.moved:
		return name
	}
	return fmt.Sprintf("%s (model %d)", name, e.model)
}
