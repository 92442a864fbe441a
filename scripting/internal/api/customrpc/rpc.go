package customrpc

import (
	"bytes"

	"github.com/dop251/goja"

	"knight/internal/modchan/secure"
	"knight/rpc"
	"knight/scripting/internal/api/bind"
)

// RPC is one packet, as a handler gets it. It stays valid after the handler has returned.
//
//knight:class custom_rpc
type RPC struct {
	bind.Instance
	packet rpc.Packet
	// identity is copied at the time of the packet, because the player may prove an identity later.
	identity secure.Identity
	// Most handlers use one of these two, so each is made when first asked for.
	payload, reader goja.Value
	cursor          Reader
}

// NewRPC copies a packet for a handler.
func NewRPC(packet rpc.Packet) *RPC {
	packet.Payload = bytes.Clone(packet.Payload)
	r := &RPC{packet: packet}
	if packet.Secure {
		r.identity = secure.Identity(packet.Peer.Identity)
	}
	return r
}

// PlayerID is the sender, or the recipient of an outgoing packet.
//
//knight:get name=playerid
//knight:ts return PlayerId
func (r *RPC) PlayerID() int { return r.packet.Peer.ID }

// Session is that player's session, as `GetPlayerSession` gives it.
//
//knight:get
func (r *RPC) Session() uint64 { return r.packet.Peer.Session }

// ID is the RPC id, or the id of a custom packet.
//
//knight:get name=id
func (r *RPC) ID() int { return int(r.packet.ID) }

// Direction is whether the packet is incoming or outgoing.
//
//knight:get
//knight:ts return "incoming" | "outgoing"
func (r *RPC) Direction() rpc.Direction { return r.packet.Direction }

// Size is the length of the payload in bytes.
//
//knight:get
func (r *RPC) Size() int { return len(r.packet.Payload) }

// Bits is the exact length of the payload in bits.
//
//knight:get
func (r *RPC) Bits() int { return r.packet.Bits }

// Payload is the packet's bytes.
//
//knight:get
//knight:ts return Uint8Array
func (r *RPC) Payload() goja.Value {
	if r.payload == nil {
		r.payload = bind.ValueBytes(r.Script, r.packet.Payload)
	}
	return r.payload
}

// Reader is a reader of the payload. It starts at the first byte, and is the same
// reader each time.
//
//knight:get
//knight:ts return Reader
func (r *RPC) Reader() goja.Value {
	if r.reader == nil {
		r.cursor.r = rpc.NewReader(r.packet.Payload, r.packet.Bits)
		r.reader = ValueReader(r.Script, &r.cursor)
	}
	return r.reader
}
