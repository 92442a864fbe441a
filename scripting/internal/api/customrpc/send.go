package customrpc

import (
	"fmt"
	"slices"

	"knight/internal/world/customrpc"
	"knight/internal/world/player"
	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// SendOptions are the options for sending a custom RPC.
//
//knight:options custom_rpc
type SendOptions struct {
	// Reliable makes the packet always arrive, and in order. Otherwise it may be lost,
	// never arrives after a newer one, and can have at most 512 bytes.
	Reliable bool `default:"true"`
	// ClientMod skips the clients that did not announce `+knight-rpc`.
	ClientMod bool `js:"client_mod" default:"false"`
	// Secure skips the players who would get the packet unencrypted, and counts them as
	// dropped with `not_secure`.
	Secure bool `default:"false"`
}

// SendCustomRPC sends a copy of a payload to a player, to several, or to everyone if
// `target` is -1. It returns the number of players for whom it was queued. That leaves
// out ids that are not connected, and players whose queue is full.
//
//knight:func custom_rpc
func SendCustomRPC(s *vm.Script, target bind.Recipients, id RPCID, payload bind.Payload, options SendOptions) (int, error) {
	return rpcs(s.World).send(s, target, uint8(id), payload, options)
}

func (f idSpace) send(s *vm.Script, target bind.Recipients, id uint8, payload bind.Payload, options SendOptions) (int, error) {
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
	return f.SendTo(target, id, payload, customrpc.Delivery{Reliable: options.Reliable, Direct: s.Origin().Outgoing, Secure: options.Secure})
}
