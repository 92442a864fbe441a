package mods

import (
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/mod/seal"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

// FuzzModFrames has a mod send records of a size and a frame, sealed or not, while a call and a blob
// of the server's are open. Another mod, which watches that mod's streams, must still be served.
func FuzzModFrames(f *testing.F) {
	data, why := []byte{0, 1}, wire.Error{Code: "no"}
	for _, frames := range [][]wire.Frame{
		{&wire.Call{ID: 1, Name: "buy", Payload: data}, &wire.Result{ID: 1}, &wire.Failure{ID: 1, Why: why}, &wire.Goodbye{}},
		{&wire.Offer{ID: 1, Name: "buy", Size: 4}, &wire.Data{ID: 1, Bytes: data}, &wire.Data{ID: 1, Offset: 2, Bytes: data}, &wire.Withdraw{ID: 1, Why: why}},
		{&wire.Credit{ID: 1, Limit: 2000}, &wire.Credit{ID: 2, Limit: 3000}, &wire.Decline{ID: 2, Why: why}},
		{&wire.StreamWatch{Types: []string{"buy"}}, &wire.StreamStart{ID: 1, Type: "buy", State: data}, &wire.StreamData{Handle: 1, Sequence: 1, State: data}, &wire.StreamStep{Handle: 1, Action: 1}},
		{&wire.Hello{Name: "other", Definitions: []wire.Definition{{ID: 210, Name: "Bag"}}}, &wire.SecureOpen{Message: make([]byte, 32)}, &wire.SecureProof{Message: data}},
	} {
		var script []byte
		for _, frame := range frames {
			slot := uint8(0)
			if frame.Op() == wire.OpHello {
				slot = wire.NoMod
			}
			payload := wire.Append(nil, slot, frame)
			script = append(append(script, byte(len(payload))), payload...)
		}
		f.Add(false, script)
		f.Add(true, script)
	}
	f.Fuzz(func(t *testing.T, sealed bool, script []byte) {
		r := newSecureRig(t, `
DefineRPC(210, "Bag", { n: "u8" });
HandleModCall("buy", (_id, payload) => payload);
HandleBlob("buy", (_id, offer) => offer.accept().catch(() => {}));
DefineModStream("buy", { transferable: true });
globalThis.begin = (id) => void [CallMod(id, "buy"), SendBlob(id, "buy", new Uint8Array(3000))].map((p) => p.catch(() => {}));`)
		sender, witness := r.Spawn("Ann", geom.Vec3{X: 10}), r.Spawn("Witness", geom.Vec3{X: 10})
		r.hello(sender, "inv")
		watcher := helloWatching(r.Harness, witness, "inv", "buy")
		var session *seal.Session
		if sealed {
			session, _, _ = r.handshakeByHand(sender)
		}
		r.Expect("begin(0)", "undefined")
		for len(script) > 1 {
			payload := script[1:][:min(int(script[0]), len(script)-1)]
			script = script[1+len(payload):]
			if sealed {
				payload = sealFrame(session, protocol.Ordered, wire.RPC, 8*len(payload), payload...)
			}
			if sender.Err() == nil {
				r.plain(sender, wire.RPC, payload)
			}
		}
		sender.Close()
		call, err := watcher.StartCall("buy", []byte("alive"), time.Minute)
		harness.Must(t, err)
		r.Until("the witness's answer", func() bool {
			ended, ok := witness.Poll().(client.CallEnded)
			return ok && ended.ID == call && string(ended.Result) == "alive"
		})
	})
}
