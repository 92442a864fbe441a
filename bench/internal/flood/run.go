package flood

import (
	"encoding/binary"
	"math/rand/v2"
	"net/netip"
	"slices"
	"time"

	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// A flood sends from Ports ports, from FirstPort on, of addresses in Network.
const (
	FirstPort = 20000
	Ports     = 8
)

// Network has a block of 65,536 hosts for each flood. Block 0 is left free.
var Network = netip.MustParsePrefix("10.0.0.0/8")

// The hosts of a block.
const (
	handshakeHosts = 4096
	forgedHosts    = 60000
	newcomerHost   = 65000 // and those after it
	victimHost     = 65534
)

// Run is a flood under way, with honest newcomers who try to join meanwhile.
type Run struct {
	Flood
	// Sent counts datagrams, and Joins the times that anyone got in.
	Sent, Joins int

	server     netip.AddrPort
	block      byte
	transmit   func(from netip.AddrPort, datagram []byte)
	began, now time.Time
	random     *rand.Rand

	peers     map[int]*peer // by host
	members   []*peer
	raw       []*peer
	newcomers []*newcomer
	accounts  []account // by host

	codec                      protocol.Codec
	decoded                    raknet.Datagram
	pool, wideAcks, body, wire []byte
}

// Start begins All[index]. transmit must not keep or change a datagram.
func Start(index int, server netip.AddrPort, now time.Time, transmit func(from netip.AddrPort, datagram []byte)) *Run {
	r := &Run{
		Flood: All[index], server: server, block: byte(1 + index), transmit: transmit, began: now, now: now,
		random: rand.New(rand.NewPCG(1, uint64(index))), peers: map[int]*peer{}, accounts: make([]account, 1<<16),
		wideAcks: wideAcks(server.Port()),
	}
	for len(r.pool) < 1<<16 {
		r.pool = binary.LittleEndian.AppendUint64(r.pool, r.random.Uint64())
	}
	for host := range r.clients {
		r.peers[host] = &peer{host: host, joins: true}
		r.members = append(r.members, r.peers[host])
	}
	return r
}

// Step does what is due, and floods until so many datagrams have been sent in
// all, or nobody is left to send them.
func (r *Run) Step(now time.Time, total int) {
	r.now = now
	for _, n := range r.newcomers {
		n.step(r)
	}
	for _, p := range r.members {
		if p.stage == away && !now.Before(p.wake) && r.Sent < total {
			p.addr = r.address(p.host, p.visits%Ports)
			p.dial(r, Password)
		}
		if p.dialer != nil && !now.Before(p.wake) {
			p.flush(r)
		}
	}
	r.raw = slices.DeleteFunc(r.raw, func(p *peer) bool { return p.stage != raw })
	r.raw = r.raw[max(0, len(r.raw)-mostUnjoined):]
	for r.Sent < total && (r.next != nil || len(r.raw) > 0) {
		if len(r.raw) == 0 || r.next != nil && r.random.IntN(2) == 0 {
			r.next(r)
			continue
		}
		p := r.raw[r.random.IntN(len(r.raw))]
		r.abuse(r, p)
		p.datagrams++
	}
}

// mostUnjoined is how many connections the server keeps without a join. It has dropped older ones.
const mostUnjoined = 1024

// Receive takes what the server sent to any address. It does not keep the datagram.
func (r *Run) Receive(now time.Time, to netip.AddrPort, datagram []byte) {
	ip := to.Addr().As4()
	r.now = now
	if !Network.Contains(to.Addr()) || ip[1] != r.block {
		return
	}
	host := int(binary.BigEndian.Uint16(ip[2:]))
	if i := slices.IndexFunc(r.newcomers, func(n *newcomer) bool { return n.addr == to }); i >= 0 {
		r.newcomers[i].delay(now, datagram)
		return
	}
	r.accounts[host].hear(datagram)
	knocking := r.next != nil && raknet.IsOffline(datagram)
	switch p := r.peers[host]; {
	case r.Forged:
	case knocking && datagram[0] == raknet.IDCookie:
		r.requestOpen(to, binary.LittleEndian.Uint16(datagram[1:])^raknet.CookieStock)
	case knocking && datagram[0] == raknet.IDOpenReply && r.opened != nil && (p == nil || p.addr != to || p.stage == away):
		p = &peer{host: host, addr: to}
		r.peers[host] = p
		r.opened(r, p)
		p.receive(r, datagram)
	case p != nil && p.addr == to:
		p.receive(r, datagram)
	}
}

func (r *Run) address(host, port int) netip.AddrPort {
	ip := [4]byte{Network.Addr().As4()[0], r.block, byte(host >> 8), byte(host)}
	return netip.AddrPortFrom(netip.AddrFrom4(ip), uint16(FirstPort+port))
}

func (r *Run) noise(size int) []byte { return r.pool[r.random.IntN(len(r.pool)-size):][:size] }

func (r *Run) send(from netip.AddrPort, datagram []byte) {
	ip := from.Addr().As4()
	r.accounts[binary.BigEndian.Uint16(ip[2:])].sent += len(datagram)
	r.Sent++
	r.transmit(from, datagram)
}

func (r *Run) sendPlain(from netip.AddrPort, plain []byte) {
	r.wire = raknet.Obfuscate(r.wire[:0], plain, r.server.Port())
	r.send(from, r.wire)
}

func (r *Run) sendDatagram(from netip.AddrPort, d raknet.Datagram) {
	r.body = d.Append(r.body[:0])
	r.sendPlain(from, r.body)
}
