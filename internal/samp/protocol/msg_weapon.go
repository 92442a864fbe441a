package protocol

import "knight/internal/samp/geom"

// GivePlayerWeapon arms the receiver, or adds ammunition.
type GivePlayerWeapon struct {
	Weapon uint32
	Ammo   uint32
}

// Kind implements [Message].
func (*GivePlayerWeapon) Kind() Kind { return rpc(22) }

func (m *GivePlayerWeapon) code(c *coder) {
	c.u32(&m.Weapon)
	c.u32(&m.Ammo)
}

// ResetPlayerWeapons disarms the receiver.
type ResetPlayerWeapons struct{}

// Kind implements [Message].
func (*ResetPlayerWeapons) Kind() Kind { return rpc(21) }

func (*ResetPlayerWeapons) code(*coder) {}

// SetArmedWeapon puts one of the receiver's weapons in his hand.
type SetArmedWeapon struct {
	Weapon uint32
}

// Kind implements [Message].
func (*SetArmedWeapon) Kind() Kind { return rpc(67) }

func (m *SetArmedWeapon) code(c *coder) { c.u32(&m.Weapon) }

// SetWeaponAmmo sets the ammunition of one weapon.
type SetWeaponAmmo struct {
	Weapon uint8
	Ammo   uint16
}

// Kind implements [Message].
func (*SetWeaponAmmo) Kind() Kind { return rpc(145) }

func (m *SetWeaponAmmo) code(c *coder) {
	c.u8(&m.Weapon)
	c.u16(&m.Ammo)
}

// SetPlayerSkillLevel sets how well a player handles a class of weapon.
type SetPlayerSkillLevel struct {
	Player uint16
	Skill  uint32
	Level  uint16
}

// Kind implements [Message].
func (*SetPlayerSkillLevel) Kind() Kind { return rpc(34) }

func (m *SetPlayerSkillLevel) code(c *coder) {
	c.u16(&m.Player)
	c.u32(&m.Skill)
	c.u16(&m.Level)
}

// SetFightingStyle sets how a player fights unarmed.
type SetFightingStyle struct {
	Player uint16
	Style  uint8
}

// Kind implements [Message].
func (*SetFightingStyle) Kind() Kind { return rpc(89) }

func (m *SetFightingStyle) code(c *coder) {
	c.u16(&m.Player)
	c.u8(&m.Style)
}

// Damage reports a hit between the sender and Player.
type Damage struct {
	Taken    bool // the sender is the victim, and Player may be None
	Player   uint16
	Amount   float32
	Weapon   uint32
	BodyPart uint32
}

// Kind implements [Message].
func (*Damage) Kind() Kind { return rpc(115) }

func (m *Damage) code(c *coder) {
	c.bit(&m.Taken)
	c.u16(&m.Player)
	c.f32(&m.Amount)
	c.u32(&m.Weapon)
	c.u32(&m.BodyPart)
}

// DeathMessage adds a line to the kill list.
type DeathMessage struct {
	Killer uint16
	Victim uint16
	Reason uint8
}

// Kind implements [Message].
func (*DeathMessage) Kind() Kind { return rpc(55) }

func (m *DeathMessage) code(c *coder) {
	c.u16(&m.Killer)
	c.u16(&m.Victim)
	c.u8(&m.Reason)
}

// CreateExplosion sets off an explosion.
type CreateExplosion struct {
	Pos    geom.Vec3
	Type   uint32
	Radius float32
}

// Kind implements [Message].
func (*CreateExplosion) Kind() Kind { return rpc(79) }

func (m *CreateExplosion) code(c *coder) {
	c.vec3(&m.Pos)
	c.u32(&m.Type)
	c.f32(&m.Radius)
}
