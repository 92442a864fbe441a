package engine

import (
	"net/netip"

	"knight/internal/logging"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
	"knight/rpc"
)

// superseded are the packets that carry a whole state, so that only the newest
// is worth handling. Bullets and weapon updates are not among them.
var superseded = func() (ids [256]bool) {
	for _, m := range []protocol.Message{
		&protocol.OnFootSync{}, &protocol.DriverSync{}, &protocol.PassengerSync{}, &protocol.SpectatorSync{},
		&protocol.AimSync{}, &protocol.TrailerSync{}, &protocol.StatsUpdate{},
	} {
		ids[m.Kind().ID] = true
	}
	return ids
}()

// isStockRPC is for Spawn and other events that the game sends sequenced with
// its sync. Each counts, also when a later sync has overtaken it.
func isStockRPC(body []byte) bool {
	id, ok := protocol.PeekRPC(body)
	return ok && !rpc.IsFree(int(id)) && id != wire.RPC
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
		Supersedes: func(id byte) bool { return superseded[id] },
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
