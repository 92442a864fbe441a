package chat

import (
	"iter"
	"slices"

	"knight/internal/samp/protocol"
	"knight/internal/samp/safetext"
	"knight/internal/world/player"
)

// GameText shows large text for a while, and reports whether there was any.
func (c *Chat) GameText(to iter.Seq[*player.Player], text string, ms, style int32) bool {
	safe := safetext.ForGame(text, protocol.MaxGameText)
	if safe == "" {
		return false
	}
	for page, readers := range player.ByPage(to) {
		c.players.SendTo(slices.Values(readers), &protocol.GameText{Style: style, TimeMs: ms, Text: safe.In(page)})
	}
	return true
}

// HasIcon reports whether the kill list can draw a reason: a cause of death,
// or the signs for connecting and disconnecting.
func HasIcon(reason uint8) bool {
	return reason <= 54 || reason == 200 || reason == 201 || reason == 255
}

// ListDeath adds a line to the kill list, an empty one if victim is nil.
func (c *Chat) ListDeath(to iter.Seq[*player.Player], killer, victim *player.Player, reason uint8) {
	m := protocol.DeathMessage{Killer: protocol.None, Victim: protocol.MaxPlayers}
	if victim != nil {
		m = protocol.DeathMessage{Killer: killer.Wire(), Victim: victim.Wire(), Reason: reason}
	}
	c.players.SendTo(to, &m)
}
