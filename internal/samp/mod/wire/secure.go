package wire

// The ops of the secure channel.
const (
	OpSecureOpen    Op = 0x50
	OpSecureReply   Op = 0x51
	OpSecureProof   Op = 0x52
	OpSecureAccept  Op = 0x53
	OpSecureRefusal Op = 0x54
	OpSealed        Op = 0x55
	OpSecureExpired Op = 0x56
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
