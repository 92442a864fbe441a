package netstats

import (
	"fmt"

	"knight/internal/samp/raknet"
	"knight/internal/world/player"
)

// Loss is the share of messages that had to be sent again, in percent.
func Loss(s raknet.Stats) float64 {
	return 100 * float64(s.Resends) / float64(max(s.MessagesSent, 1))
}

func describe(s raknet.Stats) string {
	return fmt.Sprintf("Bytes in send buffer: %d\nMessages sent: %d\nBytes sent: %d\nMessages resent: %d\n"+
		"Packetloss: %.1f percent\nMessages received: %d\nBytes received: %d\nMessages received per second: %d\n",
		s.Queued, s.MessagesSent, s.BytesSent, s.Resends, Loss(s), s.MessagesReceived, s.BytesReceived, s.ReceivedPerSecond)
}

// PlayerReport describes one connection, a figure to a line.
func PlayerReport(p *player.Player) string {
	s := p.Conn.Stats()
	return fmt.Sprintf("Ping: %d\n%s", s.Ping.Milliseconds(), describe(s))
}

// Report is [PlayerReport] for all who are connected, added up.
func (n *Stats) Report() string {
	var sum raknet.Stats
	for p := range n.players.All() {
		sum.Add(p.Conn.Stats())
	}
	return fmt.Sprintf("Server Ticks: %d\nPlayers: %d\n%s", n.TickRate(), n.players.Len(), describe(sum))
}
