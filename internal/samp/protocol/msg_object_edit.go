package protocol

import "knight/internal/samp/geom"

// Attachment is a model worn on a player's bone.
type Attachment struct {
	Model   int32
	Bone    uint32
	Offset  geom.Vec3
	Rot     geom.Vec3
	Scale   geom.Vec3
	Colour1 uint32 // this and Colour2 are 0xAARRGGBB, as scripts give them
	Colour2 uint32
}

func (m *Attachment) code(c *coder) {
	c.objectModel(&m.Model)
	c.u32(&m.Bone)
	c.vec3(&m.Offset)
	c.vec3(&m.Rot)
	c.vec3(&m.Scale)
	c.argbAsABGR(&m.Colour1)
	c.argbAsABGR(&m.Colour2)
}

// SetAttachedObject fills or empties one of a player's attachment slots.
//
//knight:message rpc 113 server
type SetAttachedObject struct {
	Player uint16
	Slot   uint32
	Create bool
	Attachment
}

func (m *SetAttachedObject) code(c *coder) {
	c.u16(&m.Player)
	c.u32(&m.Slot)
	c.bit(&m.Create)
	if m.Create {
		m.Attachment.code(c)
	}
}

// BeginAttachedObjectEdit lets the receiver adjust an attached object.
//
//knight:message rpc 116 server
type BeginAttachedObjectEdit struct {
	Slot uint32
}

func (m *BeginAttachedObjectEdit) code(c *coder) { c.u32(&m.Slot) }

// EditedAttachedObject ends BeginAttachedObjectEdit.
//
//knight:message rpc 116 client rate=frame
type EditedAttachedObject struct {
	Saved uint32
	Slot  uint32
	Attachment
}

func (m *EditedAttachedObject) code(c *coder) {
	c.u32(&m.Saved)
	c.u32(&m.Slot)
	m.Attachment.code(c)
}

// BeginObjectSelect lets the receiver click on an object.
//
//knight:message rpc 27 server
type BeginObjectSelect struct{}

func (*BeginObjectSelect) code(*coder) {}

// SelectedObject reports the object clicked.
//
//knight:message rpc 27 client
type SelectedObject struct {
	Type   uint32 // 1 global, 2 per-player
	Object uint16
	Model  int32
	Pos    geom.Vec3
}

func (m *SelectedObject) code(c *coder) {
	c.u32(&m.Type)
	c.u16(&m.Object)
	c.i32(&m.Model)
	c.vec3(&m.Pos)
}

// BeginObjectEdit lets the receiver drag an object.
//
//knight:message rpc 117 server
type BeginObjectEdit struct {
	PerPlayer bool
	Object    uint16
}

func (m *BeginObjectEdit) code(c *coder) {
	c.bit(&m.PerPlayer)
	c.u16(&m.Object)
}

// EditedObject reports where an object was dragged.
//
//knight:message rpc 117 client rate=frame
type EditedObject struct {
	PerPlayer bool
	Object    uint16
	Response  uint32 // 0 cancelled, 1 saved, 2 still dragging
	Pos       geom.Vec3
	Rot       geom.Vec3
}

func (m *EditedObject) code(c *coder) {
	c.bit(&m.PerPlayer)
	c.u16(&m.Object)
	c.u32(&m.Response)
	c.vec3(&m.Pos)
	c.vec3(&m.Rot)
}

// CancelEdit ends editing and selecting.
//
//knight:message rpc 28 server
type CancelEdit struct{}

func (*CancelEdit) code(*coder) {}
