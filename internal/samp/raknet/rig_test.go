package raknet

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/internal/machine/sim"
)

const (
	idData = 20
	idSync = 207
	ms     = time.Millisecond
)

var (
	serverAddr = netip.MustParseAddrPort("192.0.2.1:7777")
	everyday   = Limits{MessagesPerSecond: 500, BytesPerSecond: 128 << 10, FloodTime: 10 * time.Second}
)

// remote is a port on one machine that is not loopback.
func remote(port int) netip.AddrPort {
	return netip.AddrPortFrom(netip.MustParseAddr("198.51.100.7"), uint16(port))
}

func loopback(port int) netip.AddrPort {
	return netip.AddrPortFrom(netip.MustParseAddr("127.0.0.1"), uint16(port))
}

// numbered is a message that carries its place in a series.
func numbered(id byte, n, size int, r Reliability) Outgoing {
	body := binary.LittleEndian.AppendUint32([]byte{id}, uint32(n))
	for len(body) < size {
		body = append(body, byte(len(body)*7+len(body)/251+n))
	}
	return Outgoing{Body: body, Bits: 8 * len(body), Reliability: r, Channel: 2}
}

// received is what one end has read from its inboxes.
type received struct {
	got    []Incoming
	paused bool
}

func (m *received) drain(c *Conn) {
	for c != nil && !m.paused && c.Pending() {
		in, _ := c.Next()
		in.Body = bytes.Clone(in.Body)
		m.got = append(m.got, in)
	}
}

func (m *received) series(id byte) (numbers []int) {
	for _, in := range m.got {
		if in.Body[0] == id {
			numbers = append(numbers, int(binary.LittleEndian.Uint32(in.Body[1:])))
		}
	}
	return numbers
}

func wantSeries(t *testing.T, got []int, count int) {
	t.Helper()
	for i, n := range got {
		if n != i {
			t.Fatalf("message %d came in place %d", n, i)
		}
	}
	if len(got) != count {
		t.Fatalf("%d of %d messages came", len(got), count)
	}
}

// rig is a listener on a simulated network.
type rig struct {
	*Listener
	received
	t        *testing.T
	net      *sim.Network
	host     *sim.Host
	ready    int
	ends     map[netip.AddrPort][]End
	refusals []string
}

func newRig(t *testing.T, seed uint64, cfg ListenerConfig) *rig {
	r := &rig{t: t, net: sim.New(seed), ends: map[netip.AddrPort][]End{}}
	cfg.Ready = func(c *Conn) { r.ready++; r.drain(c) }
	cfg.Ended = func(c *Conn, end End) { r.ends[c.Addr()] = append(r.ends[c.Addr()], end) }
	cfg.Refused = func(_ netip.AddrPort, cause string) { r.refusals = append(r.refusals, cause) }
	r.host = r.net.Host(serverAddr)
	r.Listener = NewListener(r.host, cfg)
	r.host.Attach(r)
	return r
}

func (r *rig) Step(now time.Time) time.Time {
	next := r.Flush(now)
	if due(next, now) {
		r.t.Fatalf("the listener asks for a flush %v ago", now.Sub(next))
	}
	return next
}

// send queues messages that must be taken.
func (r *rig) send(c *Conn, messages ...Outgoing) {
	r.t.Helper()
	for _, m := range messages {
		if !c.Send(m) {
			r.t.Fatalf("a message of %d bytes was refused; end: %v", len(m.Body), c.end)
		}
	}
	if owner, ok := c.Owner.(*client); ok {
		owner.host.Wake()
	}
	r.host.Wake()
}

func (r *rig) sendSeries(c *Conn, count, size int) {
	r.t.Helper()
	for i := range count {
		r.send(c, numbered(idData, i, size, ReliableOrdered))
	}
}

func (r *rig) await(limit time.Duration, what string, cond func() bool) {
	r.t.Helper()
	if !r.net.RunUntil(limit, cond) {
		r.t.Fatalf("after %v, still waiting for %s; ends: %v", limit, what, r.ends)
	}
}

func (r *rig) wantEnd(addr netip.AddrPort, kind EndKind, cause string) {
	r.t.Helper()
	if e := r.ends[addr]; len(e) != 1 || e[0].Kind != kind || !strings.Contains(e[0].Cause, cause) {
		r.t.Fatalf("ends %v, want one of kind %d with %q", e, kind, cause)
	}
}

func (r *rig) wantNoEnd() {
	r.t.Helper()
	if len(r.ends) > 0 {
		r.t.Fatalf("ended: %v", r.ends)
	}
}

// client is a Dialer on the rig's network.
type client struct {
	*Dialer
	received
	host *sim.Host
}

func (c *client) Receive(at time.Time, _ netip.AddrPort, datagram []byte) {
	c.Dialer.Receive(at, datagram)
	c.drain(c.Conn())
}

