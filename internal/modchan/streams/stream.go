package streams

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"knight/internal/machine/timer"
	"knight/internal/modchan"
	"knight/internal/samp/geom"
	"knight/internal/samp/mod/wire"
	"knight/internal/world/player"
	"knight/internal/world/takeover"
)

// Key names a stream after the session that started it, which is 0 for the server.
type Key struct {
	Session uint64
	ID      uint16
}

func (k Key) String() string { return fmt.Sprintf("%d:%d", k.Session, k.ID) }

// ParseKey undoes [Key.String].
func ParseKey(text string) (Key, bool) {
	before, after, _ := strings.Cut(text, ":")
	session, badSession := strconv.ParseUint(before, 10, 64)
	id, badID := strconv.ParseUint(after, 10, 16)
	return Key{session, uint16(id)}, badSession == nil && badID == nil
}

// Ending is why a stream has ended, for all or for one viewer.
type Ending string

// The endings.
const (
	Stopped     Ending = "stopped"
	OwnerLeft   Ending = "owner_left"
	TypeRemoved Ending = "type_removed"
	unseen      Ending = "unseen"
	behind      Ending = "behind"
)

// Stream is one piece of state, with its owner and its viewers.
type Stream struct {
	takeover.Tag
	Key  Key
	Type *Type

	all    *Streams
	handle uint32
	// owner is nil for the server.
	owner *member
	// public is true from when the gamemode has allowed the stream until it ends.
	public, ended   bool
	paused, lagging bool
	// given is whether the server owns it because a mod asked for that.
	given bool

	state      []byte
	sequence   uint32
	inputLimit inputLimit
	lastData   time.Time
	silence    *timer.Timer

	// viewers are the members that have been sent a begin, and no end since.
	viewers set
	// list has player ids.
	list set
	// placed is whether it is at pos and in world, rather than with its owner.
	placed bool
	pos    geom.Vec3
	world  int32
}

// Owner is nil for the server.
func (s *Stream) Owner() *player.Player {
	if s.owner == nil {
		return nil
	}
	return s.owner.Player
}

// Paused reports whether its data is refused for now.
func (s *Stream) Paused() bool { return s.paused }

// Lagging reports whether its owner has been silent for too long.
func (s *Stream) Lagging() bool { return s.lagging }

// State returns a copy of the stream's last state.
func (s *Stream) State() []byte { return slices.Clone(s.state) }

// TypeFor returns the type with a name, if it is defined and takes the state.
func (all *Streams) TypeFor(name string, state []byte) (*Type, error) {
	t := all.types[name]
	switch {
	case t == nil || !t.defined:
		return nil, fmt.Errorf("the stream type %.70q is not defined", name)
	case len(state) > t.MaxSize:
		return nil, t.tooLarge(state)
	}
	return t, nil
}

// Start makes a stream that the server owns.
func (all *Streams) Start(t *Type, state []byte) (*Stream, error) {
	if len(all.live) >= all.settings.Streams {
		return nil, errors.New("there are as many streams as the setting mods.streams allows")
	}
	// Ids are used in turn, so that a key that a script has kept does not soon name another
	// stream.
	for {
		all.lastOwnID++
		if all.lastOwnID >= wire.FirstStreamID && all.byKey[Key{ID: all.lastOwnID}] == nil {
			break
		}
	}
	s := all.add(Key{ID: all.lastOwnID}, t, nil, state)
	s.publish()
	return s, nil
}

func (t *Type) tooLarge(state []byte) error {
	return fmt.Errorf("the state has %d bytes, and the max_size of %q is %d", len(state), t.Name, t.MaxSize)
}

func (all *Streams) add(key Key, t *Type, owner *member, state []byte) *Stream {
	// Handles wrap around after months at the highest rate, so one may still be in use.
	place, taken := 0, true
	for taken {
		all.lastHandle = all.lastHandle%math.MaxUint32 + 1
		place, taken = all.find(all.lastHandle)
	}
	s := &Stream{Key: key, Type: t, all: all, handle: all.lastHandle, state: slices.Clone(state)}
	all.live, all.byKey[key] = slices.Insert(all.live, place, s), s
	s.setOwner(owner)
	all.scheduleReview()
	return s
}

func (s *Stream) publish() {
	s.public = true
	s.expectData()
	s.refresh()
}

func (s *Stream) setOwner(m *member) {
	if s.owner != nil {
		*s.all.owned.Of(s.owner.Player)--
	}
	s.owner, s.inputLimit = m, inputLimit{}
	if m != nil {
		*s.all.owned.Of(m.Player)++
	}
}

// SetPaused stops or restarts its data. Viewers keep the last state.
func (s *Stream) SetPaused(paused bool) {
	if !s.ended && s.paused != paused {
		s.paused, s.lagging = paused, false
		s.expectData()
		s.announce()
	}
}

// Transfer gives the stream to the player's mod that watches its type, or with nil to the
// server. It reports whether there is such a mod, with room for it.
func (s *Stream) Transfer(to *player.Player) bool {
	m, why := s.receiver(to)
	if why != modchan.Accepted || s.ended {
		return false
	}
	if m == s.owner {
		return true
	}
	s.pos, s.world = s.Place()
	s.placed, s.lagging, s.given = false, false, false
	former := s.owner
	s.setOwner(m)
	s.expectData()
	s.announce()
	if former != nil && s.viewers.has(former.place) {
		s.sendLastState(former)
	}
	return true
}

func (s *Stream) receiver(to *player.Player) (*member, modchan.Reason) {
	switch all := s.all; {
	case to == nil:
		return nil, modchan.Accepted
	case to == s.Owner():
		return s.owner, modchan.Accepted
	case *all.owned.Of(to) >= all.settings.StreamsPerPlayer:
		return nil, tooMany
	}
	for _, m := range s.all.membersOf(to) {
		if m != nil && s.Type.watchers.has(m.place) && s.all.admits(s.Type, m.Mod) {
			return m, modchan.Accepted
		}
	}
	return nil, noReceiver
}

// Destroy stops the stream.
func (s *Stream) Destroy() { s.end(Stopped) }

// Renew implements [takeover.Entity]. A stream goes on as it was.
func (*Stream) Renew() {}

// Settle implements [takeover.Entity].
func (*Stream) Settle() {}

func (s *Stream) end(why Ending) {
	if s.ended {
		return
	}
	all, wasPublic := s.all, s.public
	s.ended, s.public = true, false
	s.Forget()
	s.silence.Stop()
	for place := range s.viewers.all() {
		s.hide(all.members[place], why)
	}
	if wasPublic {
		for fn := range all.Ended.All() {
			fn(s, why)
		}
	}
	s.setOwner(nil)
	i, _ := all.find(s.handle)
	all.live = slices.Delete(all.live, i, i+1)
	delete(all.byKey, s.Key)
}
