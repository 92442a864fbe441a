package udp

import (
	"encoding/binary"
	"net"
	"net/netip"
)

// maxSources is how many peers one generation of [sources] holds.
const maxSources = 1 << 14

// sources remembers which of this machine's addresses each peer has dialled. A
// client ignores a reply from any other, and the system would pick one by route.
// A nil *sources is that of a socket with one address, and holds nothing.
//
// When recent is full it becomes older. A peer that is heard or written to moves
// back into recent, so a flood from new addresses pushes out only silent peers.
type sources struct {
	recent, older map[uint64]netip.Addr
}

func newSources(conn *net.UDPConn) *sources {
	if !conn.LocalAddr().(*net.UDPAddr).IP.IsUnspecified() {
		return nil
	}
	return &sources{recent: map[uint64]netip.Addr{}, older: map[uint64]netip.Addr{}}
}

func (s *sources) remember(peer netip.AddrPort, dialled netip.Addr) {
	if s == nil || !dialled.IsValid() {
		return
	}
	key := peerKey(peer)
	if s.recent[key] == dialled {
		return
	}
	if len(s.recent) == maxSources {
		s.recent, s.older = s.older, s.recent
		clear(s.recent)
	}
	s.recent[key] = dialled
}

// of returns the address to send from, or the zero Addr to let the system pick.
func (s *sources) of(peer netip.AddrPort) netip.Addr {
	if s == nil {
		return netip.Addr{}
	}
	key := peerKey(peer)
	dialled, found := s.recent[key]
	if !found {
		dialled = s.older[key]
		s.remember(peer, dialled)
	}
	return dialled
}

func peerKey(peer netip.AddrPort) uint64 {
	ip := peer.Addr().As16()
	return uint64(binary.BigEndian.Uint32(ip[12:]))<<16 | uint64(peer.Port())
}
