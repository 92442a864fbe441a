package customrpc

import (
	"github.com/dop251/goja"

	"knight/internal/modchan/secure"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// ValueIdentity returns the identity, or null if it is empty.
//
//knight:value string | null
func ValueIdentity(s *vm.Script, who secure.Identity) goja.Value {
	if who == "" {
		return goja.Null()
	}
	return bind.ValueString(s, string(who))
}

// Secure is whether the packet was encrypted in a secure session. For an outgoing
// packet, it is whether it will be.
//
//knight:get
func (r *RPC) Secure() bool { return r.packet.Secure }

// Identity is the identity of the player who sent an encrypted packet, or who will get
// it. It is `null` for a plain packet, and for a player who showed no token or whose
// token has expired.
//
//knight:get
func (r *RPC) Identity() secure.Identity { return r.identity }
