package object

import (
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Guest is a streamed object. A client has it under an id that the script
// is not using, and the script's own ids are chosen as if it were not there.
type Guest interface {
	// Evict must call [Objects.Return] for p: the script needs the id.
	Evict(p *player.Player)
}

// Room is how many guests a player's client can hold in all.
func (s *Objects) Room(p *player.Player) int {
	return p.Dialect.LastObject() - s.global.Len() - s.clients.Of(p).own.Len()
}

// Lend gives a guest the highest free id, far from those that scripts get next.
func (s *Objects) Lend(p *player.Player, g Guest) (id uint16, ok bool) {
	c := s.clients.Of(p)
	if c.guests == nil {
		c.guests, c.vacant = make([]Guest, p.Dialect.LastObject()+1), p.Dialect.LastObject()
	}
	for c.vacant > 0 && c.guests[c.vacant] != nil {
		c.vacant--
	}
	for id := c.vacant; id > 0; id-- {
		if c.guests[id] == nil && s.Find(p, id) == nil {
			c.guests[id] = g
			return uint16(id), true
		}
	}
	return 0, false
}

// Return frees a guest's id, and removes it from the client.
func (s *Objects) Return(p *player.Player, id uint16) {
	c := s.clients.Of(p)
	c.guests[id], c.vacant = nil, max(c.vacant, int(id))
	p.Send(&protocol.DestroyObject{Object: id})
}

// GuestAt returns the guest that a player's client knows by an id, or nil.
func (s *Objects) GuestAt(p *player.Player, id int) Guest {
	if guests := s.clients.Of(p).guests; id >= 0 && id < len(guests) {
		return guests[id]
	}
	return nil
}

func (s *Objects) reclaim(p *player.Player, id int) {
	if g := s.GuestAt(p, id); g != nil {
		g.Evict(p)
	}
}
