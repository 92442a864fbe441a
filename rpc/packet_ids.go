package rpc

import "fmt"

// RakNet numbers its own packets from 0, and SA-MP has one run above them.
const (
	lastRakNetPacket = 93
	firstGamePacket  = 200
	lastGamePacket   = 212
)

// IsFreePacket reports whether neither RakNet nor SA-MP uses a packet id.
func IsFreePacket(id int) bool {
	return id > lastRakNetPacket && id < firstGamePacket || id > lastGamePacket && id <= 255
}

// CheckPacketID says who owns a packet id that is not free, and which ids are.
func CheckPacketID(id int) error {
	var why string
	switch {
	case IsFreePacket(id):
		return nil
	case id < 0 || id > 255:
		why = "is out of range"
	case id >= firstGamePacket:
		why = "is SA-MP's " + gamePackets[id]
	case rakNetPackets[id] != "":
		why = "is RakNet's " + rakNetPackets[id]
	default:
		why = "is reserved by RakNet"
	}
	return fmt.Errorf("packet id %d %s; the free ids are %d-%d and %d-255", id, why, lastRakNetPacket+1, firstGamePacket-1, lastGamePacket+1)
}
