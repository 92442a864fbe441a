package server

import (
	"net/netip"
	"time"
)

// Receive counts and records a datagram, and passes it to the engine.
func (s *Server) Receive(at time.Time, from netip.AddrPort, datagram []byte) {
	defer s.World.Survive()
	s.World.Meters.Datagrams++
	s.recorder.Received(at, from, datagram)
	s.Engine.Receive(at, from, datagram)
}

// Step runs the engine's step, and measures how long it takes.
func (s *Server) Step(now time.Time) time.Time {
	next := s.Engine.Step(now)
	s.World.Meters.Steps.Observe(s.World.Env.Now().Sub(now))
	return next
}
