package customrpc

import (
	"fmt"

	"github.com/dop251/goja"

	"knight/internal/world"
	"knight/internal/world/customrpc"
	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// RPCID is an RPC id that SA-MP does not use.
type RPCID uint8

// ArgRPCID reads a free RPC id, from 186 to 253. Any other id throws.
//
//knight:arg RPCId = number
func ArgRPCID(a vm.Arg) RPCID { return RPCID(freeID(a, "RPC ids, 186 to 253", rpc.CheckID)) }

func freeID(a vm.Arg, which string, check func(int) error) int {
	if !goja.IsNumber(a.Value) || a.Value.ToFloat() != float64(a.Value.ToInteger()) {
		a.Expect("an integer among the free " + which)
	}
	id := int(a.Value.ToInteger())
	a.Check(check(id))
	return id
}

//knight:arg "incoming" | "outgoing" | "both"
func argDirection(a vm.Arg) rpc.Direction {
	return rpc.Direction(a.Choice(rpc.Incoming.String(), rpc.Outgoing.String(), rpc.Both.String()))
}

//knight:value "incoming" | "outgoing" | "both"
func valueDirection(s *vm.Script, d rpc.Direction) goja.Value { return bind.ValueString(s, d.String()) }

// HandlerOptions are the options that choose which packets a handler gets.
//
//knight:options custom_rpc
type HandlerOptions struct {
	// Direction is the direction of the packets that the handler gets.
	Direction rpc.Direction `default:"\"incoming\""`
	// MaxSize is the largest payload in bytes. The default is the setting `rpc.max_size`.
	MaxSize bind.Optional[int] `js:"max_size" range:"0..65535"`
	// RateLimit is how many incoming packets each player may send in a second. The default
	// is the setting `rpc.rate_limit`. 0 means no limit.
	RateLimit bind.Optional[bind.Count] `js:"rate_limit"`
	// ClientMod applies the handler only to clients that announced `+knight-rpc`.
	ClientMod bool `js:"client_mod" default:"false"`
	// Secure applies the handler only to packets on the secure channel.
	Secure bool `default:"false"`
}

// ChainOptions are the options that choose which packets a handler in a chain gets,
// and its place in the chain.
//
//knight:options custom_rpc
type ChainOptions struct {
	HandlerOptions
	// Priority orders the chain, highest first. Handlers of equal priority are tried in
	// the order in which they were added.
	Priority int `default:"0"`
	// Filter is what the payload must match.
	Filter bind.Optional[Filter]
}

// Routing returns the options in the form of package rpc, with defaults from the settings.
func (o HandlerOptions) Routing(w *world.World, handler vm.Func) rpc.Options {
	return rpc.Options{
		Direction: o.Direction, ClientMod: o.ClientMod, Secure: o.Secure, Source: handler.Source.String(),
		MaxSize:   o.MaxSize.Or(w.Config.RPC.MaxSize),
		RateLimit: int(o.RateLimit.Or(bind.Count(w.Config.RPC.RateLimit))),
	}
}

// idSpace is either the custom RPCs or the custom packets. Scripts use both in the same way.
type idSpace struct {
	*customrpc.RPCs
	// plain and chain name the functions that register handlers.
	plain, chain string
	packets      bool
}

func rpcs(w *world.World) idSpace { return idSpace{w.RPC, "HandleCustomRPC", "HandleRPC", false} }

// deliver returns the function that calls a script's handler with a packet that has
// passed every check.
func (f idSpace) deliver(s *vm.Script, event string, handler vm.Func) rpc.Func {
	return func(packet rpc.Packet) bool {
		origin := vm.Origin{Event: event, Player: vm.WhoIs(s.World.Players.Get(packet.Peer.ID)), RPC: packet.ID, Packet: f.packets, ErrorTrace: f.ErrorTrace}
		object := ValueRPC(s, NewRPC(packet))
		if packet.Direction == rpc.Outgoing {
			origin.Outgoing = true
			return s.Allows(origin, handler, object)
		}
		s.Call(origin, handler, object)
		return true
	}
}

// HandleCustomRPC sets the plain handler of an RPC id. It gets the packets that no
// handler of `HandleRPC` takes. An id has one plain handler: a second call replaces
// the first, with a warning.
//
//	HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload));
//
//knight:func custom_rpc
//knight:ts handler (rpc: RPC) => unknown
func HandleCustomRPC(s *vm.Script, id RPCID, handler vm.Func, options HandlerOptions) (*bind.Handle, error) {
	return rpcs(s.World).setPlain(s, int(id), handler, options)
}

func (f idSpace) setPlain(s *vm.Script, id int, handler vm.Func, options HandlerOptions) (*bind.Handle, error) {
	added, replaced, err := s.Route(f.Router, id).Plain(f.deliver(s, f.plain, handler), options.Routing(s.World, handler))
	if replaced != nil {
		s.Warn(fmt.Sprintf("%s(%d) replaces the handler from %s; %s keeps both", f.plain, id, replaced.Options().Source, f.chain))
	}
	return bind.NewHandle(added), err
}

// HandleRPC adds a handler to the chain of an RPC id. Only the first handler that
// matches a packet runs. An outgoing handler can stop the packet to that player by
// returning `false` or 0, or by throwing.
//
//knight:func custom_rpc
//knight:ts handler (rpc: RPC) => unknown
func HandleRPC(s *vm.Script, id RPCID, handler vm.Func, options ChainOptions) (*bind.Handle, error) {
	return rpcs(s.World).addToChain(s, int(id), handler, options)
}

func (f idSpace) addToChain(s *vm.Script, id int, handler vm.Func, options ChainOptions) (*bind.Handle, error) {
	routing := options.Routing(s.World, handler)
	routing.Priority = options.Priority
	if options.Filter.Given {
		routing.Filter = options.Filter.Value.compile()
	}
	added, err := s.Route(f.Router, id).Chain(f.deliver(s, f.chain, handler), routing)
	return bind.NewHandle(added), err
}

// RemoveCustomRPC removes the plain handler of an RPC id, and returns the number of
// handlers removed.
//
//knight:func custom_rpc
func RemoveCustomRPC(s *vm.Script, id RPCID) int {
	return s.Route(s.World.RPC.Router, int(id)).RemovePlain()
}

// ClearRPCHandlers removes all handlers of an RPC id, and returns the number removed.
//
//knight:func custom_rpc
func ClearRPCHandlers(s *vm.Script, id RPCID) int {
	return s.Route(s.World.RPC.Router, int(id)).Clear()
}

// IsStockRPC returns whether an RPC id belongs to SA-MP. That is any id from 0 to 255,
// except the free ids and Knight's own 254.
//
//knight:func custom_rpc
func IsStockRPC(id int) bool { return rpc.IsStock(id) }
