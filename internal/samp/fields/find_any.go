package fields

import (
	"strconv"

	"knight/internal/samp/protocol"
)

// FindAny is [Find] for an RPC or a packet. An id is enough, because the stock packets
// have higher ids than all stock RPCs.
func FindAny(from protocol.Sender, name string) (*protocol.Spec, error) {
	const firstPacket = 200
	id, _ := strconv.Atoi(name)
	return Find(from, name, id < firstPacket)
}
