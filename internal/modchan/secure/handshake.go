package secure

import (
	"errors"
	"time"

	"golang.org/x/time/rate"

	"knight/internal/modchan"
	"knight/internal/samp/mod/keys"
	"knight/internal/samp/mod/seal"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// Why a handshake is refused, beside the rate limit.
const (
	noServerKey     modchan.Reason = "no_server_key"
	badHandshake    modchan.Reason = "bad_handshake"
	otherMod        modchan.Reason = "other_mod"
	keyChanged      modchan.Reason = "key_changed"
	identityChanged modchan.Reason = "identity_changed"
	tokenMalformed  modchan.Reason = "token_malformed"
	tokenUntrusted  modchan.Reason = "token_untrusted"
	tokenWrongKey   modchan.Reason = "token_wrong_key"
	tokenExpired    modchan.Reason = "token_expired"
)

func (c *Channel) refuse(in modchan.Incoming, why modchan.Reason) modchan.Reason {
	c.mods.Send(in.Mod, &wire.SecureRefusal{Reason: string(why)}, protocol.Ordered)
	return why
}

func (c *Channel) open(in modchan.Incoming, f *wire.SecureOpen) modchan.Reason {
	p, peer := in.Player, c.peers.Of(in.Player)
	if peer.tries == nil {
		peer.tries = rate.NewLimiter(rate.Every(time.Minute/time.Duration(c.perMinute)), c.perMinute)
	}
	switch {
	case c.key == nil:
		return c.refuse(in, noServerKey)
	case peer.session != nil && !c.Covers(in.Mod):
		return c.refuse(in, otherMod)
	case !peer.tries.AllowN(in.At, 1):
		return c.refuse(in, modchan.RateLimit)
	}
	binding := seal.Binding{Challenge: p.Conn.Token(), Player: p.Wire(), Mod: in.Mod.Name}
	handshake, reply, err := seal.Reply(binding, *c.key, f.Message, c.random)
	if err != nil {
		return c.refuse(in, badHandshake)
	}
	peer.handshake, peer.handshakeMod = handshake, in.Mod
	c.mods.Send(in.Mod, &wire.SecureReply{Message: reply}, protocol.Essential)
	return modchan.Accepted
}

func (c *Channel) proof(in modchan.Incoming, f *wire.SecureProof) modchan.Reason {
	p, peer := in.Player, c.peers.Of(in.Player)
	if peer.handshakeMod != in.Mod {
		return c.refuse(in, badHandshake)
	}
	handshake := peer.handshake
	peer.handshake, peer.handshakeMod = nil, nil
	session, holder, signed, err := handshake.Check(f.Message)
	if err != nil {
		return c.refuse(in, badHandshake)
	}
	var token keys.Token
	if len(signed) > 0 {
		token, err = keys.Verify(signed, holder, c.issuers, in.At)
		if err != nil {
			return c.refuse(in, tokenFault(err))
		}
	}
	// Whoever can inject packets must not take over what the gamemode has granted.
	switch {
	case peer.session != nil && holder != peer.holder:
		return c.refuse(in, keyChanged)
	case peer.identity != "" && token.Identity != peer.identity:
		return c.refuse(in, identityChanged)
	}
	peer.session, peer.mod, peer.holder = session, in.Mod, holder
	peer.identity, peer.expires = token.Identity, token.Expires
	p.Sealed, p.Secure, p.Identity = true, true, token.Identity
	c.watchExpiry(p)
	c.mods.Send(in.Mod, &wire.SecureAccept{Identity: token.Identity}, protocol.Essential)
	c.log.Debug("player secure", "player", p.ID, "mod", in.Mod.Name, "identity", token.Identity)
	c.announce(p)
	return modchan.Accepted
}

func tokenFault(err error) modchan.Reason {
	switch {
	case errors.Is(err, keys.ErrForged):
		return tokenUntrusted
	case errors.Is(err, keys.ErrStolen):
		return tokenWrongKey
	case errors.Is(err, keys.ErrExpired):
		return tokenExpired
	}
	return tokenMalformed
}
