// Package menu offers players the game's own menus, as its shops have.
package menu

import (
	"unique"

	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
	"knight/internal/world/pool"
)

const (
	// Max is one more than the highest id. The lowest is 1.
	Max = 128
	// None is the id of no menu.
	None = 0xFF
)

// Menus holds all menus.
type Menus struct {
	Selected event.List[func(p *player.Player, row int)]
	Exited   event.List[func(p *player.Player)]

	players *player.Roster
	pool    pool.Pool[Menu]
	screens player.Table[screen]
}

// screen is what one client has.
type screen struct {
	open *Menu
	// pending says that open waits for the end of a reload to be sent.
	pending bool
	// closed is the menu whose event is under way.
	closed *Menu
	known  [Max]unique.Handle[layout]
}

// New returns the menus of players.
func New(players *player.Roster) *Menus {
	all := &Menus{players: players, pool: pool.New[Menu]("menus", 1, Max-1), screens: player.NewTable[screen](players)}
	player.Handle(players, all.selectRow)
	player.Handle(players, all.quit)
	return all
}

// Create makes an empty menu.
func (all *Menus) Create(title string, twoColumns bool, pos geom.Vec2, width1, width2 float32) (*Menu, error) {
	fresh := layout{title: safe(title), twoColumns: twoColumns, pos: pos, width1: width1, width2: width2}
	m := &Menu{all: all, fresh: fresh, layout: fresh}
	var err error
	m.ID, err = all.pool.Add(m)
	return m, err
}

// Get returns the menu with an id, or nil.
func (all *Menus) Get(id int) *Menu { return all.pool.Get(id) }

// Current returns the id of the menu that p has open, or is just closing, or [None].
func (all *Menus) Current(p *player.Player) int {
	switch s := all.screens.Of(p); {
	case s.open != nil:
		return s.open.ID
	case s.closed != nil:
		return s.closed.ID
	}
	return None
}

func (all *Menus) selectRow(p *player.Player, m *protocol.MenuSelect) player.Rejection {
	s, row := all.screens.Of(p), int(m.Row)
	if s.open == nil || s.pending {
		return player.NotAllowed
	}
	if why := p.Intercept(m); why != player.Accepted {
		return why
	}
	// A row that the player was not offered counts as leaving, so that a script does not wait for ever.
	if shown := s.known[s.open.ID].Value(); row >= shown.columns[0].rows || shown.disabled || shown.rowDisabled[row] {
		p.Send(&protocol.HideMenu{Menu: uint8(s.open.ID)})
		all.exit(p)
		return player.Accepted
	}
	s.open, s.closed = nil, s.open
	for fn := range all.Selected.All() {
		fn(p, row)
	}
	s.closed = nil
	return player.Accepted
}

func (all *Menus) quit(p *player.Player, m *protocol.MenuQuit) player.Rejection {
	if all.screens.Of(p).open == nil {
		return player.NotAllowed
	}
	if why := p.Intercept(m); why != player.Accepted {
		return why
	}
	all.exit(p)
	return player.Accepted
}

func (all *Menus) exit(p *player.Player) {
	s := all.screens.Of(p)
	s.open, s.closed = nil, s.open
	for fn := range all.Exited.All() {
		fn(p)
	}
	s.closed = nil
}

// Knows reports whether the player's client has been told of a menu.
func (all *Menus) Knows(p *player.Player, id uint8) bool {
	return id < Max && all.screens.Of(p).known[id] != unique.Handle[layout]{}
}

// Redefined notes that a script has sent the player another menu under an id. The
// server's own menu of that id is sent again when it is next shown.
func (all *Menus) Redefined(p *player.Player, id uint8) {
	all.screens.Of(p).known[id] = unique.Make(layout{disabled: true})
}
