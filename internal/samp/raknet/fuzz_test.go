package raknet

import (
	"bytes"
	"reflect"
	"testing"
	"time"

	"knight/internal/capture"
)

func FuzzDatagram(f *testing.F) {
	for text := range recordedDatagrams {
		f.Add(unhex(text))
	}
	f.Fuzz(func(t *testing.T, plain []byte) {
		if back, ok := Deobfuscate(Obfuscate(nil, plain, 7777), 7777); len(plain) > 0 && (!ok || !bytes.Equal(back, plain)) {
			t.Fatalf("obfuscation gave back % X", back)
		}
		var first, second Datagram
		if first.Decode(plain) != nil {
			return
		}
		if err := second.Decode(first.Append(nil)); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatalf("%+v became %+v, %v", first, second, err)
		}
	})
}

// fuzzEnd plays a script of datagrams to one end of a connection, at any stage
// of its handshake. Each has a byte for the pause before it, and one of length.
func fuzzEnd(f *testing.F, toServer bool) {
	scripts := map[string][]byte{}
	eachRecorded(f, func(rec capture.Recording, d capture.Datagram, plain []byte) {
		if d.ToServer == toServer && len(plain) < 256 && len(scripts[rec.Name]) < 300 {
			scripts[rec.Name] = append(append(scripts[rec.Name], 1, byte(len(plain))), plain...)
		}
	})
	for i, rec := range capture.All() {
		f.Add(uint8(i), scripts[rec.Name])
	}
	var script []byte
	for i, m := range []Message{part(1, 1, 2, 4), ordered(2, 1, 5), part(1, 0, 2, 4), ordered(2, 0, 5)} {
		m.Number, m.Bits = uint16(20+i), 8*len(m.Body)
		plain := (&Datagram{Messages: []Message{m}}).Append(nil)
		script = append(append(script, 1, byte(len(plain))), plain...)
	}
	f.Add(uint8(6), script)

	f.Fuzz(func(t *testing.T, stage uint8, script []byte) {
		p := newPipe(Limits{MessagesPerSecond: 20, FloodTime: time.Second, SendQueue: 4096, Memory: 2048, Handshakes: 1})
		step := func(d time.Duration) {
			if client, server := p.step(d); due(client, p.clock) || due(server, p.clock) {
				t.Fatal("a flush left work that is already due")
			}
		}
		for range stage % 7 {
			step(ms)
		}
		if stage%7 == 6 {
			p.server.Admit()
		}
		for len(script) >= 2 {
			pause, size := time.Duration(script[0]), min(int(script[1]), len(script)-2)
			plain := script[2:][:size]
			script = script[2+size:]
			if toServer {
				p.listener.Receive(p.clock, remote(1), Obfuscate(nil, plain, serverAddr.Port()))
			} else {
				p.dialer.Receive(p.clock, plain)
			}
			if pause > 0 {
				step(pause * pause * ms / 4)
			}
		}
		for _, c := range []*Conn{p.server, p.dialer.Conn()} {
			for c != nil && c.Pending() {
				if m, _ := c.Next(); len(m.Body) != byteLen(m.Bits) || isControl(m.Body[0]) {
					t.Fatalf("delivered %+v", m)
				}
			}
		}
		p.listener.Shutdown()
		for range 10 {
			step(closeTime)
		}
		if l := p.listener; l.Len()+len(l.conns)+l.halfOpen.Len()+len(l.halfOpenByIP) != 0 || l.memory != 0 || !p.dialer.Done() {
			t.Fatalf("left over: %d connections, %d bytes; dialer done: %v", l.Len(), l.memory, p.dialer.Done())
		}
	})
}

func FuzzListener(f *testing.F) { fuzzEnd(f, true) }
func FuzzDialer(f *testing.F)   { fuzzEnd(f, false) }
