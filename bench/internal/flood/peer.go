package flood

import (
	"fmt"
	"net/netip"
	"time"

	"knight/internal/samp/geom"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

type stage uint8

const (
	away stage = iota
	dialling
	joining
	// A raw peer has stopped using the dialer, and writes its own datagrams.
	raw
	leaving
)

// peer is one connection of a flood, or a newcomer's.
type peer struct {
	host   int
	addr   netip.AddrPort
	stage  stage
	dialer *raknet.Dialer
	// wake is when to flush the dialer or, while away, to come back.
	wake time.Time
	// joins is false for one that stops after the handshake.
	joins, joined bool
	failure       error
	visits        int

	number    uint16
	datagrams int
}

func (p *peer) dial(r *Run, password string) {
	from := p.addr
	p.stage, p.wake, p.joined, p.failure = dialling, r.now, false, nil
	p.visits++
	p.dialer = raknet.Dial(r.now, raknet.DialConfig{
		Server: r.server, Password: []byte(password), Send: func(datagram []byte) { r.send(from, datagram) },
	})
}

func (p *peer) queue(messages ...protocol.Message) {
	for _, m := range messages {
		p.dialer.Conn().Send(link.Encode(new(protocol.Codec), m, protocol.Dialect{}, protocol.Ordered).ToServer())
	}
}

func (p *peer) flush(r *Run) {
	p.wake = p.dialer.Flush(r.now)
	if p.dialer.Done() {
		if p.failure == nil {
			p.failure = p.dialer.Err()
		}
		p.hangUp(r)
	}
}

func (p *peer) hangUp(r *Run) { p.stage, p.dialer, p.wake = away, nil, r.now.Add(r.away) }

func (p *peer) receive(r *Run, datagram []byte) {
	if p.stage == raw {
		p.acknowledge(r, datagram)
	}
	if p.dialer == nil {
		return
	}
	p.dialer.Receive(r.now, datagram)
	conn := p.dialer.Conn()
	if conn != nil && p.stage == dialling && p.joins {
		name := fmt.Sprintf("F%d_%d_%d", r.block, p.host, p.visits)
		p.queue(protocol.NewClientJoin(name, conn.Token(), protocol.Version037, "0.3.7+knight-rpc"))
		p.stage = joining
	}
	for p.stage == joining && conn.Pending() {
		m, _ := conn.Next()
		p.read(r, m)
	}
	p.flush(r)
	if conn != nil && p.stage != away && p.stage != leaving && (p.joined || !p.joins) {
		// The numbers go on from well past the dialer's.
		p.stage, p.dialer, p.number, p.datagrams = raw, nil, 1000, 0
		r.raw = append(r.raw, p)
	}
}

var initGame, rejected = (&protocol.InitGame{}).Kind(), (&protocol.ConnectionRejected{}).Kind()

func (p *peer) read(r *Run, m raknet.Incoming) {
	switch frame, _ := r.codec.Parse(m.Body, m.Bits); frame.Kind {
	case rejected:
		p.failure = fmt.Errorf("the join was refused, with code %v", frame.Payload)
	case initGame:
		r.Joins++
		p.joined = true
		if r.abuse == nil || p.host >= newcomerHost {
			p.stage = leaving
			p.dialer.Conn().Close("left")
			return
		}
		p.queue(&protocol.RequestClass{}, &protocol.RequestSpawn{}, &protocol.Spawn{},
			&protocol.OnFootSync{Pos: spawnPoint, Rot: geom.FromHeading(0), Health: 100})
	}
}

func (p *peer) acknowledge(r *Run, datagram []byte) {
	if raknet.IsOffline(datagram) || r.decoded.Decode(datagram) != nil {
		return
	}
	var acks []raknet.Range
	for _, m := range r.decoded.Messages {
		if m.Reliability >= raknet.Reliable {
			acks = append(acks, raknet.Range{First: m.Number, Last: m.Number})
		}
		if !m.Split && m.Body[0] == raknet.IDDisconnect {
			p.hangUp(r)
		}
	}
	if len(acks) > 0 && !r.neverAcks {
		r.sendDatagram(p.addr, raknet.Datagram{Acks: acks})
	}
}

// send numbers the messages, and sends them once.
func (p *peer) send(r *Run, acks []raknet.Range, messages ...raknet.Message) {
	for i := range messages {
		messages[i].Number = p.number
		p.number++
	}
	r.sendDatagram(p.addr, raknet.Datagram{Acks: acks, Messages: messages})
}
