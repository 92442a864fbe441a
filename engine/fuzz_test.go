package engine_test

import (
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/samp/protocol"
	"knight/internal/world/customrpc"
	"knight/internal/world/player"
	"knight/rpc"
)

// FuzzEngine has one player send any messages. None may cause an internal error
// or a malformed message, and a bystander must still be served. There is no
// gamemode, since loading one for each input makes fuzzing far slower.
//
// The input is a list of records: a length, a mode, and that many bytes. An
// even mode makes them an RPC's id and payload, and an odd one a whole message
// that lacks up to seven bits.
func FuzzEngine(f *testing.F) {
	var codec protocol.Codec
	var all []byte
	for id := range 256 {
		for _, isRPC := range []bool{true, false} {
			if m := protocol.FromClient(protocol.Kind{RPC: isRPC, ID: uint8(id)}); m != nil && id != 25 && id != 54 {
				body, _ := codec.Encode(m, protocol.Dialect{})
				all = append(append(all, byte(len(body)), 1), body...)
			}
		}
	}
	f.Add(all)
	f.Add([]byte("\x04\x00\x65\x02hi" + "\x07\x00\x32\x02\x00\x00\x00/a" + "\x05\x00\x80\xff\xff\xff\x7f"))
	f.Add([]byte("\x03\x00\xc8\x01\x02" + "\x02\x07\x14\xc8" + "\x06\x01\x28\x00\x00\x00\x00\x14" + "\x01\x00\x19"))

	f.Fuzz(func(t *testing.T, input []byte) {
		r := newRig(t)
		r.handle(200, func(p rpc.Packet) {
			_, err := r.world.RPC.SendTo([]*player.Player{r.world.Players.Get(p.Peer.ID)}, 201, p.Payload, customrpc.Delivery{Reliable: true})
			r.do(err)
		})
		bystander, sender := r.join("Bystander"), r.join("Sender")
		r.do(bystander.Spawn(0))
		r.do(sender.Spawn(0))
		r.settle()
		for len(input) > 2 {
			size, mode := min(max(int(input[0]), 1), len(input)-2), int(input[1])
			record := input[2:][:size]
			input = input[2+size:]
			// Sending fails once the sender has been kicked.
			if mode%2 == 0 {
				_ = sender.SendRPC(record[0], record[1:])
			} else {
				_ = sender.SendRaw(record, 8*size-mode/2%8)
			}
			if mode >= 128 {
				r.settle()
			}
		}
		r.settle()
		r.do(bystander.SendRPC(200, []byte("alive")))
		r.net.Run(time.Second)
		var reply client.RPC
		for e := bystander.Poll(); e != nil; e = bystander.Poll() {
			if packet, ok := e.(client.RPC); ok {
				reply = packet
			}
		}
		if log := r.log.String(); string(reply.Payload) != "alive" || strings.Contains(log, "internal error") || strings.Contains(log, "skipped a malformed") {
			t.Errorf("the bystander got %q, and the log is:\n%s", reply.Payload, log)
		}
	})
}
