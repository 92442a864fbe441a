package vm

import (
	"knight/internal/world/customrpc"
	"knight/internal/world/player"
	"knight/internal/world/takeover"
)

// Origin says on whose behalf script code runs. It follows the code across
// awaits and timers, so that a late error still names its player and RPC.
type Origin struct {
	Event  string
	Player Who
	// RPC is 0, which is never a custom RPC, if none led here.
	RPC uint8
	// Packet says that RPC is the id of a custom packet.
	Packet bool
	// Outgoing is set for an outgoing handler of that RPC, but not for its timers.
	Outgoing bool
	// ErrorTrace is set while an inspector follows the packet that led here.
	ErrorTrace *customrpc.ErrorTrace
	// Scope decides what becomes of the entities that the code creates.
	Scope takeover.Scope
	// Transaction is the one whose function started the code, but not through a timer.
	Transaction *Transaction

	// chain is nil until the code has made a slow call.
	chain *callChain
}

// Who is what the log says of a player. It is a copy, so that a long timer
// does not keep the player's connection in memory. The zero value is nobody.
type Who struct {
	id   int
	name string
}

// WhoIs takes a player or nil.
func WhoIs(p *player.Player) Who {
	if p == nil {
		return Who{}
	}
	return Who{p.ID, p.Name}
}

// During is the origin of an event that concerns no player.
func During(event string) Origin { return Origin{Event: event} }

// Origin returns that of the running code.
func (s *Script) Origin() Origin { return s.origin }

// originTracker is a [goja.AsyncContextTracker].
type originTracker Script

func (t *originTracker) Grab() any {
	if tx := t.origin.Transaction; tx != nil {
		return tx.beginWait((*Script)(t))
	}
	return t.origin
}

func (t *originTracker) Resumed(grabbed any) {
	switch grabbed := grabbed.(type) {
	case Origin:
		t.origin = grabbed
	case transactionWait:
		t.origin = grabbed.origin
		grabbed.end()
	}
}

// Exited keeps the origin: goja rejects the promise of a callback that threw
// only after this.
func (t *originTracker) Exited() {}
