package protocol

import "knight/internal/samp/geom"

// ShowDialog opens a dialog in place of any other.
type ShowDialog struct {
	Dialog  int16 // -1 closes the open one
	Style   uint8
	Title   string
	Button1 string
	Button2 string
	Body    string
}

// Kind implements [Message].
func (*ShowDialog) Kind() Kind { return rpc(61) }

func (m *ShowDialog) code(c *coder) {
	c.i16(&m.Dialog)
	c.u8(&m.Style)
	c.str8(&m.Title, MaxDialogTitle)
	c.str8(&m.Button1, MaxShortText)
	c.str8(&m.Button2, MaxShortText)
	c.huff(&m.Body, MaxDialogBody)
}

// DialogResponse reports how a dialog was closed.
type DialogResponse struct {
	Dialog int16
	Button uint8 // 1 left, 0 right
	Item   int16 // -1 unless it was a list
	Text   string
}

// Kind implements [Message].
func (*DialogResponse) Kind() Kind { return rpc(62) }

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

// Kind implements [Message].
func (*InitMenu) Kind() Kind { return rpc(76) }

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
type ShowMenu struct {
	Menu uint8
}

// Kind implements [Message].
func (*ShowMenu) Kind() Kind { return rpc(77) }

func (m *ShowMenu) code(c *coder) { c.u8(&m.Menu) }

// HideMenu closes a menu.
type HideMenu struct {
	Menu uint8
}

// Kind implements [Message].
func (*HideMenu) Kind() Kind { return rpc(78) }

func (m *HideMenu) code(c *coder) { c.u8(&m.Menu) }

// MenuSelect reports the chosen row of the open menu.
type MenuSelect struct {
	Row uint8
}

// Kind implements [Message].
func (*MenuSelect) Kind() Kind { return rpc(132) }

func (m *MenuSelect) code(c *coder) { c.u8(&m.Row) }

// MenuQuit reports that the open menu was left.
type MenuQuit struct{}

// Kind implements [Message].
func (*MenuQuit) Kind() Kind { return rpc(140) }

func (*MenuQuit) code(*coder) {}
