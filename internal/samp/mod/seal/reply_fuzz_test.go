package seal

import (
	"bytes"
	"testing"
)

// FuzzReply is the client's side of the handshake, which only the server's own reply may pass.
func FuzzReply(f *testing.F) {
	_, _, _, reply, _ := runHandshake(f, nil)
	f.Add(reply)
	f.Fuzz(func(t *testing.T, message []byte) {
		initiator, _, err := Open(binding, clientKey, serverKey.Public, nil, ephemeral(4))
		must(t, err)
		if _, _, err := initiator.Prove(message, nil); (err == nil) != bytes.Equal(message, reply) {
			t.Errorf("%x: %v", message, err)
		}
	})
}
