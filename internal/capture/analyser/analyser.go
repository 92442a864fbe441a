// Package analyser turns captured datagrams into named messages and fields,
// for knightd inspect. docs/reference/details/analyser.md describes what it prints.
package analyser

import (
	"cmp"
	"container/list"
	"errors"
	"fmt"
	"io"
	"net/netip"

	"knight/internal/modchan/schema"
	"knight/internal/samp/dump"
	"knight/internal/samp/protocol"
	"knight/internal/samp/query"
	"knight/internal/samp/raknet"
	"knight/internal/text/codepage"
)

// Options say what is known of a capture, and what to show of it.
type Options struct {
	// Port is the server's UDP port, and PublicPort the one that its clients
	// scramble with. Either is worked out from the traffic if it is 0.
	Port, PublicPort uint16
	// Codepage is that of players' text. Nil is the default one.
	Codepage *codepage.Page
	// Layouts are the gamemode's typed messages. Of one id, the current comes first.
	Layouts []*schema.Message
	// Acks adds acks and the parts of split messages, and Hex the payload of
	// messages that have fields. Passwords shows passwords.
	Acks, Hex, Passwords bool
}

// Summary counts what a file held.
type Summary struct {
	Datagrams, Connections, Messages, Resends, Damaged int
	// Others are the packets that were not SA-MP's.
	Others int
}

func (s Summary) String() string {
	return fmt.Sprintf("datagrams: %d, connections: %d, messages: %d, resends: %d, damaged: %d, other packets: %d",
		s.Datagrams, s.Connections, s.Messages, s.Resends, s.Damaged, s.Others)
}

type analyser struct {
	Options
	Summary
	emit    func(*Entry) error
	failure error // of emit

	header      *dump.Header
	servers     servers
	queue       queue
	rows        rows
	connections map[ends]*connection
	recent      list.List // of connections, the idlest first
	splitBytes  int

	datagram raknet.Datagram
	codec    protocol.Codec
}

// ends are the two addresses of a connection.
type ends struct{ client, server netip.AddrPort }

// Run calls emit with each entry, in the order of the file. If the file turns
// out to be damaged, all before that has been emitted.
func Run(file *dump.Reader, o Options, emit func(*Entry) error) (Summary, error) {
	a := &analyser{Options: o, emit: emit, header: file.Header, connections: map[ends]*connection{}}
	a.servers = servers{port: o.Port, publicPort: o.PublicPort, all: map[netip.AddrPort]*server{}}
	if h := a.header; h != nil {
		a.servers.all[h.Server()] = &server{known: true, key: cmp.Or(o.PublicPort, h.Port)}
	}
	var err error
	for a.failure == nil {
		var d dump.Datagram
		d, err = file.Next()
		if err != nil {
			break
		}
		a.servers.observe(d)
		a.queue.push(d)
		a.drain(false)
	}
	a.drain(true)
	for a.recent.Len() > 0 {
		a.forget(a.recent.Front().Value.(*connection))
	}
	a.Others += file.Others
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return a.Summary, cmp.Or(a.failure, err)
}

// drain handles the queued datagrams, and stops at one whose server is not known yet.
func (a *analyser) drain(ended bool) {
	for a.queue.len() > 0 {
		d := a.queue.first()
		if !a.handle(d, ended || a.queue.overdue()) {
			return
		}
		a.queue.pop()
	}
}

func (a *analyser) handle(d dump.Datagram, now bool) (handled bool) {
	e := Entry{Packet: d.Number, Time: d.Time, Elapsed: d.Elapsed}
	if !d.From.IsValid() {
		a.damaged(e, d.Damage)
		return true
	}
	if a.Port != 0 && a.header == nil && d.From.Port() != a.Port && d.To.Port() != a.Port {
		a.Others++
		return true
	}
	if d.Damage == nil && query.IsQuery(d.Data) {
		e.between(d, a.servers.isRequest(d))
		for _, data := range a.datagramsOf(e, d) {
			a.Datagrams++
			a.query(e, data)
		}
		return true
	}
	s, toServer := a.servers.find(d, now)
	if s == nil {
		if now {
			a.Others++
		}
		return now
	}
	e.between(d, toServer)
	if c := a.connections[ends{e.Client, e.Server}]; c != nil {
		e.Player = c.name
	}
	for _, d.Data = range a.datagramsOf(e, d) {
		a.Datagrams++
		if err := a.unpack(e, d, s.key); err != nil {
			a.damaged(e, err)
		}
	}
	return true
}

// datagramsOf returns the datagrams of a packet. Only a server's packet in a capture can have several.
func (a *analyser) datagramsOf(e Entry, d dump.Datagram) [][]byte {
	if e.ToServer || a.header != nil || d.Damage != nil {
		return [][]byte{d.Data}
	}
	return a.rows.cut(d.Data)
}

func (a *analyser) unpack(e Entry, d dump.Datagram, key uint16) error {
	plain := d.Data
	switch {
	case d.Damage != nil:
		return d.Damage
	case len(plain) == 0:
		return errors.New("it is empty")
	case e.ToServer:
		var ok bool
		plain, ok = raknet.Deobfuscate(plain, key)
		if !ok {
			return errors.New("its checksum is wrong: it is damaged, or was scrambled for another port")
		}
	}
	if raknet.IsOffline(plain) {
		return a.offline(e, plain)
	}
	if err := a.datagram.Decode(plain); err != nil {
		return fmt.Errorf("it is no RakNet datagram: %w", err)
	}
	c := a.connection(ends{e.Client, e.Server})
	e.Player = c.name
	if a.Acks && len(a.datagram.Acks) > 0 {
		a.acks(e, a.datagram.Acks)
	}
	for i := range a.datagram.Messages {
		a.arrived(c, e, &a.datagram.Messages[i])
	}
	return nil
}

func (a *analyser) damaged(e Entry, why error) {
	e.Kind, e.Name, e.Error = KindDamaged, "Damaged", why.Error()
	a.Damaged++
	a.show(&e)
}

// message shows an entry, and counts it as a message.
func (a *analyser) message(e *Entry, payload []byte) {
	if (e.Fields == nil || a.Hex) && (!e.secret || a.Passwords) {
		e.Payload = payload
	}
	a.Messages++
	a.show(e)
}

func (a *analyser) show(e *Entry) {
	if a.failure == nil {
		a.failure = a.emit(e)
	}
}
