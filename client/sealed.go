package client

import (
	"errors"

	"knight/internal/samp/mod/seal"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/rpc"
)

type sealedLink struct {
	*seal.Session
	mod *Mod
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
func (l *sealedLink) wrap(id uint8, payload []byte, how wire.Delivery) []byte {
	var f wire.Sealed
	l.Seal(&f, seal.RPC{ID: id, Payload: payload, Bits: 8 * len(payload)}, how)
	return wire.Append(nil, l.mod.slot, &f)
}

// sealRPC returns the id and payload under which a custom RPC travels.
func (s *security) sealRPC(id uint8, payload []byte, how wire.Delivery) (uint8, []byte, error) {
	switch {
	case s.attempt != nil:
		return 0, nil, ErrSecuring
	case s.link == nil || !rpc.IsFree(int(id)):
		return id, payload, nil
	}
	return wire.RPC, s.link.wrap(id, payload, how), nil
}

// exposed reports whether a message that came in the clear should have been sealed.
func (b *Bot) exposed(frame protocol.Frame) bool {
	if b.security.link == nil || !frame.Kind.RPC {
		return false
	}
	payload := frame.Payload
	if frame.Kind.ID != wire.RPC {
		return rpc.IsFree(int(frame.Kind.ID))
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

func (b *Bot) takeSealed(_ uint8, f *wire.Sealed) {
	s := &b.security
	link := s.newest()
	if link == nil {
		return
	}
	r, err := link.Open(nil, f)
	if errors.Is(err, seal.ErrTampered) && s.link != nil && link != s.link {
		link = s.link
		r, err = link.Open(nil, f)
	}
	var accept wire.SecureAccept
	switch {
	case err != nil:
		b.warn("skipped a sealed frame", "error", err)
	case rpc.IsFree(int(r.ID)):
		b.emit(RPC{ID: r.ID, Payload: r.Payload, Bits: r.Bits, Secure: true})
	case r.ID != wire.RPC || len(r.Payload) == 0 || !wire.Op(r.Payload[0]).Sealable():
	case wire.Op(r.Payload[0]) == wire.OpSecureExpired:
		b.secureExpired()
	case wire.Op(r.Payload[0]) != accept.Op():
		b.receiveFrame(r.Payload)
	case link != s.link && wire.Decode(r.Payload, &accept) == nil:
		s.link, s.identity = link, accept.Identity
		b.endAttempt(nil, Secured{Identity: accept.Identity})
	}
}

func init() { onFrame((*Bot).takeSealed) }
