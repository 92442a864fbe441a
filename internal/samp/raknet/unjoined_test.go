package raknet

import (
	"net/netip"
	"testing"
	"time"
)

func TestOneAddressCannotTurnThePoolOver(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{Limits: Limits{Handshakes: 3, ConnectsPerMinute: 1000}})
	for port := 1; port <= 3; port++ {
		r.peer(remote(port)).requestOpen()
	}
	slow := r.peer(netip.MustParseAddrPort("203.0.113.1:1"))
	slow.requestOpen()
	opened := 0
	for port := 4; port < 50; port++ {
		if r.peer(remote(port)).requestOpen() != nil {
			opened++
		}
	}
	if opened != pushesAtOnce || r.conns[slow.host.Addr()] == nil {
		t.Errorf("the flood pushed out %d handshakes", opened)
	}
}

// A sender with a forged address can guess a cookie and acks, and so look like a real peer.
func TestLittleIsSentBeforeTheJoin(t *testing.T) {
	r := newRig(t, 1, ListenerConfig{})
	p, sent := r.peer(remote(1)), 0
	r.net.Tap = func(from, _ netip.AddrPort, datagram []byte) bool {
		if from == serverAddr && !IsOffline(datagram) {
			sent += len(datagram)
		}
		return true
	}
	c := p.authenticate()
	p.silent = true
	for range 10 {
		var requests Datagram
		for range 100 {
			requests.Messages = append(requests.Messages, Message{Number: p.number, Reliability: Unreliable, Body: []byte{IDAskStaticData}, Bits: 8})
			p.number++
		}
		p.write(requests.Append(nil))
		r.net.Run(3 * ms)
	}
	r.net.Run(time.Minute)
	if got := int(c.stats.BytesReceived); sent <= got || sent > got+handshakeCredit {
		t.Errorf("%d bytes were sent for %d", sent, got)
	}
}

func TestLittleIsHeldBeforeTheJoin(t *testing.T) {
	body := append([]byte{idData}, make([]byte, 400)...)
	for name, message := range map[string]func(n uint16) Message{
		"unread":  func(uint16) Message { return Message{Reliability: Reliable, Body: body} },
		"early":   func(n uint16) Message { return Message{Reliability: ReliableOrdered, Order: 1 + n, Body: body} },
		"unacked": func(uint16) Message { return Message{Reliability: Reliable, Body: []byte{IDAskStaticData}} },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, 1, ListenerConfig{})
			p := r.peer(remote(1))
			c := p.authenticate()
			r.paused, p.silent = true, true
			for n := range uint16(200) {
				p.put(message(n))
			}
			if held := c.memory(); held < handshakeBytes/2 || held > handshakeBytes+500 {
				t.Errorf("it holds %d bytes", held)
			}
		})
	}
}
