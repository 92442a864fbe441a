package customrpc

import (
	"bytes"
	"errors"

	"knight/internal/machine/event"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

var errNeverSealed = errors.New("custom packets are never sealed, so secure: true needs a custom RPC")

type packetID uint8

// argPacketID reads a free packet id, from 94 to 199 or from 213 to 255. Any other throws.
//
//knight:arg PacketId = number
func argPacketID(a vm.Arg) packetID {
	return packetID(freeID(a, "packet ids, 94 to 199 and 213 to 255", rpc.CheckPacketID))
}

func packets(w *world.World) idSpace {
	return idSpace{w.Packets, "HandleCustomPacket", "HandlePacket", true}
}

// HandleCustomPacket works like `HandleCustomRPC`, for a packet id. The payload is all
// that follows the id's byte.
//
//knight:func custom_packets
//knight:ts handler (packet: RPC) => unknown
func HandleCustomPacket(s *vm.Script, id packetID, handler vm.Func, options HandlerOptions) (*bind.Handle, error) {
	if options.Secure {
		return nil, errNeverSealed
	}
	return packets(s.World).setPlain(s, int(id), handler, options)
}

// HandlePacket works like `HandleRPC`, for a packet id.
//
//knight:func custom_packets
//knight:ts handler (packet: RPC) => unknown
func HandlePacket(s *vm.Script, id packetID, handler vm.Func, options ChainOptions) (*bind.Handle, error) {
	if options.Secure {
		return nil, errNeverSealed
	}
	return packets(s.World).addToChain(s, int(id), handler, options)
}

// SendCustomPacket works like `SendCustomRPC`, for a packet id. It sends the id's
// byte, and then the payload.
//
//knight:func custom_packets
func SendCustomPacket(s *vm.Script, target bind.Recipients, id packetID, payload bind.Payload, options SendOptions) (int, error) {
	if options.Secure {
		return 0, errNeverSealed
	}
	return packets(s.World).send(s, target, uint8(id), payload, options)
}

// RemoveCustomPacket removes the plain handler of a packet id, and returns the number
// of handlers removed.
//
//knight:func custom_packets
func RemoveCustomPacket(s *vm.Script, id packetID) int {
	return s.Route(s.World.Packets.Router, int(id)).RemovePlain()
}

// ClearPacketHandlers removes all handlers of a packet id, and returns the number removed.
//
//knight:func custom_packets
func ClearPacketHandlers(s *vm.Script, id packetID) int {
	return s.Route(s.World.Packets.Router, int(id)).Clear()
}

// ListPacketHandlers works like `ListRPCHandlers`, for packet ids.
//
//knight:func custom_packets
func ListPacketHandlers(w *world.World, id bind.Optional[packetID]) []HandlerInfo {
	return listHandlers(packets(w), id)
}

// GetPacketStats works like `GetRPCStats`, for a packet id.
//
//knight:func custom_packets
func GetPacketStats(w *world.World, id packetID) (delivered, sent uint64, dropped map[rpc.Reason]uint64) {
	stats := w.Packets.Stats(int(id))
	return stats.Delivered, stats.Sent, stats.Dropped
}

// OnPacketDropped works like `OnRPCDropped`, for custom packets.
//
//knight:event custom_packets
func OnPacketDropped(w *world.World) *event.List[func(playerid *player.Player, id int, reason rpc.Reason, count int)] {
	return &w.Packets.Dropped
}

// GetPlayerJoinData returns the bytes that the player's mod appended to its ClientJoin
// message. A stock client appends none. Any client can send any bytes, so do not trust
// them.
//
//knight:func custom_packets
func GetPlayerJoinData(playerid *player.Player) []byte { return bytes.Clone(playerid.JoinData) }
