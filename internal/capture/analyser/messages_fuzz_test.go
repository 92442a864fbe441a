package analyser

import (
	"testing"

	"knight/internal/samp/dump"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// FuzzMessages frames records of a size, a way, an id and a payload well, so that they reach the
// decoders of the game and of mods. The way's bits say to the server, and packet.
func FuzzMessages(f *testing.F) {
	var codec protocol.Codec
	for way, create := range []func(protocol.Kind) protocol.Message{protocol.FromServer, protocol.FromClient} {
		var script []byte
		for id := range 512 {
			if m := create(protocol.Kind{RPC: id < 256, ID: uint8(id)}); m != nil {
				frame, _ := codec.Parse(codec.Encode(m, protocol.Dialect{}))
				payload := frame.Payload[:min(len(frame.Payload), 255)]
				script = append(append(script, byte(len(payload)), byte(way+id/256*2), byte(id)), payload...)
			}
			if len(script) > 200 || id == 511 {
				f.Add(script)
				script = nil
			}
		}
		for op := range 64 {
			script = append(append(script, 16, byte(way), wire.RPC, byte(op)), make([]byte, 15)...)
		}
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script []byte) {
		file, count := (&dump.Header{Port: 7777}).Append(nil), 0
		for ; len(script) >= 3; count++ {
			size, toServer, wrap := min(int(script[0]), len(script)-3), script[1]&1 != 0, protocol.AppendRPC
			if script[1]&2 != 0 {
				wrap = protocol.AppendPacket
			}
			body, bits := wrap(nil, script[2], script[3:][:size], 8*size)
			script = script[3+size:]
			data := (&raknet.Datagram{Messages: []raknet.Message{{Number: uint16(count), Bits: bits, Body: body}}}).Append(nil)
			if toServer {
				data = raknet.Obfuscate(nil, data, 7777)
			}
			file = dump.AppendDatagram(file, 0, toServer, data)
		}
		if _, summary := analyse(t, file, Options{Hex: true}); summary.Datagrams != count {
			t.Errorf("of %d datagrams: %v", count, summary)
		}
	})
}
