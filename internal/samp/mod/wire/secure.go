package wire

import "crypto/sha256"

// The ops of the secure channel.
const (
	OpSecureOpen    Op = 0x50
	OpSecureReply   Op = 0x51
	OpSecureProof   Op = 0x52
	OpSecureAccept  Op = 0x53
	OpSecureRefusal Op = 0x54
	OpSealed        Op = 0x55
	OpSecureExpired Op = 0x56
	OpSecurePlain   Op = 0x57
)

// Sealable reports whether a frame travels sealed once its mod is secure. The
// rest is what a mod that has lost its session needs to get another.
func (op Op) Sealable() bool {
	switch op {
	case OpHello, OpWelcome, OpRefusal, OpSecureOpen, OpSecureReply, OpSecureProof, OpSecureRefusal, OpSealed:
		return false
	}
	return true
}

// SecureOpen is the first Noise message, from the mod.
type SecureOpen struct{ Message []byte }

// Op implements [Frame].
func (*SecureOpen) Op() Op { return OpSecureOpen }

// Code implements [Frame].
func (f *SecureOpen) Code(c *Coder) { c.B16(&f.Message) }

// Terms are the payload of the first Noise message, so nobody on the network can change them.
// A mod may leave them out.
type Terms struct {
	// Hello is the [HelloDigest] of the mod's hello.
	Hello [sha256.Size]byte
	// Restarted says that the mod has no keys, so the hello that it means is its newest plain one.
	Restarted bool
	SecurePlain
}

// HelloDigest returns the hash of a whole hello frame, envelope included.
func HelloDigest(frame []byte) [sha256.Size]byte { return sha256.Sum256(frame) }

func (t *Terms) code(c *Coder) {
	for i := range t.Hello {
		c.U8(&t.Hello[i])
	}
	c.Bool(&t.Restarted)
	t.Code(c)
}

// Bytes returns the terms as the handshake carries them.
func (t *Terms) Bytes() []byte {
	var c Coder
	t.code(&c)
	return c.buf
}

// ParseTerms returns nil for an empty payload.
func ParseTerms(payload []byte) (*Terms, error) {
	if len(payload) == 0 {
		return nil, nil
	}
	t, c := new(Terms), Coder{reading: true, buf: payload}
	t.code(&c)
	return t, c.err
}

// SecurePlain lists the custom RPCs that the player's other mods read, and that the server
// therefore sends unencrypted. It replaces the last list, and counts only when sealed.
type SecurePlain struct{ IDs []uint8 }

// Op implements [Frame].
func (*SecurePlain) Op() Op { return OpSecurePlain }

// Code implements [Frame].
func (f *SecurePlain) Code(c *Coder) { List(c, &f.IDs, c.U8) }

// SecureReply is the second, from the server.
type SecureReply struct{ Message []byte }

// Op implements [Frame].
func (*SecureReply) Op() Op { return OpSecureReply }

// Code implements [Frame].
func (f *SecureReply) Code(c *Coder) { c.B16(&f.Message) }

// SecureProof is the third, which hides the mod's key and token.
type SecureProof struct{ Message []byte }

// Op implements [Frame].
func (*SecureProof) Op() Op { return OpSecureProof }

// Code implements [Frame].
func (f *SecureProof) Code(c *Coder) { c.B16(&f.Message) }

// SecureAccept ends a handshake that worked. It counts only when sealed.
type SecureAccept struct{ Identity string }

// Op implements [Frame].
func (*SecureAccept) Op() Op { return OpSecureAccept }

// Code implements [Frame].
func (f *SecureAccept) Code(c *Coder) { c.S8(&f.Identity) }

// SecureRefusal ends a handshake that did not.
type SecureRefusal struct{ Reason string }

// Op implements [Frame].
func (*SecureRefusal) Op() Op { return OpSecureRefusal }

// Code implements [Frame].
func (f *SecureRefusal) Code(c *Coder) { c.S8(&f.Reason) }

// SecureExpired asks a mod for a handshake with a new token. It counts only when sealed.
type SecureExpired struct{}

// Op implements [Frame].
func (*SecureExpired) Op() Op { return OpSecureExpired }

// Code implements [Frame].
func (*SecureExpired) Code(*Coder) {}

// Sealed is an encrypted RPC: a custom one, or a frame of this channel.
type Sealed struct {
	Nonce      uint64
	Ciphertext []byte
}

// Op implements [Frame].
func (*Sealed) Op() Op { return OpSealed }

// Code implements [Frame].
func (f *Sealed) Code(c *Coder) {
	c.U64(&f.Nonce)
	c.Rest(&f.Ciphertext)
}
