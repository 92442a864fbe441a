package typed

import (
	"knight/internal/modchan/schema"
	"knight/internal/world/player"
)

// Layout is for showing a payload to people: the layout in which a player
// speaks an id, or else the current one. It is nil if the id has no definition.
func (t *Messages) Layout(id uint8, p *player.Player) *schema.Message {
	d := t.defined[id]
	if d == nil {
		return nil
	}
	if p != nil {
		if m := t.Incoming(d, p); m != nil {
			return m
		}
	}
	return d.Message
}
