// Package exchange is what server and bot do alike in calls and blobs. Each
// value here serves one mod, and knows neither its player nor their permissions.
package exchange

import (
	"time"

	"knight/internal/machine/timer"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// Link is the way to the other end.
type Link struct {
	Send   func(wire.Frame, protocol.Delivery) bool
	Timers *timer.Queue
	// Backlog is how many bytes of bulk the transport has yet to send.
	Backlog func() int
	// Stall is how long a blob may go without moving.
	Stall time.Duration
	IDs   *IDs
}

// IDs are the last that one end of a connection has used. All its mods share
// them, so that a late frame for one cannot be mistaken for one of a later mod.
type IDs struct{ call, blob uint32 }

// The failures that either end can detect by itself.
var (
	Cancelled = wire.Error{Code: "cancelled", Text: "the blob was cancelled"}
	Stalled   = wire.Error{Code: "stalled", Text: "the blob stopped moving"}
	NoMemory  = wire.Error{Code: "memory", Text: "there is no memory for the blob"}
	Invalid   = wire.Error{Code: "invalid", Text: "the other end broke the rules of a blob"}
	QueueFull = wire.Error{Code: "queue_full", Text: "too much is waiting to be sent"}
	Timeout   = wire.Error{Code: "timeout", Text: "no answer came in time"}
	Unloaded  = wire.Error{Code: "mod_unloaded", Text: "the mod was unloaded"}
)
