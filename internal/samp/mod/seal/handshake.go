// Package seal is the cryptography of the secure channel, for server and bot:
// a Noise handshake, and the session that it leaves.
package seal

import (
	"encoding/binary"
	"io"

	"github.com/flynn/noise"

	"knight/internal/samp/mod/keys"
)

// With XK the client sends the last message, so its proof answers a fresh key of the
// server's, and its token stays hidden even if the server's key leaks later.
var suite = noise.NewCipherSuite(noise.DH25519, noise.CipherChaChaPoly, noise.HashBLAKE2b)

// Binding is what both ends must agree on, or the handshake fails.
type Binding struct {
	// Challenge is the random number with which the server accepted the connection.
	Challenge uint32
	Player    uint16
	Mod       string
}

func (b Binding) prologue() []byte {
	p := binary.LittleEndian.AppendUint32([]byte("knight-secure-1"), b.Challenge)
	p = binary.LittleEndian.AppendUint16(p, b.Player)
	return append(append(p, byte(len(b.Mod))), b.Mod...)
}

// Handshake is one end of a handshake under way. It cannot be used after an error.
type Handshake struct {
	// Terms is the payload of the first message, as the server has read it.
	Terms []byte
	state *noise.HandshakeState
}

func begin(b Binding, own keys.Pair, server []byte, random io.Reader) (*Handshake, error) {
	state, err := noise.NewHandshakeState(noise.Config{
		CipherSuite: suite, Pattern: noise.HandshakeXK, Prologue: b.prologue(), Random: random,
		Initiator: server != nil, PeerStatic: server,
		StaticKeypair: noise.DHKey{Private: own.Secret[:], Public: own.Public[:]},
	})
	return &Handshake{state: state}, err
}

// Open is the client's first step. The terms may be empty.
func Open(b Binding, own keys.Pair, server keys.Public, terms []byte, random io.Reader) (h *Handshake, open []byte, err error) {
	h, err = begin(b, own, server[:], random)
	if err == nil {
		open, _, _, err = h.state.WriteMessage(nil, terms)
	}
	return h, open, err
}

// Reply is the server's first step.
func Reply(b Binding, own keys.Pair, open []byte, random io.Reader) (h *Handshake, reply []byte, err error) {
	h, err = begin(b, own, nil, random)
	if err == nil {
		h.Terms, _, _, err = h.state.ReadMessage(nil, open)
	}
	if err == nil {
		reply, _, _, err = h.state.WriteMessage(nil, nil)
	}
	return h, reply, err
}

// Prove is the client's last step. The token may be empty.
func (h *Handshake) Prove(reply, token []byte) (s *Session, proof []byte, err error) {
	_, _, _, err = h.state.ReadMessage(nil, reply)
	if err != nil {
		return nil, nil, err
	}
	proof, toServer, toClient, err := h.state.WriteMessage(nil, token)
	if err != nil {
		return nil, nil, err
	}
	return &Session{out: toServer.Cipher(), in: toClient.Cipher()}, proof, nil
}

// Check is the server's last step. It returns the key that the client holds, and
// its token, which is yet to be verified.
func (h *Handshake) Check(proof []byte) (s *Session, holder keys.Public, token []byte, err error) {
	token, toServer, toClient, err := h.state.ReadMessage(nil, proof)
	if err != nil {
		return nil, holder, nil, err
	}
	return &Session{out: toClient.Cipher(), in: toServer.Cipher()}, keys.Public(h.state.PeerStatic()), token, nil
}
