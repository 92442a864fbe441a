package protocol

import "knight/internal/samp/geom"

// ShowDialog opens a dialog in place of any other.
//
//knight:message rpc 61 server
type ShowDialog struct {
	Dialog  int16 // -1 closes the open one
	Style   uint8
	Title   string
	Button1 string
	Button2 string
	Body    string
}

func (m *ShowDialog) code(c *coder) {
	c.i16(&m.Dialog)
	c.u8(&m.Style)
	c.str8(&m.Title, MaxDialogTitle)
	c.str8(&m.Button1, MaxShortText)
	c.str8(&m.Button2, MaxShortText)
	c.huff(&m.Body, MaxDialogBody)
}

// DialogResponse reports how a dialog was closed.
//
//knight:message rpc 62 client
type DialogResponse struct {
	Dialog int16
	Button uint8 // 1 left, 0 right
	Item   int16 // -1 unless it was a list
	Text   string
}

func (m *DialogResponse) code(c *coder) {
	c.i16(&m.Dialog)
	c.u8(&m.Button)
	c.i16(&m.Item)
	c.str8(&m.Text, MaxShortText)
}

// MenuColumn is a heading and the rows under it.
type MenuColumn struct {
	Header string
	Items  []string
}

func (m *MenuColumn) code(c *coder) {
	c.fix32(&m.Header)
	items := counted(c, &m.Items, 8, 8*fixedTextSize, MaxMenuRows)
	for i := range items {
		c.fix32(&items[i])
	}
}

// InitMenu defines a menu, which ShowMenu needs first.
//
//knight:message rpc 76 server
type InitMenu struct {
	Menu           uint8
	TwoColumns     bool
	Title          string
	Pos            geom.Vec2
	Width1, Width2 float32
	Enabled        bool
	RowEnabled     [MaxMenuRows]bool
	Columns        [2]MenuColumn
}

func (m *InitMenu) code(c *coder) {
	c.u8(&m.Menu)
	c.b32(&m.TwoColumns)
	c.fix32(&m.Title)
	c.vec2(&m.Pos)
	c.f32(&m.Width1)
	if m.TwoColumns {
		c.f32(&m.Width2)
	}
	c.b32(&m.Enabled)
	for i := range m.RowEnabled {
		c.b32(&m.RowEnabled[i])
	}
	m.Columns[0].code(c)
	if m.TwoColumns {
		m.Columns[1].code(c)
	}
}

// ShowMenu opens a menu.
//
//knight:message rpc 77 server
type ShowMenu struct {
	Menu uint8
}

func (m *ShowMenu) code(c *coder) { c.u8(&m.Menu) }

// HideMenu closes a menu.
//
//knight:message rpc 78 server
type HideMenu struct {
	Menu uint8
}

func (m *HideMenu) code(c *coder) { c.u8(&m.Menu) }

// MenuSelect reports the chosen row of the open menu.
//
//knight:message rpc 132 client
type MenuSelect struct {
	Row uint8
}

func (m *MenuSelect) code(c *coder) { c.u8(&m.Row) }

// MenuQuit reports that the open menu was left.
//
//knight:message rpc 140 client
type MenuQuit struct{}

func (*MenuQuit) code(*coder) {}
