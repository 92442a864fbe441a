package recorder

import (
	"net/netip"
	"testing"

	"knight/internal/samp/raknet"
)

func TestHandshakesOutlastTheAcksOfAFullServer(t *testing.T) {
	addr := func(port uint16) netip.AddrPort { return netip.AddrPortFrom(netip.IPv4Unspecified(), port) }
	request := func(port uint16) timedDatagram {
		return timedDatagram{toServer: true, data: raknet.Obfuscate(nil, []byte{24, 0, 0}, port)}
	}
	ack := raknet.Obfuscate(nil, (&raknet.Datagram{Acks: []raknet.Range{{First: 1, Last: 1}}}).Append(nil), 7777)
	var h handshakes
	h.note(addr(5000), request(7777))
	for port := range uint16(1000) {
		h.note(addr(port), timedDatagram{toServer: true, data: ack})
	}
	h.note(addr(5000), timedDatagram{data: []byte{25, 0}})
	if kept := h.take(addr(5000)); len(kept) != 2 || len(h.open) != 0 {
		t.Errorf("kept %v, and %d others", kept, len(h.open))
	}
	for port := range uint16(1000) {
		h.note(addr(port), request(port))
	}
	for range 1000 {
		h.note(addr(999), request(7777))
	}
	if n := len(h.take(addr(999))); n > maxHandshakeDatagrams || len(h.open) != maxHandshakes-1 || len(h.oldest) != len(h.open) {
		t.Errorf("a flood left %d datagrams, and %d addresses", n, len(h.open))
	}
}
