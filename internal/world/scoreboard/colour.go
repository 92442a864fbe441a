package scoreboard

import (
	"knight/internal/protocol"
	"knight/internal/world/player"
)

// SetColour colours him for everyone, also for those who saw another colour.
func (b *Scoreboard) SetColour(p *player.Player, colour protocol.Colour) {
	l := b.lines.Of(p)
	l.colour, l.shown = colour, nil
	b.players.Broadcast(&protocol.SetPlayerColour{Player: p.Wire(), Colour: colour})
}

// SetColourFor colours p for one viewer.
func (b *Scoreboard) SetColourFor(viewer, p *player.Player, colour protocol.Colour) {
	l := b.lines.Of(p)
	if l.shown == nil {
		l.shown = map[*player.Player]protocol.Colour{}
	}
	l.shown[viewer] = colour
	viewer.Send(&protocol.SetPlayerColour{Player: p.Wire(), Colour: colour})
}

// ColourFor is the colour in which a viewer sees p.
func (b *Scoreboard) ColourFor(viewer, p *player.Player) protocol.Colour {
	if colour, ok := b.lines.Of(p).shown[viewer]; ok {
		return colour
	}
	return b.Colour(p)
}

func (b *Scoreboard) forgetViewer(viewer *player.Player, _ player.Reason) {
	for p := range b.players.All() {
		delete(b.lines.Of(p).shown, viewer)
	}
}
