package client

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"time"

	"knight/internal/machine"
	"knight/internal/machine/timer"
	"knight/internal/samp/mod/keys"
	"knight/internal/samp/mod/seal"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// handshakeLimit outlasts a reload, during which the server answers nothing.
const handshakeLimit = 30 * time.Second

// Why the secure channel could not be used.
var (
	ErrSecuring  = errors.New("the bot's secure handshake is still under way")
	ErrNotSecure = errors.New("the secure handshake failed")
)

// Credentials are what a mod brings to the secure channel.
type Credentials struct {
	// ServerKey is the public key that the server must hold: 32 bytes of X25519.
	ServerKey []byte
	// SecretKey is the bot's own, of the same kind. If it is nil, the bot makes
	// one, and keeps it for later handshakes.
	SecretKey []byte
	// Token proves an identity, if it was issued for that key. It may be nil.
	Token []byte
}

// Secured tells that the handshake has worked. Identity is "" without a token.
type Secured struct{ Identity string }

// SecureFailed tells that the handshake has failed. Reason is the server's, such as
// "token_expired", or else "bad_handshake" or "timeout".
type SecureFailed struct{ Reason string }

// SecureExpired tells that the session has ended with its token. Traffic stays
// sealed, but the server does not count it as secure until [Mod.Secure] has shown
// a new token for the same identity.
type SecureExpired struct{}

func (Secured) event()       {}
func (SecureFailed) event()  {}
func (SecureExpired) event() {}

// security is the bot's end of the secure channel.
type security struct {
	own     *keys.Pair
	link    *sealedLink // nil until a handshake has worked
	attempt *attempt
	// replaced is the link before the last handshake. It only tells late frames from forged ones.
	replaced *sealedLink
	// forOthers are the ids given to [Bot.LeavePlain].
	forOthers []uint8
	identity  string
	failure   error // of the last attempt, or the expiry that followed it
}

// attempt is a handshake under way. Its link has a session once the proof is sent.
type attempt struct {
	link      sealedLink
	handshake *seal.Handshake
	token     []byte
	deadline  *timer.Timer
}

// Secure starts a handshake. Once it has worked, all of the bot's custom RPCs
// and this mod's frames are sealed. It does not wait: [Secured] or
// [SecureFailed] follows, or see [Bot.WaitSecure]. Until then, custom RPCs fail
// with [ErrSecuring], as do the calls, blobs and streams of a mod not yet secure.
func (m *Mod) Secure(c Credentials) error {
	if len(c.ServerKey) != keys.Size || (c.SecretKey != nil && len(c.SecretKey) != keys.Size) {
		return fmt.Errorf("a key has %d bytes", keys.Size)
	}
	if c.Token != nil && c.SecretKey == nil {
		return errors.New("a token needs the secret key that it was issued for")
	}
	return m.try(func() error {
		b, s := m.bot, &m.bot.security
		if s.attempt != nil {
			return ErrSecuring
		}
		binding := seal.Binding{Challenge: b.dialer.Conn().Token(), Player: uint16(b.id), Mod: m.Name()}
		terms := wire.Terms{Hello: wire.HelloDigest(wire.Append(nil, wire.NoMod, &m.hello)), Restarted: s.link == nil}
		terms.IDs = s.plainFor(m)
		handshake, open, err := seal.Open(binding, b.ownKey(c.SecretKey), keys.Public(c.ServerKey), terms.Bytes(), b.random())
		if err != nil {
			return fmt.Errorf("the server's key is not usable: %w", err)
		}
		s.attempt = &attempt{link: sealedLink{mod: m, plain: terms.IDs}, handshake: handshake, token: bytes.Clone(c.Token)}
		s.attempt.deadline = b.timers.After(handshakeLimit, func() { b.secureFailed("timeout") })
		m.send(&wire.SecureOpen{Message: open}, protocol.Ordered)
		return nil
	})
}

// WaitSecure waits for the end of the latest handshake, and returns the
// identity that the server has accepted. It fails once that has expired.
func (b *Bot) WaitSecure(ctx context.Context) (identity string, err error) {
	s := &b.security
	if ended := b.wait(ctx, func() bool {
		identity, err = s.identity, s.failure
		return s.attempt == nil && (s.link != nil || err != nil)
	}); ended != nil {
		return "", ended
	}
	return identity, err
}

// random is seeded on a simulated network, so that a seed replays.
func (b *Bot) random() io.Reader {
	if env, ok := b.link.(machine.Env); ok {
		return keys.Random{Rand: env.Rand()}
	}
	return rand.Reader
}

func (b *Bot) ownKey(secret []byte) keys.Pair {
	if secret != nil {
		return keys.FromSecret(keys.Client, [keys.Size]byte(secret))
	}
	if b.security.own == nil {
		b.security.own = new(keys.Generate(keys.Client, b.random()))
	}
	return *b.security.own
}

func (b *Bot) endAttempt(failure error, e Event) {
	s := &b.security
	s.attempt.deadline.Stop()
	s.attempt, s.failure = nil, failure
	b.tellPlain()
	b.emit(e)
}

func (b *Bot) secureFailed(reason string) {
	b.endAttempt(fmt.Errorf("%w: %s", ErrNotSecure, reason), SecureFailed{Reason: reason})
}

func (b *Bot) secureExpired() {
	b.security.identity, b.security.failure = "", fmt.Errorf("%w: token_expired", ErrNotSecure)
	b.emit(SecureExpired{})
}

func (m *Mod) takeSecureReply(f *wire.SecureReply) {
	a := m.bot.security.attempt
	if a == nil || a.link.mod != m || a.link.Session != nil {
		return
	}
	session, proof, err := a.handshake.Prove(f.Message, a.token)
	if err != nil {
		m.bot.secureFailed("bad_handshake")
		return
	}
	a.link.Session = session
	m.send(&wire.SecureProof{Message: proof}, protocol.Ordered)
}

func (m *Mod) takeSecureRefusal(f *wire.SecureRefusal) {
	if a := m.bot.security.attempt; a != nil && a.link.mod == m {
		if wire.CheckName(f.Reason) != nil {
			f.Reason = "bad_handshake"
		}
		m.bot.secureFailed(f.Reason)
	}
}

func init() {
	onModFrame((*Mod).takeSecureReply)
	onModFrame((*Mod).takeSecureRefusal)
}
