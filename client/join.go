package client

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math/big"
	"strings"

	"knight/internal/protocol"
)

const maxJoinData = 256

func (b *Bot) join(token uint32) {
	version, text := uint32(protocol.Version037), "0.3.7"
	if b.options.DL {
		version, text = protocol.Version03DL, "0.3.DL-R1"
	}
	text = cmp.Or(b.options.Version, text)
	if b.options.ClientMod {
		text += "+knight-rpc"
	}
	b.stage = joining
	b.send(&protocol.ClientJoin{
		Version: version, Mod: 1, Name: b.options.Name, Proof: token ^ version,
		Serial: serial(b.options.Name), ClientVersion: text,
		Trailer: append(binary.LittleEndian.AppendUint32(nil, token^version), b.options.JoinData...),
	})
}

// serial is a multiple of 1001, as servers demand, and the same for one name.
func serial(name string) string {
	sum := sha256.Sum256([]byte(name))
	n := new(big.Int).SetBytes(sum[:20])
	return strings.ToUpper(n.Mul(n, big.NewInt(1001)).Text(16))
}
