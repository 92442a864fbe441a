package password

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
)

// whirlState is the hash's matrix of 8 by 8 bytes, a row to a word.
type whirlState [8]uint64

type whirlTables struct {
	box [256]byte
	// mixed is a byte's substitute times the first row of the diffusion matrix.
	mixed [256]uint64
}

var whirl = sync.OnceValue(func() *whirlTables {
	// The S-box is a small network of the 4-bit boxes E, its inverse, and R.
	e := []byte{0x1, 0xB, 0x9, 0xC, 0xD, 0x6, 0xF, 0x3, 0xE, 0x8, 0x7, 0x4, 0xA, 0x2, 0x5, 0x0}
	r := []byte{0x7, 0xC, 0xB, 0xD, 0xE, 0x4, 0x9, 0xF, 0x6, 0x3, 0x8, 0xA, 0x2, 0x5, 0x1, 0x0}
	inverse := func(x byte) byte { return byte(slices.Index(e, x)) }
	double := func(x byte) byte { return x<<1 ^ x>>7*0x1D }
	t := new(whirlTables)
	for i := range 256 {
		high, low := e[i>>4], inverse(byte(i&15))
		middle := r[high^low]
		x := e[high^middle]<<4 | inverse(low^middle)
		x2, x4, x8 := double(x), double(double(x)), double(double(double(x)))
		t.box[i] = x
		t.mixed[i] = binary.BigEndian.Uint64([]byte{x, x, x4, x, x8, x4 ^ x, x2, x8 ^ x})
	}
	return t
})

// round substitutes, shifts the columns, mixes the rows and adds the key.
func (t *whirlTables) round(s, key whirlState) whirlState {
	for row := range 8 {
		for column := range 8 {
			key[row] ^= bits.RotateLeft64(t.mixed[byte(s[(row-column)&7]>>(56-8*column))], -8*column)
		}
	}
	return key
}

// whirlpool is the hash of ISO/IEC 10118-3, which neither Go nor x/crypto has.
func whirlpool(data []byte) (sum []byte) {
	const block, lengthField, rounds = 64, 32, 10
	padded := make([]byte, (len(data)+lengthField)/block*block+block)
	padded[copy(padded, data)] = 0x80
	binary.BigEndian.PutUint64(padded[len(padded)-8:], 8*uint64(len(data)))

	t := whirl()
	var hash whirlState
	for chunk := range slices.Chunk(padded, block) {
		key := hash
		for i := range hash {
			hash[i] ^= binary.BigEndian.Uint64(chunk[8*i:])
		}
		state := hash
		for r := range rounds {
			key = t.round(key, whirlState{binary.BigEndian.Uint64(t.box[8*r:])})
			state = t.round(state, key)
		}
		for i := range hash {
			hash[i] ^= state[i]
		}
	}
	for _, word := range hash {
		sum = binary.BigEndian.AppendUint64(sum, word)
	}
	return sum
}
