package player

import "knight/internal/samp/protocol"

// The least that each kind of message is allowed in a second. A game client may
// report damage, a pickup under its feet or an edit in every frame.
const (
	usualRate    = 50
	perFrameRate = 250
)

// LimitKinds gives each stock RPC that is handled from now on, and RCON commands,
// a share of what a connection may send in a second. 0 is no limit.
func (r *Roster) LimitKinds(connectionRate int) { r.connectionRate = connectionRate }

// budgetFor returns nil for a message without a limit. Sync needs none, since
// an inbox keeps only the newest, and the changes of keys.
func (r *Roster) budgetFor(m protocol.Message) *Budget {
	_, rcon := m.(*protocol.RconCommand)
	if r.connectionRate == 0 || !m.Kind().RPC && !rcon {
		return nil
	}
	switch m.(type) {
	case *protocol.Damage, *protocol.DamageActor, *protocol.PickedUpPickup, *protocol.CameraTarget,
		*protocol.EditedObject, *protocol.EditedAttachedObject:
		return NewBudget(r, max(perFrameRate, r.connectionRate/2))
	}
	return NewBudget(r, max(usualRate, r.connectionRate/10))
}
