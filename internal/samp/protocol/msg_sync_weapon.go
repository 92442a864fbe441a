package protocol

import "knight/internal/samp/geom"

// AimSync is the state of a player's camera.
//
//knight:message packet 203 client state
type AimSync struct {
	CameraMode  uint8
	Front       geom.Vec3
	CameraPos   geom.Vec3
	AimZ        float32
	Zoom        uint8 // up to 63
	WeaponState uint8 // 0 empty, 1 last round, 2 more, 3 reloading
	Aspect      uint8 // the screen's ratio is 1 + Aspect/255
}

func (m *AimSync) code(c *coder) {
	c.u8(&m.CameraMode)
	c.vec3(&m.Front)
	c.vec3(&m.CameraPos)
	c.details(&m.AimZ)
	c.sixAndTwo(&m.Zoom, &m.WeaponState)
	c.u8(&m.Aspect)
}

// RelayedAimSync passes AimSync on.
//
//knight:message packet 203 server
type RelayedAimSync struct {
	Player uint16
	AimSync
}

func (m *RelayedAimSync) code(c *coder) {
	c.u16(&m.Player)
	m.AimSync.code(c)
}

// BulletSync reports one shot.
//
//knight:message packet 206 client
type BulletSync struct {
	HitKind uint8 // 0 nothing, 1 player, 2 vehicle, 3 object, 4 per-player object
	HitID   uint16
	Origin  geom.Vec3
	HitPos  geom.Vec3
	Offset  geom.Vec3 // from what was hit
	Weapon  uint8
}

func (m *BulletSync) code(c *coder) {
	c.u8(&m.HitKind)
	c.u16(&m.HitID)
	c.details(&m.Origin.X, &m.Origin.Y, &m.Origin.Z)
	c.vec3(&m.HitPos)
	c.vec3(&m.Offset)
	c.u8(&m.Weapon)
}

// RelayedBulletSync passes BulletSync on.
//
//knight:message packet 206 server
type RelayedBulletSync struct {
	Player uint16
	BulletSync
}

func (m *RelayedBulletSync) code(c *coder) {
	c.u16(&m.Player)
	m.BulletSync.code(c)
}

// WeaponSlot is what a player carries in one slot.
type WeaponSlot struct {
	Slot   uint8
	Weapon uint8
	Ammo   uint16
}

func (m *WeaponSlot) code(c *coder) {
	c.u8(&m.Slot)
	c.u8(&m.Weapon)
	c.u16(&m.Ammo)
}

// WeaponsUpdate reports whom the player aims at, and the slots that have changed.
//
//knight:message packet 204 client reliable
type WeaponsUpdate struct {
	TargetPlayer, TargetActor uint16
	Slots                     []WeaponSlot
}

func (m *WeaponsUpdate) code(c *coder) {
	c.u16(&m.TargetPlayer)
	c.u16(&m.TargetActor)
	slots := toEnd(c, &m.Slots, 32, MaxWeaponSlots)
	for i := range slots {
		slots[i].code(c)
	}
}
