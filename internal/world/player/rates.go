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
func (r *Roster) budgetFor(rate protocol.Rate) *Budget {
	switch {
	case r.connectionRate == 0 || rate == protocol.Unlimited:
		return nil
	case rate == protocol.EveryFrame:
		return NewBudget(r, max(perFrameRate, r.connectionRate/2))
	}
	return NewBudget(r, max(usualRate, r.connectionRate/10))
}
