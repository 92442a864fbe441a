// Package mapicon is the icons on each player's radar and map.
package mapicon

import (
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Max is how many slots a client has.
const Max = 100

// LastType is the highest picture.
const LastType = 63

// Look is what a client is told of an icon.
type Look struct {
	Pos         geom.Vec3
	Type, Style uint8
	Colour      protocol.Colour
}

// ValidSlot reports whether a client has the slot.
func ValidSlot(slot int) bool { return slot >= 0 && slot < Max }

// ValidType reports whether the game has the picture, and it does not crash the map.
func ValidType(t int) bool { return t >= 0 && t <= LastType && t != 1 && t != 2 && t != 4 && t != 56 }

// Icons knows what each player's slots hold.
type Icons struct{ table player.Table[[Max]*Icon] }

// Icon is one on one player's map.
type Icon struct {
	all    *Icons
	viewer *player.Player
	slot   int
	look   Look
	// streamed says that the streamer placed it. It moves when the script needs its slot.
	streamed bool
}

// New returns empty maps.
func New(players *player.Roster) *Icons { return &Icons{player.NewTable[[Max]*Icon](players)} }

// Set puts the script's icon into a slot. One of [Icons.Show] that was there
// moves to another, if any is free.
func (is *Icons) Set(p *player.Player, slot int, look Look) {
	old := is.table.Of(p)[slot]
	(&Icon{all: is, viewer: p, look: look}).place(slot)
	if old != nil && old.streamed {
		old.placeAnywhere()
	}
}

// Has reports whether the script has put this icon into the slot.
func (is *Icons) Has(p *player.Player, slot int, look Look) bool {
	icon := is.table.Of(p)[slot]
	return icon != nil && !icon.streamed && icon.look == look
}

// Remove empties a slot, unless [Icons.Show] has filled it.
func (is *Icons) Remove(p *player.Player, slot int) {
	if icon := is.table.Of(p)[slot]; icon == nil || !icon.streamed {
		is.empty(p, slot)
	}
}

func (is *Icons) empty(p *player.Player, slot int) {
	is.table.Of(p)[slot] = nil
	p.Send(&protocol.RemoveMapIcon{Icon: uint8(slot)})
}

// Show puts an icon that scripts cannot touch into a free slot, or returns nil
// if there is none.
func (is *Icons) Show(p *player.Player, look Look) *Icon {
	icon := &Icon{all: is, viewer: p, look: look, streamed: true}
	if !icon.placeAnywhere() {
		return nil
	}
	return icon
}

// Shown is false once it is hidden, the player has left, or the script needed its slot
// and no other was free.
func (i *Icon) Shown() bool { return i.all.table.Of(i.viewer)[i.slot] == i }

// Hide removes it, if it is shown.
func (i *Icon) Hide() {
	if i.Shown() {
		i.all.empty(i.viewer, i.slot)
	}
}

// placeAnywhere starts at the top, since scripts count from the bottom.
func (i *Icon) placeAnywhere() bool {
	for slot := Max - 1; slot >= 0; slot-- {
		if i.all.table.Of(i.viewer)[slot] == nil {
			i.place(slot)
			return true
		}
	}
	return false
}

func (i *Icon) place(slot int) {
	i.slot, i.all.table.Of(i.viewer)[slot] = slot, i
	i.viewer.Send(&protocol.SetMapIcon{Icon: uint8(slot), Pos: i.look.Pos, Type: i.look.Type, Colour: i.look.Colour, Style: i.look.Style})
}
