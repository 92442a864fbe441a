package harness

import (
	"bytes"
	"net/netip"
	"strings"
	"time"

	"knight/internal/machine/sim"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// Peer is a bare client. It passes the transport's handshake, and then sends
// only what the test tells it to.
type Peer struct {
	*raknet.Dialer
	Machine *sim.Host
	// Frames are the messages that it has received.
	Frames []protocol.Frame

	h     *Harness
	codec protocol.Codec
}

// PeerAddr returns the nth of some addresses that no bot has.
func PeerAddr(n byte) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{203, 0, 113, n}), 40000)
}

// Dial returns once the handshake has passed or failed. A keyPort of 0 is the server's own.
func (h *Harness) Dial(from netip.AddrPort, keyPort uint16) *Peer {
	p := &Peer{h: h, Machine: h.Net.Host(from)}
	p.Dialer = raknet.Dial(h.Net.Now(), raknet.DialConfig{
		Server: Addr, KeyPort: keyPort,
		Send: func(datagram []byte) { p.Machine.Send(Addr, datagram) },
	})
	p.Machine.Attach(p)
	h.Until("the handshake", func() bool { return p.Conn() != nil || p.Done() })
	return p
}

// Receive is called by the network for each datagram.
func (p *Peer) Receive(at time.Time, _ netip.AddrPort, datagram []byte) {
	p.Dialer.Receive(at, datagram)
}

// Step is called by the network, and returns when to call it again.
func (p *Peer) Step(now time.Time) time.Time {
	for p.Conn() != nil && p.Conn().Pending() {
		m, _ := p.Conn().Next()
		frame, _ := p.codec.Parse(m.Body, m.Bits)
		frame.Payload = bytes.Clone(frame.Payload)
		p.Frames = append(p.Frames, frame)
	}
	return p.Flush(now)
}

// QueueRaw sends any bytes reliably, and lets no time pass.
func (p *Peer) QueueRaw(body []byte, bits int) {
	p.Conn().Send(raknet.Outgoing{Body: bytes.Clone(body), Bits: bits, Reliability: raknet.ReliableOrdered})
	p.Machine.Wake()
}

// Queue sends a stock message reliably, and lets no time pass.
func (p *Peer) Queue(m protocol.Message) { p.QueueRaw(p.codec.Encode(m, protocol.Dialect{})) }

// Send sends a stock message reliably, and settles.
func (p *Peer) Send(m protocol.Message) {
	p.Queue(m)
	p.h.Settle()
}

// JoinMessage returns a join that the server has no reason to refuse.
func (p *Peer) JoinMessage(name string) *protocol.ClientJoin {
	return &protocol.ClientJoin{
		Version: 4057, Mod: 1, Name: name, Proof: p.Conn().Token() ^ 4057, Serial: "3E9000", ClientVersion: "0.3.7",
	}
}

// Payloads returns the payloads of the received RPCs that have the id.
func (p *Peer) Payloads(id uint8) (all [][]byte) {
	for _, frame := range p.Frames {
		if frame.Kind.RPC && frame.Kind.ID == id {
			all = append(all, frame.Payload)
		}
	}
	return all
}

// QueryHeader starts every query. The server only echoes the address in it, so any will do.
const QueryHeader = "SAMP\x0a\x00\x00\x01\x61\x1e"

// Query sends a query n times at once, and returns what follows the opcode in each reply.
func (h *Harness) Query(from netip.AddrPort, request string, n int) (bodies []string) {
	h.t.Helper()
	h.Net.Tap = func(_, to netip.AddrPort, datagram []byte) bool {
		if to == from {
			body, ok := strings.CutPrefix(string(datagram), QueryHeader+request[:1])
			if !ok {
				h.t.Errorf("the reply %q does not repeat the header", datagram)
			}
			bodies = append(bodies, body)
		}
		return true
	}
	for range n {
		h.Net.Host(from).Send(Addr, []byte(QueryHeader+request))
	}
	h.Net.Run(5 * time.Millisecond)
	h.Net.Tap = nil
	return bodies
}
