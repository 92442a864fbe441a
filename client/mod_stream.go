package client

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// ServerOwner stands in the place of a player id for the server.
const ServerOwner = wire.ServerOwner

// ErrNotOwner is the answer to an act on a stream that the mod does not own.
var ErrNotOwner = errors.New("the mod owns no stream of that name")

// ModStream is what a mod knows of a stream that it sees or owns.
type ModStream struct {
	// Name is "session:id".
	Name, Type string
	// ID is the second half of the name.
	ID uint16
	// Owner is a player id, or [ServerOwner].
	Owner int
	// Mine is whether this very mod owns it.
	Mine, Paused, Lagging bool
	// State is the last one that the mod has had or written.
	State []byte
}

// StreamBegan tells that a mod sees or owns a stream from now on.
type StreamBegan struct {
	Mod    *Mod
	Stream ModStream
}

// StreamChanged tells of a new owner, a pause, a lag, or the end of either.
type StreamChanged StreamBegan

// StreamData tells of a new state.
type StreamData StreamBegan

// StreamEnded undoes [StreamBegan].
type StreamEnded struct {
	Mod    *Mod
	Stream ModStream
	// Reason is "stopped", "owner_left", "type_removed", "unseen" or "behind".
	Reason string
}

// StreamRefused tells that a start or a step changed nothing.
type StreamRefused struct {
	Mod *Mod
	// Action is "start", "pause", "resume", "stop" or "transfer".
	Action string
	// ID is that of a start, and Name that of any other action's stream, if it is still known.
	ID           uint16
	Name, Reason string
}

func (StreamBegan) event()   {}
func (StreamChanged) event() {}
func (StreamData) event()    {}
func (StreamEnded) event()   {}
func (StreamRefused) event() {}

// modStreams is a mod's part in streams.
type modStreams struct {
	byHandle map[uint32]*knownStream
	written  uint32
}

type knownStream struct {
	ModStream
	status   wire.StreamStatus
	sequence uint32
}

func (s *knownStream) setStatus(status wire.StreamStatus) {
	s.status, s.Owner = status, int(status.Owner)
	s.Mine, s.Paused, s.Lagging = status.Flags&wire.FlagYours != 0, status.Flags&wire.FlagPaused != 0, status.Flags&wire.FlagLagging != 0
}

func (s *knownStream) snapshot() ModStream {
	c := s.ModStream
	c.State = bytes.Clone(c.State)
	return c
}

// Streams returns those that the mod sees or owns, oldest first.
func (m *Mod) Streams() []ModStream {
	m.bot.mu.Lock()
	defer m.bot.mu.Unlock()
	var list []ModStream
	if m.err == nil {
		for _, handle := range slices.Sorted(maps.Keys(m.streams.byHandle)) {
			list = append(list, m.streams.byHandle[handle].snapshot())
		}
	}
	return list
}

// WatchStreams says which types the mod wants to see, in place of those so far.
func (m *Mod) WatchStreams(types ...string) error {
	if len(types) > wire.MaxWatched {
		return fmt.Errorf("a mod watches at most %d types, not %d", wire.MaxWatched, len(types))
	}
	for _, name := range types {
		if err := wire.CheckName(name); err != nil {
			return err
		}
	}
	return m.ask(&wire.StreamWatch{Types: types})
}

// StartStream asks for a stream of the mod's own, with an id of at least 10.
// [StreamBegan] or [StreamRefused] follows.
func (m *Mod) StartStream(id uint16, typeName string, state []byte) error {
	if err := cmp.Or(wire.CheckName(typeName), checkSize(state, wire.MaxState)); err != nil {
		return err
	}
	return m.ask(&wire.StreamStart{ID: id, Type: typeName, State: state})
}

func (m *Mod) ask(f wire.Frame) error {
	return m.trySend(func() error {
		m.send(f, protocol.Ordered)
		return nil
	})
}

func (m *Mod) withOwn(name string, do func(handle uint32, s *knownStream) error) error {
	return m.trySend(func() error {
		for handle, s := range m.streams.byHandle {
			if s.Mine && s.Name == name {
				return do(handle, s)
			}
		}
		return ErrNotOwner
	})
}

