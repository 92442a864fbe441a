// Package keys has the keys and tokens of the secure channel, and their files.
package keys

import (
	"crypto/ecdh"
	"crypto/ed25519"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io"
	"math/rand/v2"

	"knight/internal/text/hexkey"
)

// Size is the length of any key, public or secret.
const Size = hexkey.Size

// Kind is what a key is for.
type Kind string

// The kinds. An issuer's key is Ed25519, and the others are X25519.
const (
	Server Kind = "server"
	Client Kind = "client"
	Issuer Kind = "issuer"
)

// Public is the half of a key that may be shown.
type Public [Size]byte

func (p Public) String() string { return hex.EncodeToString(p[:]) }

// ParsePublic reads what String wrote.
func ParsePublic(text string) (Public, error) { return hexkey.Parse[Public](text) }

// ParseList reads public keys with commas or spaces between them.
func ParseList(text string) ([]Public, error) { return hexkey.ParseList[Public](text) }

// Pair is a whole key.
type Pair struct {
	Kind   Kind
	Public Public
	Secret [Size]byte
}

// String leaves the secret out, should a pair ever reach a log.
func (p Pair) String() string { return fmt.Sprintf("%s key %v", p.Kind, p.Public) }

// FromSecret works out the public half.
func FromSecret(kind Kind, secret [Size]byte) Pair {
	if kind == Issuer {
		return Pair{kind, Public(ed25519.NewKeyFromSeed(secret[:]).Public().(ed25519.PublicKey)), secret}
	}
	key, _ := ecdh.X25519().NewPrivateKey(secret[:]) // any 32 bytes will do
	return Pair{kind, Public(key.PublicKey().Bytes()), secret}
}

// Generate makes a key from a source that never fails: crypto/rand's, or [Random].
func Generate(kind Kind, random io.Reader) Pair {
	var secret [Size]byte
	if _, err := io.ReadFull(random, secret[:]); err != nil {
		panic("no randomness for a key: " + err.Error())
	}
	return FromSecret(kind, secret)
}

// Random reads from a machine's generator, which on a real socket is ChaCha8,
// seeded by the system.
type Random struct{ *rand.Rand }

func (r Random) Read(p []byte) (int, error) {
	var word [8]byte
	for i := 0; i < len(p); i += len(word) {
		binary.LittleEndian.PutUint64(word[:], r.Uint64())
		copy(p[i:], word[:])
	}
	return len(p), nil
}
