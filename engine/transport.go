package engine

import (
	"net/netip"

	"knight/internal/logging"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// isState reports whether a packet carries a whole state, so that only the newest is worth handling.
func isState(id byte) bool {
	spec := protocol.Lookup(protocol.Client, protocol.Packet(id))
	return spec != nil && spec.State
}

// isStockRPC is for Spawn and other events that the game sends sequenced with
// its sync. Each counts, also when a later sync has overtaken it.
func isStockRPC(body []byte) bool {
	id, ok := protocol.PeekRPC(body)
	return ok && link.ClassOf(protocol.RPC(id)) == link.Stock
}

func (e *Engine) promiseID(c *raknet.Conn) uint16 {
	s := sessionOf(c)
	s.promise = e.world.Players.Promise()
	if s.promise == nil {
		return 0
	}
	return uint16(s.promise.ID)
}

func (e *Engine) transportConfig() raknet.ListenerConfig {
	w := e.world
	server, limits := &w.Config.Server, w.Config.Limits
	keyPort := uint16(server.PublicPort)
	if keyPort == 0 {
		keyPort = w.Env.Addr().Port()
	}
	return raknet.ListenerConfig{
		Limits: raknet.Limits{
			MessagesPerSecond: limits.MessagesPerSecond, BytesPerSecond: limits.BytesPerSecond,
			FloodTime: limits.FloodTime, SendQueue: limits.SendQueue, Memory: limits.Memory,
			Handshakes: limits.Handshakes, HandshakesPerAddress: limits.HandshakesPerAddress,
			ConnectsPerMinute: limits.ConnectsPerMinute, PasswordTriesPerMinute: limits.PasswordTriesPerMinute,
		},
		KeyPort: keyPort,
		Epoch:   w.Epoch,
		Password: func() []byte {
			return server.Codepage.Encode(nil, w.ServerVars.InForce().Password, protocol.MaxShortText)
		},
		Slot:       e.promiseID,
		Full:       w.Players.Full,
		Banned:     e.hooks.AddressBanned,
		Supersedes: isState,
		Keys:       protocol.PeekKeys,
		TakesLate:  isStockRPC,
		Flooded:    e.flooded,
		Ready:      func(c *raknet.Conn) { e.schedule(sessionOf(c)) },
		Ended:      e.ended,
		Refused:    e.logRefusal,
		Panicked:   w.ReportBug,
	}
}

func (e *Engine) logRefusal(from netip.AddrPort, cause string) {
	if ok, skipped := e.refusalLog.Allow(e.world.Env.Now()); ok {
		e.world.Log.Info("client refused", "address", from, "cause", cause, logging.Skipped(skipped))
	}
}