// WriteStream sends a new state, as reliably as the stream's type says.
func (m *Mod) WriteStream(name string, state []byte) error {
	return m.withOwn(name, func(handle uint32, s *knownStream) error {
		if err := checkSize(state, int(s.status.MaxSize)); err != nil {
			return err
		}
		m.streams.written++
		if !s.Paused {
			s.State = bytes.Clone(state)
		}
		m.send(&wire.StreamData{Handle: handle, Sequence: m.streams.written, State: state}, wire.DataDelivery(s.status.Flags&wire.FlagReliable != 0))
		return nil
	})
}

func (m *Mod) step(name string, action wire.Action, player uint16) error {
	return m.withOwn(name, func(handle uint32, _ *knownStream) error {
		m.send(&wire.StreamStep{Handle: handle, Action: action, Player: player}, protocol.Ordered)
		return nil
	})
}

// PauseStream asks for a pause. [StreamChanged] or [StreamRefused] follows.
func (m *Mod) PauseStream(name string) error { return m.step(name, wire.Pause, 0) }

// ResumeStream asks for the end of a pause.
func (m *Mod) ResumeStream(name string) error { return m.step(name, wire.Resume, 0) }

// StopStream asks for the stream's end. [StreamEnded] or [StreamRefused] follows.
func (m *Mod) StopStream(name string) error { return m.step(name, wire.Stop, 0) }

// TransferStream asks that a player, or [ServerOwner], own it from now on.
func (m *Mod) TransferStream(name string, player int) error {
	if player < 0 || player > ServerOwner {
		return fmt.Errorf("%d is no player id", player)
	}
	return m.step(name, wire.Transfer, uint16(player))
}

func (m *Mod) streamBegan(f *wire.StreamBegin) {
	const maxStreams = 1 << 16
	if len(m.streams.byHandle) >= maxStreams {
		m.bot.warn("skipped a stream, since the mod sees too many")
		return
	}
	s := &knownStream{sequence: f.Sequence}
	s.Name, s.ID, s.Type, s.State = fmt.Sprintf("%d:%d", f.Session, f.ID), f.ID, f.Type, bytes.Clone(f.State)
	s.setStatus(f.Status)
	if m.streams.byHandle == nil {
		m.streams.byHandle = map[uint32]*knownStream{}
	}
	m.streams.byHandle[f.Handle] = s
	m.bot.emit(StreamBegan{m, s.snapshot()})
}

func (m *Mod) streamChanged(f *wire.StreamChange) {
	if s := m.streams.byHandle[f.Handle]; s != nil {
		s.setStatus(f.Status)
		m.bot.emit(StreamChanged{m, s.snapshot()})
	}
}

func (m *Mod) streamData(f *wire.StreamData) {
	if s := m.streams.byHandle[f.Handle]; s != nil && f.Sequence > s.sequence {
		s.sequence, s.State = f.Sequence, bytes.Clone(f.State)
		m.bot.emit(StreamData{m, s.snapshot()})
	}
}

func (m *Mod) streamEnded(f *wire.StreamEnd) {
	if s := m.streams.byHandle[f.Handle]; s != nil {
		delete(m.streams.byHandle, f.Handle)
		m.bot.emit(StreamEnded{m, s.ModStream, f.Reason})
	}
}

func (m *Mod) streamRefused(f *wire.StreamRefusal) {
	actions := []string{"start", "pause", "resume", "stop", "transfer"}
	if int(f.Action) >= len(actions) {
		return
	}
	e := StreamRefused{Mod: m, Action: actions[f.Action], Reason: f.Reason}
	if f.Action == wire.Start {
		e.ID = uint16(f.Subject)
	} else if s := m.streams.byHandle[f.Subject]; s != nil {
		e.Name = s.Name
	}
	m.bot.emit(e)
}

func init() {
	onModFrame((*Mod).streamBegan)
	onModFrame((*Mod).streamChanged)
	onModFrame((*Mod).streamData)
	onModFrame((*Mod).streamEnded)
	onModFrame((*Mod).streamRefused)
}
