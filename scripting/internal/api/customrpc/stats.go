package customrpc

import (
	"bytes"
	"maps"
	"slices"

	"github.com/dop251/goja"

	"knight/internal/machine/event"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// HandlerInfo describes one handler.
//
//knight:record custom_rpc
type HandlerInfo struct {
	// ID is the RPC id or packet id.
	ID int `js:"id"`
	// Plain is true for the handler of `HandleCustomRPC` or `HandleCustomPacket`.
	Plain     bool
	Direction rpc.Direction
	MaxSize   int  `js:"max_size"`
	RateLimit int  `js:"rate_limit"`
	ClientMod bool `js:"client_mod"`
	Secure    bool
	Priority  int
	Filter    bind.Optional[FilterInfo]
	Enabled   bool
	// Source is the file and line that registered it.
	Source string
	// Delivered is how often it has run.
	Delivered uint64
}

// FilterInfo is a handler's filter.
//
//knight:record custom_rpc
type FilterInfo struct {
	Match  string `ts:"Match"`
	Bytes  []byte
	Offset int
	Length bind.Optional[int]
}

// ListRPCHandlers describes the handlers of an id, or of all ids, in the order
// in which they are tried.
//
//knight:func custom_rpc
func ListRPCHandlers(w *world.World, id bind.Optional[RPCID]) []HandlerInfo {
	return listHandlers(rpcs(w), id)
}

func listHandlers[ID ~uint8](f idSpace, id bind.Optional[ID]) []HandlerInfo {
	var list []HandlerInfo
	for each := range 256 {
		if ID(each) == id.Or(ID(each)) {
			for _, h := range f.Handlers(each) {
				list = append(list, describeHandler(h))
			}
		}
	}
	return list
}

func describeHandler(h *rpc.Handler) HandlerInfo {
	o := h.Options()
	info := HandlerInfo{
		ID: h.ID(), Plain: h.Plain(), Enabled: h.Enabled(), Delivered: h.Delivered(), Source: o.Source,
		Direction: o.Direction, MaxSize: o.MaxSize, RateLimit: o.RateLimit, ClientMod: o.ClientMod, Secure: o.Secure, Priority: o.Priority,
	}
	if f := o.Filter; f != nil {
		info.Filter = bind.Some(FilterInfo{Match: f.Match.String(), Bytes: bytes.Clone(f.Bytes), Offset: f.Offset})
		if f.Length != nil {
			info.Filter.Value.Length = bind.Some(*f.Length)
		}
	}
	return info
}

// valueDropReason is why a custom RPC was dropped.
//
//knight:value DropReason = "malformed" | "not_joined" | "client_mod" | "unhandled" | "max_size" | "rate_limit" | "queue_full" | "vetoed" | "invalid" | "not_secure"
func valueDropReason(s *vm.Script, reason rpc.Reason) goja.Value {
	return bind.ValueString(s, reason.String())
}

//knight:value Partial<Record<DropReason, number>>
func valueDrops(s *vm.Script, drops map[rpc.Reason]uint64) goja.Value {
	o := s.Runtime.NewObject()
	for _, reason := range slices.Sorted(maps.Keys(drops)) {
		vm.Define(o, reason.String(), bind.ValueUint64(s, drops[reason]))
	}
	return o
}

// GetRPCStats returns the totals of an id since the server started. `dropped`
// has only the reasons that have occurred.
//
//knight:func custom_rpc
func GetRPCStats(w *world.World, id RPCID) (delivered, sent uint64, dropped map[rpc.Reason]uint64) {
	stats := w.RPC.Stats(int(id))
	return stats.Delivered, stats.Sent, stats.Dropped
}

// OnRPCDropped runs when custom RPCs have been dropped, at most once a second for each
// player, id and reason. `count` is the number dropped since it last ran.
//
//knight:event custom_rpc
func OnRPCDropped(w *world.World) *event.List[func(playerid *player.Player, id int, reason rpc.Reason, count int)] {
	return &w.RPC.Dropped
}