func (c *client) Step(now time.Time) time.Time { return c.Flush(now) }

func (r *rig) dial(addr netip.AddrPort, password string) *client {
	c := &client{host: r.net.Host(addr)}
	c.Dialer = Dial(r.net.Now(), DialConfig{
		Server: serverAddr, Password: []byte(password), Epoch: r.cfg.Epoch,
		Send: func(datagram []byte) { c.host.Send(serverAddr, datagram) },
	})
	c.host.Attach(c)
	return c
}

// outcome dials, and returns nil once accepted.
func (r *rig) outcome(addr netip.AddrPort, password string) error {
	r.t.Helper()
	c := r.dial(addr, password)
	r.await(20*time.Second, "an outcome", func() bool { return c.Conn() != nil || c.Done() })
	return c.Err()
}

// join returns both ends of an admitted connection.
func (r *rig) join(addr netip.AddrPort) (*client, *Conn) {
	r.t.Helper()
	c := r.dial(addr, "")
	r.await(20*time.Second, "the handshake", func() bool {
		return c.Conn() != nil && r.conns[addr].slot.heartbeatStarted && r.conns[addr].out.idle()
	})
	c.Conn().Owner = c
	r.conns[addr].Admit()
	return c, r.conns[addr]
}

// peer is a client that is scripted datagram by datagram. It acks what it hears.
type peer struct {
	*rig
	host    *sim.Host
	number  uint16
	silent  bool
	offline [][]byte
	heard   [][]byte
	acks    map[uint16]int
}

func (r *rig) peer(addr netip.AddrPort) *peer {
	p := &peer{rig: r, host: r.net.Host(addr), acks: map[uint16]int{}}
	p.host.Attach(p)
	return p
}

func (p *peer) Step(time.Time) (never time.Time) { return never }

func (p *peer) Receive(_ time.Time, _ netip.AddrPort, datagram []byte) {
	datagram = bytes.Clone(datagram)
	if IsOffline(datagram) {
		p.offline = append(p.offline, datagram)
		return
	}
	var d, reply Datagram
	if err := d.Decode(datagram); err != nil || len(datagram) > maxDatagram {
		p.t.Fatalf("the server sent %d bytes: %v", len(datagram), err)
	}
	for _, ack := range d.Acks {
		for n := int(ack.First); n <= int(ack.Last); n++ {
			p.acks[uint16(n)]++
		}
	}
	for _, m := range d.Messages {
		p.heard = append(p.heard, m.Body)
		if m.Reliability.reliable() && !p.silent {
			reply.Acks = append(reply.Acks, Range{m.Number, m.Number})
		}
	}
	if reply.Acks != nil {
		p.write(reply.Append(nil))
	}
}

func (p *peer) write(plain []byte) {
	p.host.Send(serverAddr, Obfuscate(nil, plain, serverAddr.Port()))
}

// ask sends an open request and returns the reply, if any.
func (p *peer) ask(value uint16) []byte {
	p.offline = nil
	p.write([]byte{IDOpenRequest, byte(value), byte(value >> 8)})
	p.net.Run(3 * ms)
	return slices.Concat(p.offline...)
}

func (p *peer) cookie() uint16      { return binary.LittleEndian.Uint16(p.ask(0)[1:]) }
func (p *peer) requestOpen() []byte { return p.ask(p.cookie() ^ CookieStock) }

// put sends a message under the next number, and reports whether it was acked.
func (p *peer) put(m Message) bool {
	m.Number = p.number
	p.number++
	return p.repeat(m)
}

// repeat is put with the number that m has.
func (p *peer) repeat(m Message) bool {
	if m.Bits == 0 {
		m.Bits = 8 * len(m.Body)
	}
	before := p.acks[m.Number]
	p.write((&Datagram{Messages: []Message{m}}).Append(nil))
	p.net.Run(3 * ms)
	return p.acks[m.Number] > before
}

func (p *peer) say(body ...byte) bool { return p.put(Message{Reliability: Reliable, Body: body}) }

// all returns the bodies heard with this id, resends included.
func (p *peer) all(id byte) [][]byte {
	return slices.DeleteFunc(slices.Clone(p.heard), func(body []byte) bool { return body[0] != id })
}

func (p *peer) answer() []byte {
	challenge, _ := authText(p.all(IDAuth)[0])
	return authMessage(authResponse(trimNUL(challenge)))
}

// authenticate goes as far as being accepted.
func (p *peer) authenticate() *Conn {
	p.requestOpen()
	p.say(IDRequest)
	p.say(p.answer()...)
	return p.conns[p.host.Addr()]
}

func (r *rig) admittedPeer(addr netip.AddrPort) (*peer, *Conn) {
	p := r.peer(addr)
	c := p.authenticate()
	p.say(appendAddr([]byte{IDConnected}, serverAddr)...)
	c.Admit()
	return p, c
}
