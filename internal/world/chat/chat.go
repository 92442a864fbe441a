// Package chat carries what players type, and lines for their chat boxes.
package chat

import (
	"iter"
	"slices"
	"strings"

	"knight/internal/codepage"
	"knight/internal/event"
	"knight/internal/protocol"
	"knight/internal/world/player"
)

// White is the colour of the server's own lines.
const White protocol.Colour = 0xFFFFFFFF

// Chat is the chat box of every player.
type Chat struct {
	// Said may refuse a line, which then reaches nobody.
	Said event.List[func(p *player.Player, text string) bool]
	// Commanded is offered each command until a listener takes it.
	Commanded event.List[func(p *player.Player, text string) bool]

	players *player.Roster
}

// New returns the chat of players.
func New(players *player.Roster) *Chat {
	c := &Chat{players: players}
	player.Handle(players, c.say)
	player.Handle(players, c.command)
	return c
}

func (c *Chat) say(p *player.Player, m *protocol.Chat) player.Rejection {
	text, ok := typed(m.Text)
	if !ok {
		return player.OutOfRange
	}
	for allows := range c.Said.All() {
		if !allows(p, text) {
			return player.Accepted
		}
	}
	c.players.Broadcast(&protocol.PlayerChat{Player: p.Wire(), Text: text})
	return player.Accepted
}

func (c *Chat) command(p *player.Player, m *protocol.Command) player.Rejection {
	text, ok := typed(m.Text)
	if !ok || len(text) < 2 || !strings.HasPrefix(text, "/") {
		return player.OutOfRange
	}
	for takes := range c.Commanded.All() {
		if takes(p, text) {
			return player.Accepted
		}
	}
	c.Tell(p, White, "SERVER: Unknown command.")
	return player.Accepted
}

// Tell shows text to one player.
func (c *Chat) Tell(p *player.Player, colour protocol.Colour, text string) {
	for _, line := range lines(text, p.Dialect.Page) {
		p.Send(&protocol.ClientMessage{Colour: colour, Text: line})
	}
}

// Announce shows text to everyone.
func (c *Chat) Announce(colour protocol.Colour, text string) {
	for page, readers := range byPage(c.players.All()) {
		for _, line := range lines(text, page) {
			c.players.SendTo(slices.Values(readers), &protocol.ClientMessage{Colour: colour, Text: line})
		}
	}
}

// byPage groups players by code page, which decides where a line is full.
func byPage(players iter.Seq[*player.Player]) iter.Seq2[*codepage.Page, []*player.Player] {
	return func(yield func(*codepage.Page, []*player.Player) bool) {
		var pages []*codepage.Page
		groups := map[*codepage.Page][]*player.Player{}
		for p := range players {
			page := p.Dialect.Page
			if groups[page] == nil {
				pages = append(pages, page)
			}
			groups[page] = append(groups[page], p)
		}
		for _, page := range pages {
			if !yield(page, groups[page]) {
				return
			}
		}
	}
}
