package object

import (
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Slots is how many models a player can wear.
const Slots = 10

func validSlot(slot int) bool { return slot >= 0 && slot < Slots }

// Wears reports whether a slot is in use. Bones are counted from 1.
func (s *Objects) Wears(p *player.Player, slot int) bool {
	return validSlot(slot) && s.clients.Of(p).worn[slot].Bone != 0
}

// Wear puts a model on one of a player's bones, and reports whether there is
// such a slot. The zero attachment empties it.
func (s *Objects) Wear(p *player.Player, slot int, a protocol.Attachment) bool {
	if !validSlot(slot) {
		return false
	}
	c := s.clients.Of(p)
	if old := c.worn[slot]; c.editor.editsWorn(slot) && (a.Model != old.Model || a.Bone != old.Bone) {
		s.CancelEdit(p)
	}
	c.worn[slot] = a
	m := s.wearing(p, slot)
	p.Send(m)
	s.players.SendTo(s.avatars.Of(p).Viewers(), m)
	return true
}

func (s *Objects) removeWorn(p *player.Player) {
	for slot := range Slots {
		if s.Wears(p, slot) {
			s.Wear(p, slot, protocol.Attachment{})
		}
	}
}

func (s *Objects) wearing(p *player.Player, slot int) protocol.Message {
	return &protocol.SetAttachedObject{
		Player: p.Wire(), Slot: uint32(slot), Create: s.Wears(p, slot), Attachment: s.clients.Of(p).worn[slot],
	}
}

func (s *Objects) showWorn(p, viewer *player.Player) {
	for slot := range Slots {
		if s.Wears(p, slot) {
			viewer.Send(s.wearing(p, slot))
		}
	}
}
