package flood

import (
	"bytes"
	"cmp"
	"strconv"

	"knight/internal/samp/geom"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// largest is about the largest datagram that the server reads.
const largest = 1400

// spawnPoint is that of bench.js, where the honest bots play.
var spawnPoint = geom.Vec3{X: 1958, Y: 1343, Z: 15}

func encode(m protocol.Message) raknet.Message {
	var codec protocol.Codec
	body, bits := codec.Encode(m, protocol.Dialect{})
	return raknet.Message{Reliability: raknet.Reliable, Body: bytes.Clone(body), Bits: bits}
}

func plain(body []byte) raknet.Message {
	return raknet.Message{Reliability: raknet.Reliable, Body: body, Bits: 8 * len(body)}
}

func customRPC(id uint8, payload []byte) raknet.Message {
	body, bits := protocol.AppendRPC(nil, id, payload, 8*len(payload))
	return raknet.Message{Reliability: raknet.Reliable, Body: body, Bits: bits}
}

var (
	echo = customRPC(200, make([]byte, 8))
	ping = encode(&protocol.Command{Text: "/ping 1"})
)

// kinds has each message that a client can send, with values that pass the
// server's checks where zeros would not.
var kinds = func() (all []raknet.Message) {
	samples := map[protocol.Kind]protocol.Message{}
	for _, m := range []protocol.Message{
		&protocol.Chat{Text: "buy gold"}, &protocol.Command{Text: "/ping 1"}, &protocol.RconCommand{Text: "help"},
		&protocol.Death{Killer: protocol.None},
		&protocol.OnFootSync{Pos: spawnPoint, Rot: geom.FromHeading(0), Health: 100},
		&protocol.BulletSync{Weapon: 24, Origin: spawnPoint},
	} {
		samples[m.Kind()] = m
	}
	for spec := range protocol.SentBy(protocol.Client) {
		all = append(all, encode(cmp.Or(samples[spec.Kind], spec.New())))
	}
	return append(all,
		echo, customRPC(230, make([]byte, 300)), plain([]byte{251, 1, 2, 3}), plain([]byte{raknet.IDRPC, 200}), plain([]byte{raknet.IDAskStaticData}),
		customRPC(wire.RPC, wire.Append(nil, wire.NoMod, &wire.Hello{Name: "flood"})),
		customRPC(wire.RPC, wire.Append(nil, 0, &wire.Call{Name: "flood"})),
	)
}()

// repeatKind makes each client send one kind of message, which then uses all of a connection's budget.
func repeatKind(r *Run, p *peer) {
	m := kinds[p.host%len(kinds)]
	p.send(r, nil, m, m, m, m)
}

func guessRcon(r *Run, p *peer) {
	p.send(r, nil, encode(&protocol.RconCommand{Text: "login " + strconv.Itoa(r.random.Int())}))
}

func sendNoise(r *Run, p *peer) { r.sendNoise(p.addr) }

// wideAcks is a datagram full of ranges. They leave out the lowest numbers, so
// that messages stay in flight and each range has to be searched for.
func wideAcks(port uint16) []byte {
	var d raknet.Datagram
	for i := range uint16(largest * 8 / 33) {
		d.Acks = append(d.Acks, raknet.Range{First: 5000 + i, Last: 65535 - i})
	}
	return raknet.Obfuscate(nil, d.Append(nil), port)
}

// ackWidely acks everything now and then, or it would time out first.
func ackWidely(r *Run, p *peer) {
	switch {
	case p.datagrams%2000 == 0:
		p.send(r, []raknet.Range{{First: 0, Last: 65535}})
	case p.datagrams%50 == 0:
		p.send(r, nil, ping)
	default:
		r.send(p.addr, r.wideAcks)
	}
}

// startSplit never sends a first part.
func startSplit(r *Run, p *peer) {
	m := plain(r.noise(largest))
	m.Split, m.SplitID, m.Parts, m.Part = true, uint16(p.datagrams/200), 256, uint32(1+p.datagrams%200)
	p.send(r, nil, m)
}

// early is an ordered message on a channel whose first message never comes.
func (p *peer) early(body []byte) raknet.Message {
	m := plain(body)
	m.Reliability, m.Channel, m.Order = raknet.ReliableOrdered, uint8(8+p.datagrams%24), uint16(1+p.datagrams/24%2000)
	return m
}

func skipAhead(r *Run, p *peer) { p.send(r, nil, p.early(r.noise(largest))) }

func askForReplies(r *Run, p *peer) {
	p.send(r, nil, ping, echo, plain([]byte{raknet.IDAskStaticData}))
}

// fillBuffers makes the server store as much as it allows for a connection that has not joined.
func fillBuffers(r *Run, p *peer) {
	if p.datagrams%4 > 0 {
		p.send(r, nil, p.early(append([]byte{raknet.IDKeepAlive}, r.noise(largest)...)))
		return
	}
	var requests [100]raknet.Message
	request := plain([]byte{raknet.IDAskStaticData})
	for i := range requests {
		requests[i] = request
	}
	p.send(r, nil, requests[:]...)
}
