package modchan

import (
	"fmt"
	"slices"
	"time"

	"knight/internal/machine/owner"
	"knight/internal/samp/mod/exchange"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// Busy is the reason when a player has too many calls or blobs under way.
const Busy Reason = "busy"

// The failures that only the server reports.
var (
	NoSuchMod = wire.Error{Code: "no_mod", Text: "the player has no such mod"}
	Left      = wire.Error{Code: "left", Text: "the player is not connected"}
	Reloaded  = wire.Error{Code: "reload", Text: "the gamemode was reloaded"}
)

var refusals = map[Reason]string{
	Unhandled: "the gamemode has no handler of that name",
	MaxSize:   "it is too large",
	RateLimit: "too many in one second",
	NotSecure: "it needs the secure channel",
	Busy:      "too many are under way",
}

// Failure is how the other end is told of a call or blob that was dropped.
func (r Reason) Failure() wire.Error { return wire.Error{Code: string(r), Text: refusals[r]} }

// Failure is what becomes of the calls and blobs of a mod that has ended. The
// mod itself needs to be told only if it lives on, through a restart.
func (e Ending) Failure(m *Mod) (why wire.Error, tell bool) {
	switch {
	case e == Unloaded:
		return exchange.Unloaded, false
	case m.Player.Leaving():
		return Left, false
	}
	return Reloaded, true
}

// Link returns what package exchange needs to talk to a mod.
func (c *Channel) Link(m *Mod) exchange.Link {
	return exchange.Link{
		Send:   func(f wire.Frame, how protocol.Delivery) bool { return c.Send(m, f, how) },
		Timers: c.timers, Backlog: m.Player.Conn.BulkBacklog, Stall: c.settings.StallTimeout,
		IDs: &c.peers.Of(m.Player).ids,
	}
}

// Addressee picks the mod of p that gets a call or blob of some name: the one
// that was asked for, or else the first with that name among its capabilities,
// or else the first. With secure, only a mod with a secure session will do.
func (c *Channel) Addressee(p *player.Player, asked, name string, secure bool) (*Mod, *wire.Error) {
	if p == nil || p.Leaving() {
		return nil, &Left
	}
	mods := slices.DeleteFunc(c.Of(p), func(m *Mod) bool { return !m.live || asked != "" && m.Name != asked })
	if len(mods) == 0 {
		return nil, &NoSuchMod
	}
	if secure {
		mods = slices.DeleteFunc(mods, func(m *Mod) bool { return !c.Secure(m) })
		if len(mods) == 0 {
			c.Count(NotSecure)
			return nil, new(NotSecure.Failure())
		}
	}
	return mods[max(0, slices.IndexFunc(mods, func(m *Mod) bool { return slices.Contains(m.Capabilities, name) }))], nil
}

// Limits are those of one handler.
type Limits struct {
	MaxSize int
	// RateLimit is per player, in a one-second bucket. 0 means no limit.
	RateLimit int
	// Secure admits only what came sealed.
	Secure bool
}

// Handlers are the gamemode's functions of type F, by name.
type Handlers[F any] struct {
	byName map[string]*Handler[F]
	// buckets go by name, so that they outlive a reload.
	buckets player.Table[map[string]bucket]
}

type bucket struct {
	closes time.Time
	used   int
}

// Handler is one registration.
type Handler[F any] struct {
	Name string
	Run  F
	Limits
	// Source is the place that declared it.
	Source string
	// Owner gets the calls or blobs that the handler has not finished. They fail when it is dropped.
	Owner *owner.Owner

	all      *Handlers[F]
	disabled bool
}

// NewHandlers returns an empty set of handlers.
func NewHandlers[F any](c *Channel) *Handlers[F] {
	return &Handlers[F]{map[string]*Handler[F]{}, player.NewTable[map[string]bucket](c.players)}
}

// Add registers h.
func (all *Handlers[F]) Add(h *Handler[F]) error {
	if err := wire.CheckName(h.Name); err != nil {
		return err
	}
	if other := all.byName[h.Name]; other != nil {
		return fmt.Errorf("%q already has a handler, at %s", h.Name, other.Source)
	}
	all.byName[h.Name], h.all = h, all
	return nil
}

// Admit returns the handler for a call or blob, or why it is refused. It counts against the
// rate limit.
func (all *Handlers[F]) Admit(in Incoming, name string, size int64) (*Handler[F], Reason) {
	h := all.byName[name]
	switch {
	case h == nil || h.disabled:
		return nil, Unhandled
	case h.Secure && !in.Secure:
		return nil, NotSecure
	case size > int64(h.MaxSize):
		return nil, MaxSize
	case h.RateLimit == 0:
		return h, Accepted
	}
	buckets := all.buckets.Of(in.Player)
	b := (*buckets)[name]
	if !in.At.Before(b.closes) {
		b = bucket{closes: in.At.Add(time.Second)}
	}
	b.used++
	if b.used > h.RateLimit {
		return nil, RateLimit
	}
	if *buckets == nil {
		*buckets = map[string]bucket{}
	}
	(*buckets)[name] = b
	return h, Accepted
}

// Remove frees the handler's name, and reports whether it was still registered.
func (h *Handler[F]) Remove() bool {
	if h.all == nil {
		return false
	}
	delete(h.all.byName, h.Name)
	h.all = nil
	return true
}

// Enabled reports whether mods can reach the handler.
func (h *Handler[F]) Enabled() bool { return h.all != nil && !h.disabled }

// SetEnabled turns the handler off or on. While it is off, it keeps its name.
func (h *Handler[F]) SetEnabled(on bool) { h.disabled = !on }
