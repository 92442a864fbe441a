package protocol

// Chat is a line that the player typed.
//
//knight:message rpc 101 client reliable
type Chat struct {
	Text string
}

func (m *Chat) code(c *coder) { c.str8(&m.Text, MaxChat) }

// Command is a typed line that starts with a slash, which Text keeps.
//
//knight:message rpc 50 client reliable
type Command struct {
	Text string
}

func (m *Command) code(c *coder) { c.str32(&m.Text, MaxCommand) }

// RconCommand is what the player typed after "/rcon ".
//
//knight:message packet 201 client ordered rate=usual
type RconCommand struct {
	Text string
}

func (m *RconCommand) code(c *coder) { c.str32(&m.Text, MaxCommand) }

// PlayerChat shows a line behind a player's name.
//
//knight:message rpc 101 server
type PlayerChat struct {
	Player uint16
	Text   string
}

func (m *PlayerChat) code(c *coder) {
	c.u16(&m.Player)
	c.str8(&m.Text, MaxChatLine)
}

// ClientMessage adds a line to the chat box.
//
//knight:message rpc 93 server
type ClientMessage struct {
	Colour Colour
	Text   string
}

func (m *ClientMessage) code(c *coder) {
	c.rgba(&m.Colour)
	c.str32(&m.Text, MaxChatLine)
}

// ChatBubble shows text over a player's head.
//
//knight:message rpc 59 server
type ChatBubble struct {
	Player       uint16
	Colour       Colour
	DrawDistance float32
	TimeMs       uint32
	Text         string
}

func (m *ChatBubble) code(c *coder) {
	c.u16(&m.Player)
	c.rgba(&m.Colour)
	c.f32(&m.DrawDistance)
	c.u32(&m.TimeMs)
	c.str8(&m.Text, MaxChatLine)
}

// GameText shows large text in the game's own font.
//
//knight:message rpc 73 server
type GameText struct {
	Style  int32
	TimeMs int32
	Text   string
}

func (m *GameText) code(c *coder) {
	c.i32(&m.Style)
	c.i32(&m.TimeMs)
	c.str32(&m.Text, MaxGameText)
}
