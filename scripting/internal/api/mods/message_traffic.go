package mods

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"knight/internal/modchan/schema"
	"knight/internal/world/player"
	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/api/customrpc"
	"knight/scripting/internal/vm"
)

// Handle sets the plain handler of the message's id, as `HandleCustomRPC` does. A
// payload that does not fit the definition is dropped as `invalid`, and does not count
// toward a rate limit.
//
//knight:method
//knight:ts handler (playerid: PlayerId, msg: MessageOf<this>, rpc: RPC) => unknown
//knight:ts options Omit<HandlerOptions, "direction">
func (m *RPCMessage) Handle(handler vm.Func, options customrpc.HandlerOptions) (*bind.Handle, error) {
	s, d, w := m.Script, m.definition, m.Script.World
	if s.Mods.Messages.Detached {
		return nil, errDetached
	}
	if options.Direction != rpc.Incoming {
		return nil, errors.New("a message's handler is for incoming packets; HandleRPC sees outgoing ones")
	}
	routing := options.Routing(w, handler)
	routing.Valid = func(packet rpc.Packet) bool {
		layout := s.Mods.Messages.Incoming(d, w.Players.Get(packet.Peer.ID))
		return layout != nil && packet.Bits%8 == 0 && layout.Valid(packet.Payload)
	}
	event := d.Name + ".handle"
	added, replaced, err := s.Route(w.RPC.Router, int(d.ID)).Plain(func(packet rpc.Packet) bool {
		p := w.Players.Get(packet.Peer.ID)
		origin := vm.Origin{Event: event, Player: vm.WhoIs(p), RPC: packet.ID, ErrorTrace: w.RPC.ErrorTrace}
		msg, ok := m.receive(origin, p, packet.Payload)
		if ok {
			s.Call(origin, handler, bind.ValuePlayer(s, p), msg, customrpc.ValueRPC(s, customrpc.NewRPC(packet)))
		}
		return true
	}, routing)
	if replaced != nil {
		s.Warn(fmt.Sprintf("%s replaces the handler from %s", event, replaced.Options().Source))
	}
	return bind.NewHandle(added), err
}

// receive decodes a valid payload, and converts it to the current version. A
// conversion's result is encoded and decoded again, so that a handler can rely on the
// definition.
func (m *RPCMessage) receive(origin vm.Origin, p *player.Player, data []byte) (msg goja.Value, ok bool) {
	s, current := m.Script, m.definition.Message
	layout := s.Mods.Messages.Incoming(m.definition, p)
	msg = decodeMessage(s, layout, data)
	if layout == current {
		return msg, true
	}
	up := m.conversions[layout].Up
	convert := s.Native(func() goja.Value {
		return decodeMessage(s, current, encodeMessage(s, fmt.Sprint("up from version ", layout.Version), current, up.Invoke(msg)))
	})
	convert.Source = up.Source
	return s.Call(origin, convert)
}

// layoutGroup is the recipients who get the same version of a message.
type layoutGroup struct {
	layout  *schema.Message
	players bind.Recipients
	data    []byte
}

// Send sends the message to a player, to several, or to everyone if `target` is -1.
// Each player gets the version that their mod knows. For players who know no version,
// `fallback` runs, unless the send is `secure`. It returns the number of players for
// whom the message was queued. If a value does not fit its field in any of the needed
// versions, it throws and sends nothing.
//
//knight:method
//knight:ts msg MessageInput<this>
func (m *RPCMessage) Send(target bind.Recipients, msg vm.Arg, options customrpc.SendOptions) (int, error) {
	s, current := m.Script, m.definition.Message
	if s.Mods.Messages.Detached {
		return 0, errDetached
	}
	data := encodeMessage(s, "send", current, msg.Value)
	if options.Secure {
		target = s.World.RPC.OnlySecure(target, current.ID)
	}
	groups, others := m.groupByVersion(target)
	for i := range groups {
		a := &groups[i]
		a.data = data
		if a.layout != current {
			converted := m.conversions[a.layout].Down.Invoke(decodeMessage(s, current, data))
			a.data = encodeMessage(s, fmt.Sprint("down to version ", a.layout.Version), a.layout, converted)
		}
		if !options.Reliable && len(a.data) > rpc.MaxUnreliable {
			return 0, fmt.Errorf("an unreliable message has at most %d bytes, and this %s has %d", rpc.MaxUnreliable, current.Name, len(a.data))
		}
	}
	queued := 0
	for _, a := range groups {
		n, err := customrpc.SendCustomRPC(s, a.players, customrpc.RPCID(current.ID), a.data, options)
		queued += n
		if err != nil {
			return queued, err
		}
	}
	for _, p := range others {
		s.World.RPC.Withhold(p, current.ID, data, "unreadable")
		if m.fallback.Given && !options.Secure && (p.Mod || !options.ClientMod) {
			origin := vm.Origin{Event: "the fallback of " + current.Name, Player: vm.WhoIs(p), RPC: current.ID}
			s.Call(origin, m.fallback.Value, bind.ValuePlayer(s, p), decodeMessage(s, current, data))
		}
	}
	return queued, nil
}

func (m *RPCMessage) groupByVersion(target bind.Recipients) (groups []layoutGroup, others bind.Recipients) {
	for _, p := range target {
		layout := m.Script.Mods.Messages.Outgoing(m.definition, p)
		if layout == nil {
			others = append(others, p)
		} else if i := slices.IndexFunc(groups, func(a layoutGroup) bool { return a.layout == layout }); i >= 0 {
			groups[i].players = append(groups[i].players, p)
		} else {
			groups = append(groups, layoutGroup{layout: layout, players: bind.Recipients{p}})
		}
	}
	return groups, others
}

// VersionFor returns the version that `send` would use for the player, or `null` if it
// would run the fallback.
//
//knight:method
func (m *RPCMessage) VersionFor(playerid *player.Player) (version int, ok bool) {
	if layout := m.Script.Mods.Messages.Outgoing(m.definition, playerid); layout != nil {
		return int(layout.Version), true
	}
	return 0, false
}
