package chat

import (
	"iter"
	"slices"
	"time"

	"knight/internal/samp/protocol"
	"knight/internal/samp/safetext"
	"knight/internal/world/player"
)

type bubble struct {
	text     string
	colour   protocol.Colour
	distance float32
	ends     time.Time
}

// SetBubble shows text over a player's head, in place of the last, to those
// who see the player now or before it ends.
func (c *Chat) SetBubble(p *player.Player, text string, colour protocol.Colour, distance float32, lasts time.Duration) {
	b := bubble{safetext.Chat(text), colour, distance, c.timers.Now().Add(lasts)}
	*c.bubbles.Of(p) = b
	c.tellBubble(p, c.avatars.Of(p).Viewers(), lasts)
}

func (c *Chat) resumeBubble(p, viewer *player.Player) {
	if left := c.bubbles.Of(p).ends.Sub(c.timers.Now()); left >= time.Millisecond {
		c.tellBubble(p, player.Only(viewer), left)
	}
}

func (c *Chat) tellBubble(p *player.Player, to iter.Seq[*player.Player], left time.Duration) {
	b := c.bubbles.Of(p)
	for page, readers := range player.ByPage(to) {
		c.players.SendTo(slices.Values(readers), &protocol.ChatBubble{
			Player: p.Wire(), Colour: b.colour, DrawDistance: b.distance, TimeMs: uint32(left.Milliseconds()),
			Text: safetext.Cut(b.text, protocol.MaxChatLine, page),
		})
	}
}
