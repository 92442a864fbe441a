// Package operator holds the console commands that act on the world: on
// players, bans and settings.
package operator

import (
	"errors"
	"fmt"
	"strconv"

	"knight/internal/protocol"
	"knight/internal/world/ban"
	"knight/internal/world/chat"
	"knight/internal/world/console"
	"knight/internal/world/player"
	"knight/internal/world/scoreboard"
)

// adminBlue is the colour in which players know an admin's word.
const adminBlue protocol.Colour = 0x2587CEAA

type moderator struct {
	players *player.Roster
	bans    *ban.Bans
	chat    *chat.Chat
	reading bool
}

// Moderate registers the commands for players and bans.
func Moderate(c *console.Console, players *player.Roster, bans *ban.Bans, box *chat.Chat) {
	m := &moderator{players: players, bans: bans, chat: box}
	for _, command := range []console.Command{
		{Name: "echo", Args: "TEXT", Help: "Prints the text.", Run: echo},
		{Name: "say", Args: "TEXT", Help: "Shows the text to every player.", Run: m.say},
		{Name: "players", Help: "Lists the players with id, ping and address.", Run: m.list},
		{Name: "kick", Args: "PLAYER", Help: "Disconnects a player, given by id or name.", Run: m.kick},
		{Name: "ban", Args: "PLAYER [REASON]", Help: "Disconnects a player and bans his address.", Run: m.ban},
		{Name: "banip", Args: "ADDRESS [REASON]", Help: "Bans an address or a range such as 192.0.2.*.", Run: m.banRange},
		{Name: "unbanip", Args: "ADDRESS", Help: "Lifts the ban or block of an address or range.", Run: m.unban},
		{Name: "reloadbans", Help: "Reads the ban list's file again.", Run: m.reloadBans},
	} {
		c.Register(command)
	}
}

func echo(caller console.Caller, text string) error {
	caller.Printf("%s", text)
	return nil
}

func (m *moderator) say(_ console.Caller, text string) error {
	if text == "" {
		return console.ErrUsage
	}
	m.chat.Announce(adminBlue, "* Admin: "+text)
	return nil
}

func (m *moderator) list(caller console.Caller, _ string) error {
	if m.players.Headcount() == 0 {
		caller.Print("Nobody is connected.")
		return nil
	}
	const row = "%-4v %-24v %-5v %v"
	caller.Printf(row, "ID", "Name", "Ping", "IP")
	for _, p := range m.players.Everyone() {
		caller.Printf(row, p.ID, p.Name, scoreboard.Ping(p), p.Addr().Addr())
	}
	return nil
}

// find takes a number for an id and never for a name, or a player could name
// himself so as to draw another's kick.
func (m *moderator) find(word string) (*player.Player, error) {
	if word == "" {
		return nil, console.ErrUsage
	}
	id, err := strconv.Atoi(word)
	if err != nil {
		if p := m.players.Named(word); p != nil {
			return p, nil
		}
		return nil, fmt.Errorf("no player is named %q", word)
	}
	if p := m.players.Arrival(); p != nil && p.ID == id {
		return p, nil
	}
	for _, p := range m.players.Everyone() {
		if p.ID == id {
			return p, nil
		}
	}
	return nil, fmt.Errorf("no player has the id %d", id)
}

func (m *moderator) kick(caller console.Caller, args string) error {
	word, _ := console.Cut(args)
	p, err := m.find(word)
	if err != nil {
		return err
	}
	caller.Printf("Kicked %s (%d).", p.Name, p.ID)
	p.Kick("kicked by " + caller.Name)
	return nil
}

func (m *moderator) ban(caller console.Caller, args string) error {
	word, reason := console.Cut(args)
	p, err := m.find(word)
	if err == nil {
		err = m.bans.Ban(p, reason)
	}
	if err == nil {
		caller.Printf("Banned %s (%d) at %s.", p.Name, p.ID, p.Addr().Addr())
	}
	return err
}

func parseRange(word string) (ban.Range, error) {
	if word == "" {
		return ban.Range{}, console.ErrUsage
	}
	return ban.ParseRange(word)
}

func (m *moderator) banRange(caller console.Caller, args string) error {
	word, reason := console.Cut(args)
	r, err := parseRange(word)
	if err == nil {
		err = m.bans.BanRange(r, reason)
	}
	if err == nil {
		caller.Printf("Banned %s.", r)
	}
	return err
}

func (m *moderator) unban(caller console.Caller, word string) error {
	r, err := parseRange(word)
	if err != nil {
		return err
	}
	if banned, blocked := m.bans.Unban(r), m.bans.Unblock(r); !banned && !blocked {
		return fmt.Errorf("%s is not on the list; a range is lifted as a whole, as it was banned", r)
	}
	caller.Printf("Unbanned %s.", r)
	return nil
}

func (m *moderator) reloadBans(caller console.Caller, _ string) error {
	if m.reading {
		return errors.New("the file is being read already")
	}
	m.reading = true
	m.bans.Reload(func(err error) {
		if m.reading = false; err != nil {
			caller.Printf("reloadbans: %v; the bans stay as they were", err)
		} else {
			caller.Printf("Bans on the list: %d.", m.bans.Len())
		}
	})
	return nil
}
