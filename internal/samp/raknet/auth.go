package raknet

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
)

// npcResponse is what an NPC answers to any challenge.
const npcResponse = "NPC\x00"

// authResponse is a player's answer to a challenge.
func authResponse(challenge []byte) string {
	digest, response := sha1.Sum(challenge), authMask
	for i := range response {
		response[i] ^= digest[i^3] // each group of four is reversed
	}
	return fmt.Sprintf("%X", response)
}

// authMessage frames a challenge or a response.
func authMessage(text string) []byte {
	return append([]byte{IDAuth, byte(len(text))}, text...)
}

// authText is the inverse of authMessage.
func authText(body []byte) (text []byte, ok bool) {
	if len(body) < 2 || len(body)-2 < int(body[1]) {
		return nil, false
	}
	return body[2:][:body[1]], true
}

func trimNUL(text []byte) []byte { return bytes.TrimSuffix(text, []byte{0}) }

// samePassword compares digests, so that its duration does not show how much of a guess was right.
func samePassword(given, want []byte) bool {
	a, b := sha256.Sum256(trimNUL(given)), sha256.Sum256(want)
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}
