package protocol

import "knight/internal/samp/geom"

// GivePlayerWeapon arms the receiver, or adds ammunition.
//
//knight:message rpc 22 server
type GivePlayerWeapon struct {
	Weapon uint32
	Ammo   uint32
}

func (m *GivePlayerWeapon) code(c *coder) {
	c.u32(&m.Weapon)
	c.u32(&m.Ammo)
}

// ResetPlayerWeapons disarms the receiver.
//
//knight:message rpc 21 server
type ResetPlayerWeapons struct{}

func (*ResetPlayerWeapons) code(*coder) {}

// SetArmedWeapon puts one of the receiver's weapons in their hand.
//
//knight:message rpc 67 server
type SetArmedWeapon struct {
	Weapon uint32
}

func (m *SetArmedWeapon) code(c *coder) { c.u32(&m.Weapon) }

// SetWeaponAmmo sets the ammunition of one weapon.
//
//knight:message rpc 145 server
type SetWeaponAmmo struct {
	Weapon uint8
	Ammo   uint16
}

func (m *SetWeaponAmmo) code(c *coder) {
	c.u8(&m.Weapon)
	c.u16(&m.Ammo)
}

// SetPlayerSkillLevel sets how well a player handles a class of weapon.
//
//knight:message rpc 34 server
type SetPlayerSkillLevel struct {
	Player uint16
	Skill  uint32
	Level  uint16
}

func (m *SetPlayerSkillLevel) code(c *coder) {
	c.u16(&m.Player)
	c.u32(&m.Skill)
	c.u16(&m.Level)
}

// SetFightingStyle sets how a player fights unarmed.
//
//knight:message rpc 89 server
type SetFightingStyle struct {
	Player uint16
	Style  uint8
}

func (m *SetFightingStyle) code(c *coder) {
	c.u16(&m.Player)
	c.u8(&m.Style)
}

// Damage reports a hit between the sender and Player.
//
//knight:message rpc 115 client rate=frame
type Damage struct {
	Taken    bool // the sender is the victim, and Player may be None
	Player   uint16
	Amount   float32
	Weapon   uint32
	BodyPart uint32
}

func (m *Damage) code(c *coder) {
	c.bit(&m.Taken)
	c.u16(&m.Player)
	c.f32(&m.Amount)
	c.u32(&m.Weapon)
	c.u32(&m.BodyPart)
}

// DeathMessage adds a line to the kill list.
//
//knight:message rpc 55 server
type DeathMessage struct {
	Killer uint16
	Victim uint16
	Reason uint8
}

func (m *DeathMessage) code(c *coder) {
	c.u16(&m.Killer)
	c.u16(&m.Victim)
	c.u8(&m.Reason)
}

// CreateExplosion sets off an explosion.
//
//knight:message rpc 79 server
type CreateExplosion struct {
	Pos    geom.Vec3
	Type   uint32
	Radius float32
}

func (m *CreateExplosion) code(c *coder) {
	c.vec3(&m.Pos)
	c.u32(&m.Type)
	c.f32(&m.Radius)
}
