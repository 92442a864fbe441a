package inspector

import (
	"encoding/hex"
	"fmt"
	"time"

	"knight/rpc"
)

// Event is a packet and what happened to it, as a viewer gets them.
type Event struct {
	// Serial counts the packets that have been recorded, for any viewer.
	Serial    uint64    `json:"serial"`
	At        time.Time `json:"at"`
	Kind      string    `json:"kind"`
	ID        uint8     `json:"id"`
	Direction string    `json:"direction"`
	// Player is nil for a client that has not joined.
	Player *Player `json:"player,omitempty"`
	Secure bool    `json:"secure"`
	Size   int     `json:"size"`
	Bits   int     `json:"bits"`
	Hex    string  `json:"hex"`
	// Stock is set for one of SA-MP's own messages. Hidden is set if Hex is left out, because of a password.
	Stock  bool `json:"stock,omitempty"`
	Hidden bool `json:"hidden,omitempty"`
	// Message is the name of the typed message, the stock message or the frame. Fields is set if the payload fits that.
	Message string `json:"message,omitempty"`
	// Fields is JSON inside a string, because a browser would round its 64-bit numbers.
	Fields string `json:"fields,omitempty"`
	// Changed is Fields as the interceptors left them, if any changed them.
	Changed string `json:"changed,omitempty"`

	Interceptors []Interceptor `json:"interceptors,omitempty"`
	Passed       []Handler     `json:"passed_over,omitempty"`
	Handler      *Handler      `json:"handler,omitempty"`
	// Seconds is how long Handler ran, if it did.
	Seconds *float64 `json:"handler_seconds,omitempty"`
	// Error is what Handler threw, or why it was stopped.
	Error   string `json:"error,omitempty"`
	Dropped string `json:"dropped,omitempty"`
	Limit   int    `json:"limit,omitempty"`
}

// Player is a sender or recipient.
type Player struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

// Handler is a handler that the router tried for a packet.
type Handler struct {
	Source string `json:"source"`
	Filter string `json:"filter,omitempty"`
	// Why is the reason why the router skipped it.
	Why string `json:"why,omitempty"`

	filter *rpc.Filter
}

// Interceptor is one interceptor's part in a stock message.
type Interceptor struct {
	Source  string `json:"source"`
	Verdict string `json:"verdict"`
	// Seconds is how long it ran, and Error what it threw.
	Seconds float64 `json:"seconds,omitempty"`
	Error   string  `json:"error,omitempty"`
}

func describe(h *rpc.Handler, why string) Handler {
	o := h.Options()
	return Handler{Source: o.Source, Why: why, filter: o.Filter}
}

func (h Handler) formatted() Handler {
	f := h.filter
	if f == nil {
		return h
	}
	h.Filter = fmt.Sprintf("%v %x", f.Match, f.Bytes)
	if f.Offset != 0 {
		h.Filter += fmt.Sprintf(", from byte %d", f.Offset)
	}
	if f.Length != nil {
		h.Filter += fmt.Sprintf(", within %d bytes", *f.Length)
	}
	return h
}

// Event decodes and formats a record, without changing it.
func (r *Record) Event() Event {
	e := r.event
	e.Hex, e.Passed = hex.EncodeToString(r.payload[:min(len(r.payload), maxShown)]), nil
	for _, h := range r.event.Passed {
		e.Passed = append(e.Passed, h.formatted())
	}
	if e.Handler != nil {
		e.Handler = new(e.Handler.formatted())
	}
	if r.layout != nil {
		e.Message = r.layout.Name
		e.Fields, _ = r.layout.DecodeJSON(r.payload) // a payload that does not fit has no fields
	}
	if r.decoded != nil {
		e.Fields = fieldsJSON(r.decoded)
	}
	if r.changed != nil {
		e.Changed = fieldsJSON(r.changed)
	}
	return e
}
