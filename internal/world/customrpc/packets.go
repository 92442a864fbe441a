package customrpc

import (
	"log/slog"

	"knight/internal/machine/timer"
	"knight/internal/samp/link"
	"knight/internal/world/player"
	"knight/rpc"
)

// NewPackets is [New] for the free packet ids. Their limits and drops count
// apart from those of RPCs, so each player gets a second peer, at first use.
func NewPackets(players *player.Roster, timers *timer.Queue, log *slog.Logger) *RPCs {
	peers := player.NewLastingTable[*rpc.Peer](players)
	peer := func(p *player.Player) *rpc.Peer {
		row := peers.Of(p)
		if *row == nil {
			*row = &rpc.Peer{ID: p.ID, Session: p.Session}
		}
		(*row).Mod = p.Mod // a hello may have changed it
		return *row
	}
	return newRPCs(rpc.NewPacketRouter(), variant{"custom packet dropped", "packet", peer, link.CustomPacket}, players, timers, log)
}
