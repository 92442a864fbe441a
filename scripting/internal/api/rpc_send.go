package api

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"knight/internal/world/customrpc"
	"knight/internal/world/player"
	"knight/rpc"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/vm"
)

// payload may be the script's own memory, so whoever keeps it copies it.
type payload []byte

// argPayload reads a run of bytes.
//
//knight:arg Bytes = Uint8Array | ArrayBuffer | readonly number[]
func argPayload(a vm.Arg) payload {
	if data, ok := clone.Bytes(a.Value); ok {
		return data
	}
	items, ok := a.Elements(rpc.MaxPayload)
	if !ok {
		a.Expect("a Uint8Array, an ArrayBuffer or an array of bytes")
	}
	data := make(payload, len(items))
	for i, item := range items {
		data[i] = byte(item.Integer(0, 255))
	}
	return data
}

// recipients are connected, and each is there once.
type recipients []*player.Player

//knight:arg PlayerId | readonly PlayerId[]
func argRecipients(a vm.Arg) recipients {
	const everyone = -1
	players := a.Script.World.Players
	if goja.IsNumber(a.Value) {
		if id := argInt(a); id == everyone {
			return slices.Clone(players.From(0))
		} else if p := players.Get(id); p != nil {
			return recipients{p}
		}
		return nil
	}
	if _, isObject := a.Value.(*goja.Object); !isObject {
		a.Expect("a player id, an array of them, or -1")
	}
	var list recipients
	listed := make([]bool, players.Capacity())
	for _, id := range argIDs(a) {
		if p := players.Get(id); p != nil && !listed[id] {
			list, listed[id] = append(list, p), true
		}
	}
	return list
}

// SendOptions say how a custom RPC is sent.
//
//knight:options custom_rpc
type SendOptions struct {
	// Reliable means that it arrives, and in order. Otherwise it may be lost,
	// is never late, and has at most 512 bytes.
	Reliable bool `default:"true"`
	// ClientMod skips the clients that did not announce `+knight-rpc`.
	ClientMod bool `js:"client_mod" default:"false"`
	// Secure skips the players who would get it in the clear, and counts them as
	// dropped with `not_secure`.
	Secure bool `default:"false"`
}

// SendCustomRPC sends a copy of a payload to a player, to several, or to
// everyone if `target` is -1. It returns for how many it was queued: not for an
// id that is not connected, nor for a player whose queue is full.
//
//knight:func custom_rpc
func SendCustomRPC(s *vm.Script, target recipients, id rpcID, payload payload, options SendOptions) (int, error) {
	return rpcs(s.World).send(s, target, uint8(id), payload, options)
}

func (f family) send(s *vm.Script, target recipients, id uint8, payload payload, options SendOptions) (int, error) {
	if len(payload) > rpc.MaxPayload {
		return 0, fmt.Errorf("payload has %d bytes, and the most is %d", len(payload), rpc.MaxPayload)
	}
	if options.ClientMod {
		target = slices.DeleteFunc(target, func(p *player.Player) bool {
			if !p.Mod {
				f.Withhold(p, id, payload, "client_mod")
			}
			return !p.Mod
		})
	}
	if options.Secure {
		target = f.OnlySecure(target, id)
	}
	return f.SendTo(target, id, payload, customrpc.Delivery{Reliable: options.Reliable, Direct: s.Origin().Outgoing})
}
