package protocol

// SetPlayerName renames a player.
type SetPlayerName struct {
	Player  uint16
	Name    string
	Success uint8 // the client heeds only 1
}

// Kind implements [Message].
func (*SetPlayerName) Kind() Kind { return rpc(11) }

func (m *SetPlayerName) code(c *coder) {
	c.u16(&m.Player)
	c.str8(&m.Name, MaxName)
	c.u8(&m.Success)
}

// SetPlayerTeam puts a player in a team.
type SetPlayerTeam struct {
	Player uint16
	Team   uint8
}

// Kind implements [Message].
func (*SetPlayerTeam) Kind() Kind { return rpc(69) }

func (m *SetPlayerTeam) code(c *coder) {
	c.u16(&m.Player)
	c.u8(&m.Team)
}

// SetPlayerColour colours a player's name and marker.
type SetPlayerColour struct {
	Player uint16
	Colour Colour
}

// Kind implements [Message].
func (*SetPlayerColour) Kind() Kind { return rpc(72) }

func (m *SetPlayerColour) code(c *coder) {
	c.u16(&m.Player)
	c.rgba(&m.Colour)
}

// SetPlayerSkin changes a player's model.
type SetPlayerSkin struct {
	Player     uint16
	Skin       int32
	CustomSkin uint32 // reaches 0.3.DL only
}

// Kind implements [Message].
func (*SetPlayerSkin) Kind() Kind { return rpc(153) }

func (m *SetPlayerSkin) code(c *coder) {
	if c.DL {
		c.u16(&m.Player)
		c.i32(&m.Skin)
		c.u32(&m.CustomSkin)
	} else {
		c.id32(&m.Player)
		c.i32(&m.Skin)
	}
}

// ShowNameTag shows or hides the name over a player.
type ShowNameTag struct {
	Player uint16
	Show   bool
}

// Kind implements [Message].
func (*ShowNameTag) Kind() Kind { return rpc(80) }

func (m *ShowNameTag) code(c *coder) {
	c.u16(&m.Player)
	c.b8(&m.Show)
}

// SetPlayerHealth sets the receiver's health; 0 kills.
type SetPlayerHealth struct {
	Health float32
}

// Kind implements [Message].
func (*SetPlayerHealth) Kind() Kind { return rpc(14) }

func (m *SetPlayerHealth) code(c *coder) { c.f32(&m.Health) }

// SetPlayerArmour sets the receiver's armour.
type SetPlayerArmour struct {
	Armour float32
}

// Kind implements [Message].
func (*SetPlayerArmour) Kind() Kind { return rpc(66) }

func (m *SetPlayerArmour) code(c *coder) { c.f32(&m.Armour) }

// GivePlayerMoney adds to the receiver's cash.
type GivePlayerMoney struct {
	Amount int32
}

// Kind implements [Message].
func (*GivePlayerMoney) Kind() Kind { return rpc(18) }

func (m *GivePlayerMoney) code(c *coder) { c.i32(&m.Amount) }

// ResetPlayerMoney empties the receiver's pockets.
type ResetPlayerMoney struct{}

// Kind implements [Message].
func (*ResetPlayerMoney) Kind() Kind { return rpc(20) }

func (*ResetPlayerMoney) code(*coder) {}

// SetWantedLevel shows up to six stars.
type SetWantedLevel struct {
	Level uint8
}

// Kind implements [Message].
func (*SetWantedLevel) Kind() Kind { return rpc(133) }

func (m *SetWantedLevel) code(c *coder) { c.u8(&m.Level) }

// SetPlayerDrunkLevel makes the receiver's view sway.
type SetPlayerDrunkLevel struct {
	Level int32
}

// Kind implements [Message].
func (*SetPlayerDrunkLevel) Kind() Kind { return rpc(35) }

func (m *SetPlayerDrunkLevel) code(c *coder) { c.i32(&m.Level) }
