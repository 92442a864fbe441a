package player

import (
	"errors"
	"maps"

	"knight/internal/logging"
	"knight/internal/samp/protocol"
)

// Rejection is the gate at which a client's message failed. Such a message
// changes nothing.
type Rejection string

// The gates, in the order in which a message passes them.
const (
	Accepted Rejection = ""
	// Malformed: too short, or a text or list too long.
	Malformed Rejection = "malformed"
	// NotFinite: NaN or an infinity.
	NotFinite Rejection = "not_finite"
	// OutOfRange: a value that the game does not have.
	OutOfRange Rejection = "out_of_range"
	// NoSuchEntity: an id that is not alive, or not in his sight.
	NoSuchEntity Rejection = "no_such_entity"
	// NotAllowed: he may not do this now.
	NotAllowed Rejection = "not_allowed"
	// TooOften: more of this kind than a game client sends.
	TooOften Rejection = "too_often"
)

type dispatcher struct {
	decoder        protocol.Codec
	rpcs, packets  [256]func(*Player, protocol.Frame) Rejection
	rejected       map[Rejection]uint64
	rejectLog      *logging.Limiter
	connectionRate int
}

func newDispatcher() dispatcher {
	return dispatcher{rejected: map[Rejection]uint64{}, rejectLog: logging.NewLimiter(2, 20)}
}

func (d *dispatcher) handler(k protocol.Kind) *func(*Player, protocol.Frame) Rejection {
	if k.RPC {
		return &d.rpcs[k.ID]
	}
	return &d.packets[k.ID]
}

// Handle makes fn the one handler of a kind of client message. The message is
// reused, so fn copies what it keeps.
func Handle[M any, P interface {
	*M
	protocol.Message
}](r *Roster, fn func(*Player, P) Rejection) {
	m := P(new(M))
	slot := r.handler(m.Kind())
	if *slot != nil {
		panic("two handlers for " + m.Kind().String())
	}
	budget := r.budgetFor(m)
	*slot = func(p *Player, f protocol.Frame) Rejection {
		switch err := r.decoder.Decode(m, f, p.Dialect); {
		case errors.Is(err, protocol.ErrNotFinite):
			return NotFinite
		case err != nil:
			return Malformed
		case budget != nil && !budget.Take(p):
			for fn := range r.Throttled.All() {
				fn(p, m)
			}
			return TooOften
		}
		why := fn(p, m)
		if why != Accepted && r.mend(p, m) {
			return fn(p, m)
		}
		return why
	}
}

func (r *Roster) mend(p *Player, m protocol.Message) bool {
	for mends := range r.Refused.All() {
		if mends(p, m) {
			return !p.Leaving()
		}
	}
	return false
}

// Dispatch hands a stock message to its handler. One without any is ignored.
func (r *Roster) Dispatch(p *Player, f protocol.Frame) {
	if handle := *r.handler(f.Kind); handle != nil {
		if why := handle(p, f); why != Accepted {
			r.Reject(p, f.Kind, why)
		}
	}
}

// Reject counts a message that was refused.
func (r *Roster) Reject(p *Player, k protocol.Kind, why Rejection) {
	r.rejected[why]++
	if ok, skipped := r.rejectLog.Allow(r.timers.Now()); ok {
		r.log.Debug("message rejected", "player", p.ID, "message", k, "reason", why, logging.Skipped(skipped))
	}
}

// Rejected returns how many stock messages were refused, by reason.
func (r *Roster) Rejected() map[Rejection]uint64 { return maps.Clone(r.rejected) }
