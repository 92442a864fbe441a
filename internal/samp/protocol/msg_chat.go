package protocol

// Chat is a line that the player typed.
type Chat struct {
	Text string
}

// Kind implements [Message].
func (*Chat) Kind() Kind { return rpc(101) }

func (m *Chat) code(c *coder) { c.str8(&m.Text, MaxChat) }

// Command is a typed line that starts with a slash, which Text keeps.
type Command struct {
	Text string
}

// Kind implements [Message].
func (*Command) Kind() Kind { return rpc(50) }

func (m *Command) code(c *coder) { c.str32(&m.Text, MaxCommand) }

// RconCommand is what the player typed after "/rcon ".
type RconCommand struct {
	Text string
}

// Kind implements [Message].
func (*RconCommand) Kind() Kind { return packet(201) }

func (m *RconCommand) code(c *coder) { c.str32(&m.Text, MaxCommand) }

// PlayerChat shows a line behind a player's name.
type PlayerChat struct {
	Player uint16
	Text   string
}

// Kind implements [Message].
func (*PlayerChat) Kind() Kind { return rpc(101) }

func (m *PlayerChat) code(c *coder) {
	c.u16(&m.Player)
	c.str8(&m.Text, MaxChatLine)
}

// ClientMessage adds a line to the chat box.
type ClientMessage struct {
	Colour Colour
	Text   string
}

// Kind implements [Message].
func (*ClientMessage) Kind() Kind { return rpc(93) }

func (m *ClientMessage) code(c *coder) {
	c.rgba(&m.Colour)
	c.str32(&m.Text, MaxChatLine)
}

// ChatBubble shows text over a player's head.
type ChatBubble struct {
	Player       uint16
	Colour       Colour
	DrawDistance float32
	TimeMs       uint32
	Text         string
}

// Kind implements [Message].
func (*ChatBubble) Kind() Kind { return rpc(59) }

func (m *ChatBubble) code(c *coder) {
	c.u16(&m.Player)
	c.rgba(&m.Colour)
	c.f32(&m.DrawDistance)
	c.u32(&m.TimeMs)
	c.str8(&m.Text, MaxChatLine)
}

// GameText shows large text in the game's own font.
type GameText struct {
	Style  int32
	TimeMs int32
	Text   string
}

// Kind implements [Message].
func (*GameText) Kind() Kind { return rpc(73) }

func (m *GameText) code(c *coder) {
	c.i32(&m.Style)
	c.i32(&m.TimeMs)
	c.str32(&m.Text, MaxGameText)
}
