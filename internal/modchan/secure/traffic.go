package secure

import (
	"errors"

	"knight/internal/modchan"
	"knight/internal/samp/link"
	"knight/internal/samp/mod/seal"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
	"knight/rpc"
)

// Why a sealed frame is dropped.
const (
	noSession modchan.Reason = "no_session"
	tampered  modchan.Reason = "tampered"
	replayed  modchan.Reason = "replayed"
)

// Covers implements [modchan.Sealer]. It goes by name, since a session outlasts a reload of its mod.
func (c *Channel) Covers(m *modchan.Mod) bool {
	peer := c.peers.Of(m.Player)
	return peer.session != nil && peer.mod.Name == m.Name
}

// Holder implements [modchan.Sealer].
func (c *Channel) Holder(p *player.Player) *modchan.Mod { return c.peers.Of(p).mod }

// Seal implements [modchan.Sealer].
func (c *Channel) Seal(p *player.Player, frame []byte, how protocol.Delivery) []byte {
	return c.seal(p, seal.RPC{ID: wire.RPC, Payload: frame, Bits: 8 * len(frame)}, how)
}

func (c *Channel) seal(p *player.Player, r seal.RPC, how protocol.Delivery) []byte {
	peer := c.peers.Of(p)
	peer.session.Seal(&c.sealed, r, how)
	c.frame = c.coder.Append(c.frame[:0], peer.mod.Slot, &c.sealed)
	return c.frame
}

// SendSealed implements [customrpc.Sealer].
func (c *Channel) SendSealed(p *player.Player, packet rpc.Packet, reliable bool) bool {
	how := protocol.Unreliable
	if reliable {
		how = protocol.Ordered
	}
	frame := c.seal(p, seal.RPC{ID: packet.ID, Payload: packet.Payload, Bits: packet.Bits}, how)
	out := link.Wrap(nil, protocol.RPC(wire.RPC), frame, how)
	return p.Transmit(&out)
}

func (c *Channel) receive(in modchan.Incoming, f *wire.Sealed) modchan.Reason {
	p, peer := in.Player, c.peers.Of(in.Player)
	if peer.session == nil || in.Mod != nil && !c.Covers(in.Mod) {
		return noSession
	}
	c.endIfExpired(p, in.At) // the timer may not have had its turn
	r, err := peer.session.Open(c.opened, f)
	switch {
	case errors.Is(err, seal.ErrTampered):
		return tampered
	case errors.Is(err, seal.ErrReplayed):
		return replayed
	case err != nil:
		return modchan.Malformed
	case rpc.IsFree(int(r.ID)):
		c.rpcs.Receive(in.At, rpc.Packet{Peer: &p.Peer, ID: r.ID, Payload: r.Payload, Bits: r.Bits, Secure: p.Secure})
	case r.ID == wire.RPC && len(r.Payload) >= wire.HeaderSize:
		return c.receiveFrame(in, r.Payload)
	default:
		return modchan.Invalid
	}
	return modchan.Accepted
}

// receiveFrame takes a frame that came inside a sealed one.
func (c *Channel) receiveFrame(in modchan.Incoming, frame []byte) modchan.Reason {
	op, holder, unproven := wire.Op(frame[0]), c.Holder(in.Player), c.mods.Unproven(in.Player)
	switch {
	case op == wire.OpHello:
	case !op.Sealable() || frame[1] != holder.Slot:
		return modchan.Invalid
	case !holder.Live() && unproven != nil && unproven.Digest == holder.Digest && op != wire.OpSecurePlain:
		// The mod is back after its goodbye, unchanged, and this frame proves that it has the keys.
		c.mods.Confirm(unproven)
	}
	in.Sealed, in.Secure = true, in.Player.Secure
	c.mods.Dispatch(in, frame)
	return modchan.Accepted
}
