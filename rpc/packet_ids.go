package rpc

import "fmt"

// RakNet numbers its own packets from 0, and SA-MP has one run above them.
const (
	lastRakNetPacket = 93
	firstGamePacket  = 200
	lastGamePacket   = firstGamePacket + len(gamePackets) - 1
)

var rakNetPackets = [lastRakNetPacket + 1]string{
	6: "ping", 7: "offline ping", 8: "offline ping", 9: "pong", 10: "request for static data",
	11: "connection request", 12: "authentication", 20: "RPC", 23: "keep-alive", 24: "open request",
	25: "open reply", 26: "cookie", 29: "failed attempt", 30: "new connection", 31: "server full",
	32: "disconnect", 33: "lost connection", 34: "accepted connection", 36: "ban", 37: "wrong password",
	38: "corrupt datagram", 39: "offline pong", 40: "timestamp", 41: "static data",
}

var gamePackets = [...]string{
	"DriverSync", "RconCommand", "RconResponse", "AimSync", "WeaponsUpdate", "StatsUpdate", "BulletSync",
	"OnFootSync", "MarkersSync", "UnoccupiedSync", "TrailerSync", "PassengerSync", "SpectatorSync",
}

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
		why = "is SA-MP's " + gamePackets[id-firstGamePacket]
	case rakNetPackets[id] != "":
		why = "is RakNet's " + rakNetPackets[id]
	default:
		why = "is reserved by RakNet"
	}
	return fmt.Errorf("packet id %d %s; the free ids are %d-%d and %d-255", id, why, lastRakNetPacket+1, firstGamePacket-1, lastGamePacket+1)
}
