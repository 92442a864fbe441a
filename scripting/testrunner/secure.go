package testrunner

import (
	"time"

	"knight/client"
	"knight/internal/samp/mod/keys"
)

// keyring replaces the operator's keys, which a test never reads.
type keyring struct{ server, issuer keys.Pair }

func (t *trial) newKey(kind keys.Kind) keys.Pair {
	return keys.Generate(kind, keys.Random{Rand: t.machine.Rand()})
}

func (t *trial) makeKeys() {
	t.keys = keyring{t.newKey(keys.Server), t.newKey(keys.Issuer)}
	t.server.Mods.Secure.Use(t.keys.server, t.keys.issuer.Public)
}

// ShakeHands starts a secure handshake, with a token unless identity is nil. validFor is in
// virtual milliseconds, and the expiry is rounded up to a whole second.
func (m *mod) ShakeHands(identity *string, validFor int64) error {
	t := m.bot.trial
	if m.bot.key == nil {
		m.bot.key = new(t.newKey(keys.Client))
	}
	c := client.Credentials{ServerKey: t.keys.server.Public[:], SecretKey: m.bot.key.Secret[:]}
	if identity != nil {
		var err error
		expires := time.UnixMilli(t.net.Now().UnixMilli() + validFor + 999)
		token := keys.Token{Key: m.bot.key.Public, Identity: *identity, Expires: expires}
		c.Token, err = token.Sign(t.keys.issuer)
		if err != nil {
			return err
		}
	}
	return m.Secure(c)
}
