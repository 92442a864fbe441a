package link

import (
	"knight/internal/samp/protocol"
	"knight/rpc"
)

// Class says who owns the id of a message.
type Class uint8

// The classes.
const (
	// Stock ids belong to SA-MP or RakNet, even those that neither uses.
	Stock Class = iota
	// CustomRPC and CustomPacket ids belong to the gamemode.
	CustomRPC
	CustomPacket
	// ModChannel is the one RPC that carries Knight's own frames.
	ModChannel
	// Classes is the number of classes.
	Classes
)

// ClassOf returns the class of a kind of message.
func ClassOf(k protocol.Kind) Class {
	switch id := int(k.ID); {
	case !k.RPC && rpc.IsFreePacket(id):
		return CustomPacket
	case !k.RPC || rpc.IsStock(id):
		return Stock
	case rpc.IsFree(id):
		return CustomRPC
	}
	return ModChannel
}
