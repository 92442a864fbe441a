package streams

import (
	"fmt"
	"slices"
	"time"

	"knight/internal/machine/owner"
	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/world/player"
)

// maxUnreliableState fits a datagram with its frame, also when sealed.
const maxUnreliableState = 480

// Audience says who, of those that watch a type, sees a stream.
type Audience uint8

// The audiences.
const (
	Everyone Audience = iota
	SameWorld
	Nearby
	Listed
)

// Rules are what a gamemode says of a type.
type Rules struct {
	MaxSize int
	// RateLimit is per stream and second; 0 means no limit.
	RateLimit int
	Reliable  bool
	Audience  Audience
	Distance  float32
	// LagAfter is how long an owner may be silent; 0 is for ever.
	LagAfter time.Duration
	// Transferable lets a mod give its stream away.
	Transferable bool
	// Secure keeps it from mods without a secure session.
	Secure bool
}

// Type is a kind of stream.
type Type struct {
	Name string
	Rules
	// definedBy is the owner that was last given to [Streams.Define].
	definedBy *owner.Owner
	// defined is false from when that is dropped until the next version defines the type.
	defined  bool
	watchers set
}

// admits reports whether a mod may own or see streams of a type.
func (all *Streams) admits(t *Type, m *modchan.Mod) bool { return !t.Secure || all.channel.Secure(m) }

// CloseSecure takes the secure streams from a player whose session has ended.
func (all *Streams) CloseSecure(p *player.Player) {
	for _, s := range all.All() {
		switch {
		case !s.Type.Secure || s.ended:
		case s.Owner() == p:
			s.end(Stopped)
		default:
			for _, m := range all.membersOf(p) {
				if m != nil {
					s.refreshFor(m)
				}
			}
		}
	}
}

// Define declares a type, or gives one that the last version had new rules.
// Once o is dropped, [Streams.CommitLoad] removes the type unless it is defined again.
func (all *Streams) Define(o *owner.Owner, name string, rules Rules) error {
	if err := wire.CheckName(name); err != nil {
		return err
	}
	if !rules.Reliable && rules.MaxSize > maxUnreliableState {
		return fmt.Errorf("max_size is at most %d unless the type is reliable, got %d", maxUnreliableState, rules.MaxSize)
	}
	t := all.types[name]
	switch {
	case t == nil:
		t = &Type{Name: name}
		for place, m := range all.members {
			if m != nil && m.present && slices.Contains(m.watching, name) {
				t.watchers.add(place)
			}
		}
		all.types[name] = t
	case t.defined:
		return fmt.Errorf("the stream type %q is defined already", name)
	}
	changed := t.Rules != rules
	t.Rules, t.definedBy, t.defined = rules, o, true
	o.OnDrop(func() { t.defined = false })
	for _, s := range all.live {
		if changed && s.Type == t {
			s.lagging = false
			s.expectData()
			s.announce()
		}
	}
	return nil
}

// CommitLoad ends the streams whose types the new version has not defined again,
// or has closed to their owners.
func (all *Streams) CommitLoad(o *owner.Owner) {
	for _, s := range all.All() {
		if s.Type.withdrawn(o) {
			s.end(TypeRemoved)
		} else if s.owner != nil && !all.admits(s.Type, s.owner.Mod) {
			s.end(Stopped)
		} else if !s.lagging {
			s.expectData() // what its owner sent during the load is still waiting
		}
	}
	for name, t := range all.types {
		if t.withdrawn(o) {
			delete(all.types, name)
		}
	}
}

// withdrawn reports whether the type was defined for o, but not again since o was dropped.
func (t *Type) withdrawn(o *owner.Owner) bool { return !t.defined && t.definedBy == o }
