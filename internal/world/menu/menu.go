package menu

import (
	"fmt"
	"unique"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/samp/safetext"
	"knight/internal/text/codepage"
	"knight/internal/world/player"
	"knight/internal/world/takeover"
)

// Menu is one menu. A change reaches a player when it is next shown to them.
type Menu struct {
	takeover.Tag
	ID int

	all *Menus
	layout
	// fresh is how it was created, and before how it was before Renew.
	fresh, before layout
}

type layout struct {
	title                safetext.Game
	twoColumns, disabled bool
	pos                  geom.Vec2
	width1, width2       float32
	rowDisabled          [protocol.MaxMenuRows]bool
	columns              [2]column
}

type column struct {
	header safetext.Game
	rows   int
	items  [protocol.MaxMenuRows]safetext.Game
}

func safe(text string) safetext.Game { return safetext.ForGame(text, protocol.MaxMenuText) }

func (m *Menu) column(i int) (*column, error) {
	if i < 0 || i >= len(m.columns) {
		return nil, fmt.Errorf("a menu has only the columns 0 and 1, not %d", i)
	}
	return &m.columns[i], nil
}

// AddItem adds text under column 0 or 1, and returns its row.
func (m *Menu) AddItem(column int, text string) (int, error) {
	c, err := m.column(column)
	if err != nil {
		return 0, err
	}
	if c.rows == len(c.items) {
		return 0, fmt.Errorf("column %d is full: a menu has room for %d rows", column, len(c.items))
	}
	c.items[c.rows] = safe(text)
	c.rows++
	return c.rows - 1, nil
}

// SetHeader puts text above column 0 or 1.
func (m *Menu) SetHeader(column int, text string) error {
	c, err := m.column(column)
	if err == nil {
		c.header = safe(text)
	}
	return err
}

// Disable lets no row be chosen.
func (m *Menu) Disable() { m.disabled = true }

// DisableRow greys a row out, and reports whether a menu can have that row.
func (m *Menu) DisableRow(row int) bool {
	if row < 0 || row >= len(m.rowDisabled) {
		return false
	}
	m.rowDisabled[row] = true
	return true
}

// Show opens it for p, in place of any other.
func (m *Menu) Show(p *player.Player) {
	s := m.all.screens.Of(p)
	if m.Held() {
		s.open, s.pending = m, s.pending || s.open != m
		return
	}
	if now := unique.Make(m.layout); s.known[m.ID] != now {
		s.known[m.ID] = now
		p.Send(m.message(p.Dialect.Page))
	}
	p.Send(&protocol.ShowMenu{Menu: uint8(m.ID)})
	s.open, s.pending = m, false
}

// Hide closes it for p, if p has it open.
func (m *Menu) Hide(p *player.Player) {
	s := m.all.screens.Of(p)
	if s.closed == m {
		s.closed = nil
	}
	if s.open != m {
		return
	}
	// A client crashes on a menu that it was never told of.
	if !s.pending {
		p.Send(&protocol.HideMenu{Menu: uint8(m.ID)})
	}
	s.open, s.pending = nil, false
}

func (m *Menu) message(page *codepage.Page) *protocol.InitMenu {
	out := &protocol.InitMenu{
		Menu: uint8(m.ID), TwoColumns: m.twoColumns, Title: m.title.In(page),
		Pos: m.pos, Width1: m.width1, Width2: m.width2, Enabled: !m.disabled,
	}
	for row, disabled := range m.rowDisabled {
		out.RowEnabled[row] = !disabled
	}
	for i, c := range m.columns {
		out.Columns[i].Header = c.header.In(page)
		for _, item := range c.items[:c.rows] {
			out.Columns[i].Items = append(out.Columns[i].Items, item.In(page))
		}
	}
	return out
}

// Destroy implements [takeover.Entity].
func (m *Menu) Destroy() {
	for p := range m.all.players.All() {
		m.Hide(p)
		m.all.screens.Of(p).known[m.ID] = unique.Handle[layout]{}
	}
	m.all.pool.Remove(m.ID)
	m.Forget()
}

// Renew implements [takeover.Entity].
func (m *Menu) Renew() { m.layout, m.before = m.fresh, m.layout }

// Revert implements [takeover.Reverter].
func (m *Menu) Revert() {
	m.layout = m.before
	for p := range m.all.players.All() {
		if s := m.all.screens.Of(p); s.open == m && s.pending {
			m.Hide(p)
		}
	}
}

// Settle implements [takeover.Entity].
func (m *Menu) Settle() {
	now := unique.Make(m.layout)
	for p := range m.all.players.All() {
		if s := m.all.screens.Of(p); s.open == m && (s.pending || s.known[m.ID] != now) {
			m.Show(p)
		}
	}
}
