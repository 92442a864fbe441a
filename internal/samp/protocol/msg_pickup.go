package protocol

import "knight/internal/samp/geom"

// CreatePickup streams a pickup in.
type CreatePickup struct {
	Pickup uint16
	Model  int32
	Type   int32
	Pos    geom.Vec3
}

// Kind implements [Message].
func (*CreatePickup) Kind() Kind { return rpc(95) }

func (m *CreatePickup) code(c *coder) {
	c.id32(&m.Pickup)
	c.i32(&m.Model)
	c.i32(&m.Type)
	c.vec3(&m.Pos)
}

// DestroyPickup streams a pickup out.
type DestroyPickup struct {
	Pickup uint16
}

// Kind implements [Message].
func (*DestroyPickup) Kind() Kind { return rpc(63) }

func (m *DestroyPickup) code(c *coder) { c.id32(&m.Pickup) }

// PickedUpPickup reports that the player touched a pickup.
type PickedUpPickup struct {
	Pickup uint16
}

// Kind implements [Message].
func (*PickedUpPickup) Kind() Kind { return rpc(131) }

func (m *PickedUpPickup) code(c *coder) { c.id32(&m.Pickup) }
