// Package digest computes the hashes and HMACs of crypto.subtle off the loop.
package digest

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"fmt"
	"hash"

	"knight/internal/machine"
	"knight/internal/machine/work"
)

// The most digests that may wait, and the most bytes that they may hold.
const queue, memory = 4096, 64 << 20

var hashes = map[string]func() hash.Hash{"SHA-1": sha1.New, "SHA-256": sha256.New, "SHA-384": sha512.New384, "SHA-512": sha512.New}

// Digests belongs to the machine's goroutine.
type Digests struct {
	lane *work.Lane
	held int
}

// New returns an idle Digests.
func New(env machine.Env) *Digests { return &Digests{lane: work.NewLane(env, "digests", 1, queue)} }

// Sum calls done with the hash of data as it is now, or its HMAC if there is a
// key, unless it returns an error.
func (d *Digests) Sum(algorithm string, key, data []byte, done func([]byte, error)) error {
	newHash, size := hashes[algorithm], len(key)+len(data)
	if newHash == nil {
		return fmt.Errorf("there is no hash %s", algorithm)
	}
	if d.held+size > memory {
		return fmt.Errorf("the unfinished digests would hold more than %d bytes", memory)
	}
	key, data = bytes.Clone(key), bytes.Clone(data)
	err := d.lane.Go(func() func() {
		var sum []byte
		err := d.lane.Try(func() error {
			h := newHash()
			if len(key) > 0 {
				h = hmac.New(newHash, key)
			}
			h.Write(data)
			sum = h.Sum(nil)
			return nil
		})
		return func() {
			d.held -= size
			done(sum, err)
		}
	})
	if err == nil {
		d.held += size
	}
	return err
}
