package secure

import (
	"cmp"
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
	helloChanged    modchan.Reason = "hello_changed"
	otherMod        modchan.Reason = "other_mod"
	keyChanged      modchan.Reason = "key_changed"
	identityChanged modchan.Reason = "identity_changed"
	tokenMalformed  modchan.Reason = "token_malformed"
	tokenUntrusted  modchan.Reason = "token_untrusted"
	tokenWrongKey   modchan.Reason = "token_wrong_key"
	tokenExpired    modchan.Reason = "token_expired"
)

// attempt is a handshake that waits for its proof.
type attempt struct {
	*seal.Handshake
	// mod has the hello that the handshake is bound to.
	mod   *modchan.Mod
	plain []uint8
}

// sender is the mod in the frame's slot. After a goodbye, only an unproven one is there.
func (c *Channel) sender(in modchan.Incoming) *modchan.Mod {
	return cmp.Or(in.Mod, c.mods.Unproven(in.Player))
}

// helloMeant returns the mod whose hello a handshake is for, or nil if the server has got
// another hello than the mod sent. Without terms, nothing proves a hello, so the session keeps its first.
func (c *Channel) helloMeant(in modchan.Incoming, terms *wire.Terms) *modchan.Mod {
	m := c.sender(in)
	if terms == nil || terms.Restarted {
		m = cmp.Or(c.mods.Unproven(in.Player), m)
	}
	want := cmp.Or(c.Holder(in.Player), m).Digest
	if terms != nil {
		want = terms.Hello
	}
	if m.Digest != want {
		return nil
	}
	return m
}

func (c *Channel) refuse(in modchan.Incoming, why modchan.Reason) modchan.Reason {
	c.mods.Answer(c.sender(in), &wire.SecureRefusal{Reason: string(why)}, protocol.Ordered)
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
	case peer.session != nil && !c.Covers(c.sender(in)):
		return c.refuse(in, otherMod)
	case !peer.tries.AllowN(in.At, 1):
		return c.refuse(in, modchan.RateLimit)
	}
	binding := seal.Binding{Challenge: p.Conn.Token(), Player: p.Wire(), Mod: c.sender(in).Name}
	handshake, reply, err := seal.Reply(binding, *c.key, f.Message, c.random)
	if err != nil {
		return c.refuse(in, badHandshake)
	}
	terms, err := wire.ParseTerms(handshake.Terms)
	if err != nil {
		return c.refuse(in, badHandshake)
	}
	m := c.helloMeant(in, terms)
	if m == nil {
		return c.refuse(in, helloChanged)
	}
	peer.attempt = &attempt{Handshake: handshake, mod: m}
	if terms != nil {
		peer.attempt.plain = terms.IDs
	}
	c.mods.Answer(m, &wire.SecureReply{Message: reply}, protocol.Essential)
	return modchan.Accepted
}

func (c *Channel) proof(in modchan.Incoming, f *wire.SecureProof) modchan.Reason {
	p, peer := in.Player, c.peers.Of(in.Player)
	a := peer.attempt
	if a == nil || a.mod.Slot != c.sender(in).Slot || a.mod != in.Mod && a.mod != c.mods.Unproven(p) {
		return c.refuse(in, badHandshake)
	}
	peer.attempt = nil
	session, holder, signed, err := a.Check(f.Message)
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
	peer.session, peer.mod, peer.holder, peer.plain = session, a.mod, holder, a.plain
	peer.identity, peer.expires = token.Identity, token.Expires
	p.Sealed, p.Secure, p.Identity = true, true, token.Identity
	c.watchExpiry(p)
	c.mods.Answer(a.mod, &wire.SecureAccept{Identity: token.Identity}, protocol.Essential)
	c.log.Debug("player secure", "player", p.ID, "mod", a.mod.Name, "identity", token.Identity)
	if a.mod != in.Mod {
		c.mods.Confirm(a.mod)
	}
	c.announcePlain(p)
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
