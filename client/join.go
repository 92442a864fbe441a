package client

import (
	"cmp"

	"knight/internal/samp/protocol"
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
	join := protocol.NewClientJoin(b.options.Name, token, version, text)
	join.Trailer = append(join.Trailer, b.options.JoinData...)
	b.send(join)
}
