// Package stocksend sends stock messages whose fields a script has chosen. It lets out no value
// that is known to crash a client: text is mended, and any other such value is an error.
package stocksend

import (
	"errors"
	"fmt"
	"reflect"

	"knight/internal/samp/fields"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/world/class"
	"knight/internal/world/menu"
	"knight/internal/world/netstats"
	"knight/internal/world/object"
	"knight/internal/world/player"
	"knight/internal/world/relay"
	"knight/internal/world/vehicle"
)

// Sender knows what each client can take.
type Sender struct {
	Players  *player.Roster
	Classes  *class.Classes
	Vehicles *vehicle.Vehicles
	Objects  *object.Objects
	Menus    *menu.Menus
	NetStats *netstats.Stats
	Relay    *relay.Relay

	codec protocol.Codec
}

// ErrJoining is the answer to a message that would forge a join or a leave.
var ErrJoining = errors.New("joining and leaving cannot be forged")

// CanSend returns why scripts may not send a kind of message, or nil.
func CanSend(m protocol.Message) error {
	switch m.(type) {
	case *protocol.InitGame, *protocol.ServerJoin, *protocol.ServerQuit, *protocol.ConnectionRejected, *protocol.GameModeRestart:
		return fmt.Errorf("only the server sends %s: %w", m.Spec().Name, ErrJoining)
	}
	return nil
}

// Required reports whether a message that the server sends must reach the client.
func Required(m protocol.Message) bool {
	_, definesMenu := m.(*protocol.InitMenu) // a client crashes on a menu that it was never told of
	return definesMenu || CanSend(m) != nil
}

// Blank returns a message with nothing set: its fields are zero, but an id that may be
// left out is [protocol.None].
func Blank(spec *protocol.Spec) protocol.Message {
	m := spec.New()
	for _, f := range spec.Fields() {
		if optionalIDs[spec.Name+"."+f.Name] {
			fields.Of(m).FieldByIndex(f.Index).SetUint(protocol.None)
		}
	}
	if rename, ok := m.(*protocol.SetPlayerName); ok {
		rename.Success = 1
	}
	return m
}

// Send checks a message and sends it, and changes nothing that the server holds of the game.
// It reports false if the client can take no more of this kind.
func (s *Sender) Send(p *player.Player, m protocol.Message) (bool, error) {
	if err := CanSend(m); err != nil {
		return false, err
	}
	if err := s.MakeSafe(p, m, nil); err != nil {
		return false, err
	}
	switch m := m.(type) {
	case *protocol.RemoveBuilding:
		return s.Objects.RemoveBuilding(p, *m), nil
	case *protocol.ClientCheck: // so that its answer is expected
		s.NetStats.Check(p, *m)
		return true, nil
	case *protocol.InitMenu:
		s.Menus.Redefined(p, m.Menu)
	}
	p.Send(m)
	return true, nil
}

// LastSync returns the last movement sync that was relayed for a player, or nil.
func (s *Sender) LastSync(of *player.Player) protocol.Message {
	last := s.Relay.LastMovement(of)
	if last == nil {
		return nil
	}
	sent := link.Single(last)
	frame, _ := s.codec.Parse(sent.Body, sent.Bits) // the server has made it
	m := protocol.FromServer(frame.Kind)
	if s.codec.Decode(m, frame, protocol.Dialect{}) != nil {
		return nil
	}
	return m
}

// MakeSafe mends a message for a player, or returns why it must not be sent. before is the
// server's own message that a script has changed, or nil. Fields that are as before pass.
func (s *Sender) MakeSafe(p *player.Player, m, before protocol.Message) error {
	c := &check{Sender: s, to: p, message: m, before: before}
	for _, f := range m.Spec().Fields() {
		if c.changed(f.Name) {
			c.field(m.Spec().Type, f, fields.Of(m).FieldByIndex(f.Index))
		}
	}
	if c.err == nil {
		c.whole()
	}
	if c.err == nil {
		mendText(m, p.Dialect.Page)
	}
	return c.err
}

// check is one run of MakeSafe. It keeps the first error.
type check struct {
	*Sender
	to              *player.Player
	message, before protocol.Message
	err             error
}

func (c *check) require(ok bool, format string, args ...any) {
	if !ok && c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

// changed reports whether the script has chosen any of these fields.
func (c *check) changed(names ...string) bool {
	if c.before == nil {
		return true
	}
	for _, name := range names {
		path, _ := fields.PathOf(reflect.TypeOf(c.message).Elem(), name) // the names are the message's own
		if !fields.Equal(path.In(fields.Of(c.message)), path.In(fields.Of(c.before))) {
			return true
		}
	}
	return false
}
