package recorder

import (
	"bytes"
	"net/netip"
	"slices"
)

const (
	maxHandshakes = 256
	// A handshake and a join are about a dozen datagrams, and 500 bytes.
	maxHandshakeDatagrams = 128
	maxHandshakeBytes     = 16 << 10
)

// opens tells a connection's first datagram from an ack, which is as long. The
// first byte after the checksum is scrambled alike for every port.
func opens(datagram []byte) bool {
	const size, scrambledOpenRequest = 4, 0x1E
	return len(datagram) == size && datagram[1] == scrambledOpenRequest
}

// handshakes keeps what newcomers send and get until they tell their names.
type handshakes struct {
	open   map[netip.AddrPort]*handshake
	oldest []netip.AddrPort
}

type handshake struct {
	datagrams []timedDatagram
	bytes     int
}

func (h *handshakes) note(addr netip.AddrPort, p timedDatagram) {
	s := h.open[addr]
	if s == nil {
		if !p.toServer || !opens(p.data) {
			return
		}
		if h.open == nil {
			h.open = map[netip.AddrPort]*handshake{}
		}
		if len(h.oldest) == maxHandshakes {
			h.take(h.oldest[0])
		}
		s = new(handshake)
		h.open[addr], h.oldest = s, append(h.oldest, addr)
	}
	s.bytes += len(p.data)
	if s.bytes > maxHandshakeBytes || len(s.datagrams) == maxHandshakeDatagrams {
		h.take(addr)
		return
	}
	p.data = bytes.Clone(p.data)
	s.datagrams = append(s.datagrams, p)
}

// take forgets an address, and returns its datagrams.
func (h *handshakes) take(addr netip.AddrPort) []timedDatagram {
	s := h.open[addr]
	if s == nil {
		return nil
	}
	delete(h.open, addr)
	h.oldest = slices.DeleteFunc(h.oldest, func(other netip.AddrPort) bool { return other == addr })
	return s.datagrams
}
