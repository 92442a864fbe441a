package client

import (
	"errors"
	"slices"

	"knight/internal/samp/link"
	"knight/internal/samp/mod/seal"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/rpc"
)

type sealedLink struct {
	*seal.Session
	mod *Mod
	// plain are the custom RPCs that the server was last told to leave unencrypted.
	plain []uint8
}

// newest is the link that the server will have when it reads the bot's next message.
func (s *security) newest() *sealedLink {
	if s.attempt != nil && s.attempt.link.Session != nil {
		return &s.attempt.link
	}
	return s.link
}

func (l *sealedLink) covers(m *Mod) bool { return l != nil && l.mod.Name() == m.Name() }

// wrap returns the payload of the RPC 254 that hides another.
func (l *sealedLink) wrap(id uint8, payload []byte, how protocol.Delivery) []byte {
	var f wire.Sealed
	l.Seal(&f, seal.RPC{ID: id, Payload: payload, Bits: 8 * len(payload)}, how)
	return wire.Append(nil, l.mod.slot, &f)
}

// sealRPC returns the id and payload under which a custom RPC travels.
func (s *security) sealRPC(id uint8, payload []byte, how protocol.Delivery) (uint8, []byte, error) {
	switch {
	case s.attempt != nil:
		return 0, nil, ErrSecuring
	case s.link == nil || !rpc.IsFree(int(id)):
		return id, payload, nil
	}
	return wire.RPC, s.link.wrap(id, payload, how), nil
}

// exposed reports whether a message that came unencrypted should have been sealed.
func (b *Bot) exposed(frame protocol.Frame) bool {
	if b.security.link == nil {
		return false
	}
	payload := frame.Payload
	if class := link.ClassOf(frame.Kind); class != link.ModChannel {
		return class == link.CustomRPC && !slices.Contains(b.security.newest().plain, frame.Kind.ID)
	}
	if len(payload) < wire.HeaderSize || !wire.Op(payload[0]).Sealable() {
		return false
	}
	for _, m := range b.mods {
		if m.slot == payload[1] && b.security.link.covers(m) {
			return true
		}
	}
	return false
}

// isLate reports whether a frame was overtaken by the handshake that replaced its keys.
func (s *security) isLate(f *wire.Sealed) bool {
	if s.replaced == nil {
		return false
	}
	_, err := s.replaced.Open(nil, f)
	return err == nil
}

func (b *Bot) takeSealed(_ uint8, f *wire.Sealed) {
	s := &b.security
	sealed := s.newest()
	if sealed == nil {
		return
	}
	r, err := sealed.Open(nil, f)
	if errors.Is(err, seal.ErrTampered) && s.link != nil && sealed != s.link {
		sealed = s.link
		r, err = sealed.Open(nil, f)
	}
	var accept wire.SecureAccept
	switch {
	case err != nil && s.isLate(f):
	case err != nil:
		b.warn("skipped a sealed frame", "error", err)
	case rpc.IsFree(int(r.ID)):
		b.emit(RPC{ID: r.ID, Payload: r.Payload, Bits: r.Bits, Secure: true})
	case r.ID != wire.RPC || len(r.Payload) == 0 || !wire.Op(r.Payload[0]).Sealable():
	case wire.Op(r.Payload[0]) == wire.OpSecureExpired:
		b.secureExpired()
	case wire.Op(r.Payload[0]) != accept.Op():
		b.receiveFrame(r.Payload)
	case sealed != s.link && wire.Decode(r.Payload, &accept) == nil:
		s.replaced, s.link, s.identity = s.link, sealed, accept.Identity
		b.endAttempt(nil, Secured{Identity: accept.Identity})
	}
}

func init() { onFrame((*Bot).takeSealed) }
