package mods

import (
	"bytes"
	"strconv"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
	"knight/internal/samp/mod/wire"
)

func TestSecureSealsCallsBlobsAndStreams(t *testing.T) {
	r := newSecureRig(t, `
globalThis.seen = [];
DefineModStream("note", {});
HandleModCall("echo", (id, payload, call) => { seen.push(call.mod); return payload; });
HandleBlob("echo", async (id, offer) => SendBlob(id, "echo", await offer.accept(), { mod: "inv" }));`)
	b, inv := r.joinAnn()
	hud := r.hello(b, "hud")
	r.Do(inv.WatchStreams("note"))
	r.exchange(b, wire.Append(nil, 0, &wire.Call{ID: 9, Name: "echo"}))
	r.expectDrops("not_secure", 1)
	r.Eval(`StartModStream("note", RPCPack("s", "secret"))`)

	r.Net.Conditions = sim.Conditions{Loss: 0.1, Duplicate: 0.1, Jitter: 20 * time.Millisecond}
	data := bytes.Repeat([]byte("secret"), 20_000)
	_, err := inv.StartBlob("echo", data, nil)
	harness.Must(t, err)
	_, err = inv.StartCall("echo", data[:600], time.Minute)
	harness.Must(t, err)
	_, err = hud.StartCall("echo", []byte("public"), time.Minute)
	harness.Must(t, err)
	var echo []byte
	r.Until("the blob's echo", func() bool {
		switch e := b.Poll().(type) {
		case client.BlobOffered:
			harness.Must(t, inv.AcceptBlob(e.ID))
		case client.BlobEnded:
			echo = append(echo, e.Data...)
		}
		return echo != nil
	})
	r.Expect("seen", `["inv","hud"]`)
	if !bytes.Equal(echo, data) || len(inv.Streams()) != 1 {
		t.Errorf("%d bytes of the blob came back, and the mod sees the streams %v", len(echo), inv.Streams())
	}
	var heard []byte
	for _, f := range b.Frames() {
		heard = append(heard, f.Payload...)
	}
	if bytes.Contains(heard, []byte("secret")) || !bytes.Contains(heard, []byte("public")) {
		t.Error("only the other mod's frames should be readable")
	}
	r.expectDrops("replayed", 0)
}

func TestSecureTypedMessages(t *testing.T) {
	r := newSecureRig(t, `
globalThis.seen = [];
globalThis.Pay = DefineRPC(210, "Pay", { amount: "u8" }, { fallback: () => { seen.push("fallback"); } });
Pay.handle((id, msg, rpc) => { seen.push([rpc.identity, msg.amount]); }, { secure: true });`)
	ann, bob := r.Join("Ann"), r.Join("Bob")
	r.JoinAs(client.Options{Name: "Stock"})
	pay, err := strconv.ParseUint(r.Eval("Pay.digest"), 10, 32)
	harness.Must(t, err)
	mod, err := ann.Hello(client.ModInfo{Name: "inv", Definitions: []client.Definition{{ID: 210, Name: "Pay", Version: 1, Digest: uint32(pay)}}})
	r.Do(err)
	r.expectHandshake(ann, mod, r.as("ann"), "as ann")
	r.Do(ann.SendRPC(210, []byte{1}))
	r.Do(bob.SendRPC(210, []byte{2}))
	r.Expect("[Pay.send(-1, { amount: 3 }, { secure: true }), seen, GetRPCStats(210).dropped]", `[1,[["ann",1]],{"not_secure":3}]`)
	harness.Equal(t, secureRPCs(ann), client.RPC{ID: 210, Payload: []byte{3}, Bits: 8, Secure: true})
	harness.Equal(t, secureRPCs(bob))
}
