package protocol

import (
	"crypto/sha256"
	"encoding/binary"
	"math/big"
	"strings"
)

// NewClientJoin is the join of a retail client, on a connection with this token.
func NewClientJoin(name string, token, version uint32, versionText string) *ClientJoin {
	return &ClientJoin{
		Version: version, Mod: 1, Name: name, Proof: token ^ version,
		Serial: serialOf(name), ClientVersion: versionText,
		Trailer: binary.LittleEndian.AppendUint32(nil, token^version),
	}
}

// serialOf is a multiple of 1001, as servers demand, and the same for one name.
func serialOf(name string) string {
	sum := sha256.Sum256([]byte(name))
	n := new(big.Int).SetBytes(sum[:20])
	return strings.ToUpper(n.Mul(n, big.NewInt(1001)).Text(16))
}
