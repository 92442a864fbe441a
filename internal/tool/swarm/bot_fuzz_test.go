package swarm

import (
	"bytes"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// scriptedServer says the same to each bot that asks to join.
type scriptedServer struct{ *raknet.Listener }

func (s scriptedServer) Step(now time.Time) time.Time { return s.Flush(now) }

// FuzzServerMessages plays against a server that sends records of a size, an RPC id and a payload.
// An id of 0 makes the payload a whole message.
func FuzzServerMessages(f *testing.F) {
	var codec protocol.Codec
	var script []byte
	for _, m := range []protocol.Message{
		&protocol.ClassResponse{Allowed: true}, &protocol.SpawnResponse{Outcome: 1}, &protocol.WorldPlayerAdd{Player: 1},
		&protocol.PutPlayerInVehicle{Vehicle: 1}, &protocol.ClientMessage{Text: "pong 1"}, &protocol.PlayerChat{},
		&protocol.WorldPlayerRemove{Player: 1}, &protocol.ServerQuit{},
	} {
		frame, _ := codec.Parse(codec.Encode(m, protocol.Dialect{}))
		script = append(append(script, byte(len(frame.Payload)), frame.Kind.ID), frame.Payload...)
	}
	sync, _ := codec.Encode(&protocol.RelayedOnFootSync{Player: 1}, protocol.Dialect{})
	script = append(append(script, byte(len(sync)), 0), sync...)
	script = append(script, "\x08\xc9\x01\x00\x00\x00\xfe\xff\xff\xff"...)
	scenarios := []Scenario{Crowd, City, Echo, Churn}
	for i := range scenarios {
		f.Add(uint8(i), uint16(0), uint16(1), script)
	}

	f.Fuzz(func(t *testing.T, which uint8, id, stride uint16, script []byte) {
		net := &simNetwork{Network: sim.New(1), hosts: map[int]*sim.Host{}}
		host, told := net.Host(harness.Addr), map[*raknet.Conn]bool{}
		host.Attach(scriptedServer{raknet.NewListener(host, raknet.ListenerConfig{Ready: func(c *raknet.Conn) {
			for c.Pending() {
				c.Next()
			}
			if !told[c] {
				told[c] = true
				c.Admit()
				tell(c, id, script)
				id += stride
			}
		}})})
		cfg := Config{Server: harness.Addr, Scenario: scenarios[int(which)%len(scenarios)], Bots: 2, Name: "Bot", Duration: 200 * time.Millisecond}
		report, err := run(t.Context(), cfg, func(receive receiver) (network, error) {
			net.receive = receive
			return net, nil
		})
		if (report == nil && err == nil) || len(net.hosts) > 0 {
			t.Errorf("the report is %v, the error %v, and %d sockets are open", report, err, len(net.hosts))
		}
	})
}

func tell(c *raknet.Conn, id uint16, script []byte) {
	send := func(body []byte, bits int) {
		c.Send(raknet.Outgoing{Body: bytes.Clone(body), Bits: bits, Reliability: raknet.ReliableOrdered})
	}
	send(new(protocol.Codec).Encode(&protocol.InitGame{Player: id}, protocol.Dialect{}))
	for len(script) > 2 {
		size, rpc := min(max(int(script[0]), 1), len(script)-2), script[1]
		if payload := script[2:][:size]; rpc == 0 {
			send(payload, 8*size)
		} else {
			send(protocol.AppendRPC(nil, rpc, payload, 8*size))
		}
		script = script[2+size:]
	}
}
