package flood

import (
	"encoding/binary"
	"net/netip"
	"strconv"

	"knight/internal/samp/query"
	"knight/internal/samp/raknet"
)

// forged returns the victim's address one time in four, and otherwise any of 60,000 addresses.
func (r *Run) forged() netip.AddrPort {
	if r.random.IntN(4) == 0 {
		return r.address(victimHost, r.random.IntN(Ports))
	}
	return r.address(r.random.IntN(forgedHosts), r.random.IntN(Ports))
}

func (r *Run) requestOpen(from netip.AddrPort, answer uint16) {
	r.sendPlain(from, []byte{raknet.IDOpenRequest, byte(answer), byte(answer >> 8)})
}

func guessCookie(r *Run) { r.requestOpen(r.forged(), uint16(r.random.Uint32())) }

// requestCookie asks for a cookie, which Receive sends back.
func requestCookie(r *Run) {
	r.requestOpen(r.address(r.random.IntN(handshakeHosts), r.random.IntN(Ports)), 0)
}

func finishHandshake(r *Run, p *peer) { p.dial(r, Password) }

func guessPassword(r *Run, p *peer) { p.dial(r, strconv.Itoa(r.random.Int())) }

func forgeNoise(r *Run) { r.sendNoise(r.forged()) }

// sendNoise gives every other datagram a good checksum.
func (r *Run) sendNoise(from netip.AddrPort) {
	if noise := r.noise(1 + r.random.IntN(largest)); r.random.IntN(2) == 0 {
		r.sendPlain(from, noise)
	} else {
		r.send(from, noise)
	}
}

func (r *Run) queryHeader(op byte) []byte {
	header := append([]byte("SAMP"), r.server.Addr().AsSlice()...)
	return append(binary.LittleEndian.AppendUint16(header, r.server.Port()), op)
}

func ask(r *Run) {
	ops := [...]byte{query.OpInfo, query.OpRules, query.OpClients, query.OpDetails, query.OpLinks, query.OpPing}
	op := ops[r.random.IntN(len(ops))]
	request := r.queryHeader(op)
	if op == query.OpPing {
		request = append(request, r.noise(4)...)
	}
	r.send(r.forged(), request)
}

func guessRconByQuery(r *Run) {
	request := r.queryHeader(query.OpRcon)
	for _, text := range []string{strconv.Itoa(r.random.Int()), "exit"} {
		request = append(binary.LittleEndian.AppendUint16(request, uint16(len(text))), text...)
	}
	r.send(r.forged(), request)
}
