// Package fields finds stock messages by name, and reads and sets their fields by the names
// that knightd inspect -json shows. Scripts and test bots share it.
package fields

import (
	"fmt"
	"strconv"

	"knight/internal/samp/protocol"
	"knight/internal/text/suggest"
)

// Named returns the message with a name, whoever sends it.
func Named(name string) (*protocol.Spec, error) {
	var names []string
	for spec := range protocol.All() {
		if spec.Name == name {
			return spec, nil
		}
		names = append(names, spec.Name)
	}
	return nil, fmt.Errorf("no stock message is named %q%s", name, suggest.Hint(name, names))
}

// Find returns the message that a sender sends under a name. The name may be an id in decimal:
// that of an RPC if rpc is set, and else that of a packet. A client's sync also names the
// form in which the server relays it.
func Find(from protocol.Sender, name string, rpc bool) (*protocol.Spec, error) {
	if id, err := strconv.ParseUint(name, 10, 8); err == nil {
		kind := protocol.Kind{RPC: rpc, ID: uint8(id)}
		if spec := protocol.Lookup(from, kind); spec != nil {
			return spec, nil
		}
		return nil, fmt.Errorf("%s sends no stock %s that Knight knows", senders[from], kind)
	}
	spec, err := Named(name)
	if err != nil || spec.From == from {
		return spec, err
	}
	switch other := protocol.Lookup(from, spec.Kind); {
	case other == nil:
		return nil, fmt.Errorf("only %s sends %s", senders[spec.From], name)
	case from == protocol.Server && !spec.Kind.RPC:
		return other, nil
	default:
		return nil, fmt.Errorf("only %s sends %s; %s sends %s under the same id", senders[spec.From], name, senders[from], other.Name)
	}
}

var senders = [...]string{protocol.Client: "a client", protocol.Server: "the server"}
