package object

import (
	"cmp"
	"slices"

	"knight/internal/machine/timer"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Spec is what an object is created with.
type Spec struct {
	Model             int32
	Pos, Rot          geom.Vec3
	DrawDistance      float32
	NoCameraCollision bool
}

// Host is the entity that a [Body] belongs to. It knows which clients have the
// object, and under which ids.
type Host interface {
	// Tell sends each of them the message for its id.
	Tell(message func(id uint16) protocol.Message)
	// Recreate has them create the object afresh.
	Recreate()
	// Displaced follows a change of position, and the start or end of a glide.
	Displaced()
	// Arrived follows a glide that ran to its end.
	Arrived()
}

// Body is what an object looks like, where it is and how it moves, whether it
// is global, one player's or streamed.
type Body struct {
	objects *Objects
	host    Host
	spec    Spec
	// live is what clients have, and declared what the code that created the
	// object made of it. draft is the next version's declaration, while renewed is set.
	// It is nil until that version uses it, since most objects are only created.
	live, declared state
	draft          *state
	renewed        bool
	turn           uint64
	progress       *progress
	// paintsByRecreating is set for a global object: open.mp also creates it again for a new material.
	paintsByRecreating bool
}

type state struct {
	pos, rot          geom.Vec3
	glide             glide
	carrier           carrier
	noCameraCollision bool
	// materials are by slot. States share them, so they are replaced, never edited.
	materials []protocol.Material
}

type turns struct {
	current uint64
	end     *timer.Timer
}

// Turn numbers the running handler or load. Setters in the turn that created an
// entity declare it, and later ones belong to play. A turn ends when timers next run.
func (s *Objects) Turn() uint64 {
	if !s.turns.end.Pending() {
		s.turns.end = s.timers.After(0, func() { s.turns.current++ })
	}
	return s.turns.current
}

// InTurn reports whether a turn still lasts.
func (s *Objects) InTurn(turn uint64) bool { return turn == s.turns.current }

func (spec Spec) state() state {
	return state{pos: spec.Pos, rot: spec.Rot, noCameraCollision: spec.NoCameraCollision}
}

// Init readies a body, which no client has yet.
func (b *Body) Init(s *Objects, host Host, spec Spec) {
	*b = Body{objects: s, host: host, spec: spec, live: spec.state(), declared: spec.state(), turn: s.Turn()}
}

// change applies a setter, and reports whether clients are to hear of it now.
func (b *Body) change(edit func(*state)) bool {
	if b.renewed {
		edit(b.current())
		return false
	}
	if b.objects.InTurn(b.turn) {
		edit(&b.declared)
	}
	b.advance()
	edit(&b.live)
	return true
}

// current is the state that getters show.
func (b *Body) current() *state {
	if b.renewed {
		if b.draft == nil {
			b.draft = new(b.spec.state())
		}
		return b.draft
	}
	b.advance()
	return &b.live
}

// Model is the id of its model.
func (b *Body) Model() int32 { return b.spec.Model }

// Pos is where it is at this moment. Being carried does not change that.
func (b *Body) Pos() geom.Vec3 { return b.current().pos }

// Rot is its rotation at this moment.
func (b *Body) Rot() geom.Vec3 { return b.current().rot }

// SetPos places it. A glide goes on from there.
func (b *Body) SetPos(pos geom.Vec3) {
	if b.change(func(s *state) { s.pos = pos }) {
		b.host.Tell(func(id uint16) protocol.Message { return &protocol.SetObjectPos{Object: id, Pos: pos} })
		b.restartGlide()
	}
}

// SetRot turns it.
func (b *Body) SetRot(rot geom.Vec3) {
	if b.change(func(s *state) { s.rot = rot }) {
		b.host.Tell(func(id uint16) protocol.Message { return &protocol.SetObjectRot{Object: id, Rot: rot} })
		b.restartGlide()
	}
}

// DisableCameraCollision lets the camera pass through it.
func (b *Body) DisableCameraCollision() {
	if b.change(func(s *state) { s.noCameraCollision = true }) {
		b.host.Recreate()
	}
}

// SetMaterial replaces one of its surfaces, and reports whether there is such a slot.
func (b *Body) SetMaterial(slot int, m protocol.Material) bool {
	if slot < 0 || slot >= protocol.MaxMaterials {
		return false
	}
	m.Slot = uint8(slot)
	if b.change(func(s *state) { s.materials = withMaterial(s.materials, m) }) {
		if b.paintsByRecreating {
			b.host.Recreate()
		} else {
			b.paint(m)
		}
	}
	return true
}

func (b *Body) paint(m protocol.Material) {
	b.host.Tell(func(id uint16) protocol.Message { return &protocol.SetObjectMaterial{Object: id, Material: m} })
}

func findMaterial(list []protocol.Material, slot uint8) (int, bool) {
	return slices.BinarySearchFunc(list, slot, func(m protocol.Material, slot uint8) int { return cmp.Compare(m.Slot, slot) })
}

func withMaterial(list []protocol.Material, m protocol.Material) []protocol.Material {
	i, found := findMaterial(list, m.Slot)
	rest := list[i:]
	if found {
		rest = rest[1:]
	}
	return slices.Concat(list[:i], []protocol.Material{m}, rest)
}

// creation returns the message that creates it. The next call, for any body, reuses the message.
func (b *Body) creation(id uint16) protocol.Message {
	b.advance()
	s := &b.live
	m := &b.objects.creating
	*m = protocol.CreateObject{
		Object: id, Model: b.spec.Model, Pos: s.pos, Rot: s.rot, DrawDistance: b.spec.DrawDistance,
		NoCameraCollision: s.noCameraCollision, ToVehicle: protocol.None, ToObject: protocol.None,
		Offset: s.carrier.offset, OffsetRot: s.carrier.rot, SyncRot: s.carrier.syncRot, Materials: s.materials,
	}
	switch s.carrier.kind {
	case onVehicle:
		m.ToVehicle = s.carrier.id
	case onObject:
		m.ToObject = s.carrier.id
	}
	return m
}

// ShowTo creates it on one client, under an id that [Objects.Lend] gave.
func (b *Body) ShowTo(p *player.Player, id uint16) {
	p.Send(b.creation(id))
	if b.live.glide.active {
		p.Send(b.movement(id))
	}
}
