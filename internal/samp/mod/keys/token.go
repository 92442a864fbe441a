package keys

import (
	"crypto/ed25519"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

const (
	tokenVersion = 1
	// tokenDomain keeps a signature from meaning anything in another protocol.
	tokenDomain = "knight-token\x00"
	maxIdentity = 128
	// tokenHead is the version, key, expiry and the count of the identity.
	tokenHead = 1 + Size + 8 + 1
	// lastExpiry is the end of the year 9999.
	lastExpiry = 253402300799
)

// Why a token is refused.
var (
	ErrToken   = errors.New("the token is malformed, or of a later version")
	ErrForged  = errors.New("no trusted issuer has signed the token")
	ErrStolen  = errors.New("the token is for another key")
	ErrExpired = errors.New("the token has expired")
)

// Token is an issuer's signed statement that whoever holds a client key has an identity.
type Token struct {
	Key      Public
	Identity string
	// Expires is kept in whole seconds.
	Expires time.Time
}

func (t Token) check() error {
	if n := len(t.Identity); n == 0 || n > maxIdentity || !utf8.ValidString(t.Identity) || strings.ContainsFunc(t.Identity, unicode.IsControl) {
		return fmt.Errorf("an identity is 1 to %d bytes of UTF-8 without control characters, and %.40q is not", maxIdentity, t.Identity)
	}
	if s := t.Expires.Unix(); s < 0 || s > lastExpiry {
		return errors.New("an expiry lies between the years 1970 and 9999")
	}
	return nil
}

// Sign returns the token as a client presents it.
func (t Token) Sign(issuer Pair) ([]byte, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	body := append([]byte{tokenVersion}, t.Key[:]...)
	body = binary.LittleEndian.AppendUint64(body, uint64(t.Expires.Unix()))
	body = append(append(body, byte(len(t.Identity))), t.Identity...)
	return append(body, ed25519.Sign(ed25519.NewKeyFromSeed(issuer.Secret[:]), signed(body))...), nil
}

func signed(body []byte) []byte { return append([]byte(tokenDomain), body...) }

// parseToken checks the form alone.
func parseToken(data []byte) (Token, error) {
	if len(data) < tokenHead || data[0] != tokenVersion || len(data) != tokenHead+int(data[tokenHead-1])+ed25519.SignatureSize {
		return Token{}, ErrToken
	}
	t := Token{
		Key:      Public(data[1:]),
		Expires:  time.Unix(int64(min(binary.LittleEndian.Uint64(data[1+Size:]), lastExpiry+1)), 0),
		Identity: string(data[tokenHead : len(data)-ed25519.SignatureSize]),
	}
	if t.check() != nil {
		return Token{}, ErrToken
	}
	return t, nil
}

// Verify reads a token from someone who has proved that they hold a key.
func Verify(data []byte, holder Public, issuers []Public, now time.Time) (Token, error) {
	t, err := parseToken(data)
	if err != nil {
		return Token{}, err
	}
	end := len(data) - ed25519.SignatureSize
	message, signature := signed(data[:end]), data[end:]
	switch {
	case !slices.ContainsFunc(issuers, func(issuer Public) bool { return ed25519.Verify(issuer[:], message, signature) }):
		return Token{}, ErrForged
	case t.Key != holder:
		return Token{}, ErrStolen
	case !now.Before(t.Expires):
		return Token{}, ErrExpired
	}
	return t, nil
}
