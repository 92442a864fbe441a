package protocol

import (
	"cmp"
	"encoding/binary"
)

// PeekKeys reads the controls of a client's movement sync without decoding it.
// The result differs whenever a key does, or the side to which the stick is held.
func PeekKeys(body []byte) (keys uint32, ok bool) {
	// The stick's two axes and the keys lie together. A spectator has no extra key.
	var stick, extraKey int
	switch Packet(body[0]) {
	case (*OnFootSync)(nil).Kind():
		stick, extraKey = 1, 37
	case (*DriverSync)(nil).Kind():
		stick, extraKey = 3, 55
	case (*PassengerSync)(nil).Kind():
		stick, extraKey = 7, 4
	case (*SpectatorSync)(nil).Kind():
		stick = 1
	default:
		return 0, false
	}
	if len(body) < stick+6 || len(body) <= extraKey {
		return 0, false
	}
	side := func(at int) uint32 { return uint32(cmp.Compare(int16(binary.LittleEndian.Uint16(body[at:])), 0)) & 3 }
	keys = uint32(binary.LittleEndian.Uint16(body[stick+4:])) | side(stick)<<18 | side(stick+2)<<20
	if extraKey != 0 {
		keys |= uint32(body[extraKey]>>6) << 16
	}
	return keys, true
}

// PeekRPC returns the id of a message that is an RPC.
func PeekRPC(body []byte) (id uint8, ok bool) {
	if len(body) > timestampBytes && body[0] == packetTimestamp {
		body = body[timestampBytes:]
	}
	if len(body) < 2 || body[0] != packetRPC {
		return 0, false
	}
	return body[1], true
}
