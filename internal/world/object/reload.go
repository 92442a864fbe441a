package object

import (
	"slices"

	"knight/internal/samp/protocol"
)

// Renew implements takeover.Entity for the body's host.
func (b *Body) Renew() { b.renewed = true }

// Revert implements takeover.Reverter for the body's host.
func (b *Body) Revert() { b.renewed, b.draft = false, nil }

// Settle implements takeover.Entity for the body's host. Where both versions declare
// the same, changes made during play are kept, so a reload does not shut an open gate.
func (b *Body) Settle() {
	b.advance()
	was, old, next := b.live, b.declared, b.spec.state()
	if b.draft != nil {
		next = *b.draft
	}
	b.declared, b.renewed, b.draft = next, false, nil
	now := &b.live
	rerouted := old.pos != next.pos || old.rot != next.rot || old.glide != next.glide
	if rerouted {
		now.pos, now.rot, now.glide = next.pos, next.rot, next.glide
		b.restartGlide()
	}
	if old.carrier != next.carrier {
		now.carrier = next.carrier
	}
	if old.noCameraCollision != next.noCameraCollision {
		now.noCameraCollision = next.noCameraCollision
	}
	var stripped bool
	now.materials, stripped = mergeMaterials(was.materials, old.materials, next.materials)

	// No message can undo these changes.
	if stripped || now.carrier != was.carrier || now.noCameraCollision != was.noCameraCollision {
		b.host.Recreate()
		return
	}
	for _, m := range now.materials {
		if !slices.Contains(was.materials, m) {
			b.paint(m)
		}
	}
	if rerouted {
		b.reroute(was)
	}
}

func (b *Body) reroute(was state) {
	now := b.live
	if was.glide.active {
		b.host.Tell(stopMessage)
	}
	if now.pos != was.pos {
		b.host.Tell(func(id uint16) protocol.Message { return &protocol.SetObjectPos{Object: id, Pos: now.pos} })
	}
	if now.rot != was.rot {
		b.host.Tell(func(id uint16) protocol.Message { return &protocol.SetObjectRot{Object: id, Rot: now.rot} })
	}
	if now.glide.active {
		b.host.Tell(b.movement)
	}
}

// mergeMaterials applies to live what differs between two declarations, and
// reports whether that empties a slot.
func mergeMaterials(live, old, next []protocol.Material) (merged []protocol.Material, stripped bool) {
	merged = live
	for _, m := range next {
		if !slices.Contains(old, m) {
			merged = withMaterial(merged, m)
		}
	}
	for _, m := range old {
		if _, kept := findMaterial(next, m.Slot); !kept {
			i, _ := findMaterial(merged, m.Slot)
			merged, stripped = slices.Concat(merged[:i], merged[i+1:]), true
		}
	}
	return merged, stripped
}
