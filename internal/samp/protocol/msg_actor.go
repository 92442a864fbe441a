package protocol

import "knight/internal/samp/geom"

// ShowActor streams an actor in.
type ShowActor struct {
	Actor        uint16
	Skin         int32
	CustomSkin   uint32 // reaches 0.3.DL only
	Pos          geom.Vec3
	Angle        float32
	Health       float32
	Invulnerable bool
}

// Kind implements [Message].
func (*ShowActor) Kind() Kind { return rpc(171) }

func (m *ShowActor) code(c *coder) {
	c.u16(&m.Actor)
	c.i32(&m.Skin)
	if c.DL {
		c.u32(&m.CustomSkin)
	}
	c.vec3(&m.Pos)
	c.f32(&m.Angle)
	c.f32(&m.Health)
	if c.more(8) {
		c.b8(&m.Invulnerable)
	}
}

// HideActor streams an actor out.
type HideActor struct {
	Actor uint16
}

// Kind implements [Message].
func (*HideActor) Kind() Kind { return rpc(172) }

func (m *HideActor) code(c *coder) { c.u16(&m.Actor) }

// ApplyActorAnimation animates an actor.
type ApplyActorAnimation struct {
	Actor uint16
	Anim
}

// Kind implements [Message].
func (*ApplyActorAnimation) Kind() Kind { return rpc(173) }

func (m *ApplyActorAnimation) code(c *coder) {
	c.u16(&m.Actor)
	m.Anim.code(c)
}

// ClearActorAnimations stops an actor's animation.
type ClearActorAnimations struct {
	Actor uint16
}

// Kind implements [Message].
func (*ClearActorAnimations) Kind() Kind { return rpc(174) }

func (m *ClearActorAnimations) code(c *coder) { c.u16(&m.Actor) }

// SetActorFacingAngle turns an actor.
type SetActorFacingAngle struct {
	Actor uint16
	Angle float32
}

// Kind implements [Message].
func (*SetActorFacingAngle) Kind() Kind { return rpc(175) }

func (m *SetActorFacingAngle) code(c *coder) {
	c.u16(&m.Actor)
	c.f32(&m.Angle)
}

// SetActorPos moves an actor.
type SetActorPos struct {
	Actor uint16
	Pos   geom.Vec3
}

// Kind implements [Message].
func (*SetActorPos) Kind() Kind { return rpc(176) }

func (m *SetActorPos) code(c *coder) {
	c.u16(&m.Actor)
	c.vec3(&m.Pos)
}

// SetActorHealth sets an actor's health.
type SetActorHealth struct {
	Actor  uint16
	Health float32
}

// Kind implements [Message].
func (*SetActorHealth) Kind() Kind { return rpc(178) }

func (m *SetActorHealth) code(c *coder) {
	c.u16(&m.Actor)
	c.f32(&m.Health)
}

// DamageActor reports that the player hit an actor.
type DamageActor struct {
	Actor    uint16
	Amount   float32
	Weapon   uint32
	BodyPart uint32
}

// Kind implements [Message].
func (*DamageActor) Kind() Kind { return rpc(177) }

func (m *DamageActor) code(c *coder) {
	c.unused(1)
	c.u16(&m.Actor)
	c.f32(&m.Amount)
	c.u32(&m.Weapon)
	c.u32(&m.BodyPart)
}
