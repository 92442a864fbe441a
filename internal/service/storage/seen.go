package storage

import (
	"hash/maphash"

	"knight/internal/service/storage/spool"
)

// seenKeys is how many keys are remembered at least, and half of the most.
const seenKeys = 1 << 16

// seenValues remembers what this server last found under each key, so that a
// spooled write can tell whether another has written the key since.
type seenValues struct {
	seed          maphash.Seed
	recent, older map[uint64][2]spool.Checksum
}

// of returns the value that was last seen, and one that a transaction may have put in its place.
func (v *seenValues) of(key string) []spool.Checksum {
	hash := maphash.String(v.seed, key)
	sums, known := v.recent[hash]
	if !known {
		sums, known = v.older[hash]
	}
	switch {
	case !known:
		return nil
	case sums[0] == sums[1]:
		return sums[:1]
	}
	return sums[:]
}

// saw notes a key's value. Inside a transaction, committed is false.
func (v *seenValues) saw(key string, value []byte, committed bool) {
	sum := spool.ChecksumOf(value)
	sums := [2]spool.Checksum{sum, sum}
	if !committed {
		if before := v.of(key); before != nil {
			sums[0] = before[0]
		}
	}
	if v.recent == nil || len(v.recent) == seenKeys {
		v.recent, v.older = map[uint64][2]spool.Checksum{}, v.recent
	}
	v.recent[maphash.String(v.seed, key)] = sums
}
