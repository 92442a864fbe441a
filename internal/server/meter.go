package server

import (
	"net/netip"
	"time"
)

// Receive is the engine's, counted and recorded.
func (s *Server) Receive(at time.Time, from netip.AddrPort, datagram []byte) {
	defer s.World.Survive()
	s.World.Meters.Datagrams++
	s.recorder.Received(at, from, datagram)
	s.Engine.Receive(at, from, datagram)
}

// Step is the engine's, timed.
func (s *Server) Step(now time.Time) time.Time {
	next := s.Engine.Step(now)
	s.World.Meters.Steps.Observe(s.World.Env.Now().Sub(now))
	return next
}
