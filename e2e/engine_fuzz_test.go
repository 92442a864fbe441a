package e2e

import (
	"bytes"
	"testing"

	"knight/internal/harness"
	"knight/internal/protocol"
)

// FuzzEngine has one player send any messages. The harness fails on an internal
// error or a malformed message to the bystander, whom the server must still serve.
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
		// The harness's Eval would run the input as code.
		h := harness.New(t, wireEcho+`
			system.start(() => { ClearRPCHandlers(253); });
			AddPlayerClass(0, 0, 0, 3, 0);
			OnPlayerCommandText((id, text) => { SendClientMessageToAll(-1, text); });`)
		bystander, sender := h.Join("Bystander"), h.Join("Sender")
		h.Do(bystander.Spawn(0))
		h.Do(sender.Spawn(0))
		for len(input) > 2 {
			size, mode := min(max(int(input[0]), 1), len(input)-2), int(input[1])
			record := input[2:][:size]
			input = input[2+size:]
			// Sending fails once a message has earned him a kick.
			if mode%2 == 0 {
				_ = sender.SendRPC(record[0], record[1:])
			} else {
				_ = sender.SendRaw(record, 8*size-mode/2%8)
			}
			if mode >= 128 {
				h.Settle()
			}
		}
		h.Settle()
		h.Do(bystander.SendRPC(200, []byte("alive")))
		if reply := wireAwait(t, h, bystander, 1)[0]; !bytes.Equal(reply.Payload, []byte("alive")) {
			t.Errorf("the bystander got %q", reply.Payload)
		}
	})
}
