package mods

import (
	"bytes"
	"strconv"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

const severalModsScript = `
globalThis.seen = [];
OnClientModReady((id, mod) => { seen.push("ready " + mod.name + mod.version); });
OnClientModGone((id, mod) => { seen.push("gone " + mod.name + mod.version); });
globalThis.Vault = DefineRPC(210, "Vault", { n: "u16" }, { version: 2 });
Vault.addVersion(1, { n: "u8" }, { up: (old) => old, down: (msg) => msg });
globalThis.Hud = DefineRPC(211, "Hud", { n: "u8" });
OnPlayerSecure((id) => { Hud.send(id, { n: 9 }); });
HandleModCall("ping", () => { seen.push("ping"); });`

func (r *secureRig) definition(name string, id, version uint8) client.Definition {
	digest, err := strconv.ParseUint(r.Eval(name+".digest"), 10, 32)
	harness.Must(r.t, err)
	return client.Definition{ID: id, Name: name, Version: version, Digest: uint32(digest)}
}

func (r *secureRig) helloWith(b *harness.Bot, name string, definitions ...client.Definition) *client.Mod {
	mod, err := b.Hello(client.ModInfo{Name: name, Definitions: definitions})
	r.Do(err)
	return mod
}

func helloFrame(version string) []byte {
	return wire.Append(nil, wire.NoMod, &wire.Hello{Name: "inv", Version: version})
}

func termsOf(hello []byte, restarted bool) []byte {
	return (&wire.Terms{Hello: wire.HelloDigest(hello), Restarted: restarted}).Bytes()
}

func TestOtherModsReadTheirRPCsBesideASecureOne(t *testing.T) {
	r := newSecureRig(t, severalModsScript)
	vault, hud := r.definition("Vault", 210, 2), r.definition("Hud", 211, 1)
	for _, hudFirst := range []bool{true, false} {
		b := r.Join("Ann" + strconv.FormatBool(hudFirst))
		r.Eval("globalThis.id = " + strconv.Itoa(b.ID()))
		if hudFirst {
			r.helloWith(b, "hud", hud, vault)
		}
		r.expectHandshake(b, r.helloWith(b, "inv", vault), r.as("ann"), "as ann")
		if hudFirst {
			harness.Equal(t, b.Payloads(211), "09")
		} else {
			r.helloWith(b, "hud", hud, vault)
		}
		r.Do(b.LeavePlain(220, 210))
		secureRPCs(b)
		r.Eval(`Hud.send(id, { n: 1 }); Hud.send(id, { n: 2 }, { secure: true }); Vault.send(id, { n: 3 });
			SendCustomRPC(id, 220, [4]); SendCustomRPC(id, 220, [5], { secure: true }); SendCustomRPC(id, 221, [6]);`)
		r.Settle()
		harness.Equal(t, secureRPCs(b),
			client.RPC{ID: 211, Payload: []byte{1}, Bits: 8},
			client.RPC{ID: 211, Payload: []byte{2}, Bits: 8, Secure: true},
			client.RPC{ID: 210, Payload: []byte{3, 0}, Bits: 16, Secure: true},
			client.RPC{ID: 220, Payload: []byte{4}, Bits: 8},
			client.RPC{ID: 220, Payload: []byte{5}, Bits: 8, Secure: true},
			client.RPC{ID: 221, Payload: []byte{6}, Bits: 8, Secure: true})
	}
}

func TestForgedFramesNeitherUnsealNorChangeAMessage(t *testing.T) {
	for _, listed := range []bool{true, false} {
		r := newSecureRig(t, severalModsScript)
		b := r.Join("Ann")
		var own []client.Definition
		if listed {
			own = append(own, r.definition("Vault", 210, 2))
		}
		r.expectHandshake(b, r.helloWith(b, "inv", own...), r.as("ann"), "as ann")
		r.exchange(b, wire.Append(nil, wire.NoMod, &wire.Hello{Name: "eve", Definitions: []wire.Definition{{ID: 210, Name: "Vault", Version: 1}}}))
		for slot := range uint8(3) {
			r.exchange(b, wire.Append(nil, slot, &wire.SecurePlain{IDs: []uint8{210}}))
		}
		r.expectDrops("not_secure", 3)
		secureRPCs(b)
		r.Eval(`Vault.send(0, { n: 3 })`)
		r.Settle()
		harness.Equal(t, secureRPCs(b), client.RPC{ID: 210, Payload: []byte{3, 0}, Bits: 16, Secure: true})
	}
}

func TestHandshakeRefusesAHelloThatWasChanged(t *testing.T) {
	r := newSecureRig(t, severalModsScript)
	b := r.Join("Ann")
	r.exchange(b, helloFrame("forged"))
	if _, answer, _ := r.handshakeWith(b, termsOf(helloFrame("1"), true)); !bytes.HasSuffix(answer, []byte("hello_changed")) {
		t.Errorf("the server answered %q", answer)
	}
	r.Expect("IsPlayerSecure(0)", "false")
}

func TestPlainHelloReplacesNoSecureMod(t *testing.T) {
	r := newSecureRig(t, severalModsScript)
	b, first := r.Join("Ann"), helloFrame("1")
	r.exchange(b, first)
	r.handshakeWith(b, termsOf(first, true))
	// Neither another hello nor a copy counts, also when the mod then renews its token.
	for _, forged := range [][]byte{helloFrame("forged"), first} {
		r.exchange(b, forged)
		if session, answer, _ := r.handshakeWith(b, termsOf(first, false)); session == nil {
			t.Fatalf("the renewal was answered with %q", answer)
		}
	}
	r.Expect("seen", `["ready inv1"]`)

	// A reloaded mod has lost its keys, and proves its new hello with a handshake.
	r.exchange(b, helloFrame("2"))
	session, _, _ := r.handshakeWith(b, termsOf(helloFrame("2"), true))
	r.Expect("seen.splice(0)", `["ready inv1","gone inv1","ready inv2"]`)

	// One that has its keys seals the hello.
	third := helloFrame("3")
	r.exchange(b, sealFrame(session, protocol.Ordered, wire.RPC, 8*len(third), third...))
	r.Expect("seen", `["gone inv2","ready inv3"]`)
}

func TestModWithoutTermsKeepsItsFirstHello(t *testing.T) {
	r := newSecureRig(t, severalModsScript)
	b := r.Join("Ann")
	r.exchange(b, helloFrame("1"))
	r.handshakeByHand(b)
	r.exchange(b, helloFrame("forged"))
	r.handshakeByHand(b)
	r.expectDrops("hello_changed", 1)
	r.Expect("seen.splice(0)", `["ready inv1"]`)

	r.exchange(b, helloFrame("1"))
	session, _, _ := r.handshakeByHand(b)
	r.Expect("seen.splice(0)", `["gone inv1","ready inv1"]`)

	sealed := func(f wire.Frame) {
		frame := wire.Append(nil, 0, f)
		r.exchange(b, sealFrame(session, protocol.Ordered, wire.RPC, 8*len(frame), frame...))
	}
	sealed(&wire.Goodbye{})
	r.exchange(b, helloFrame("1"))
	r.Expect("seen.splice(0)", `["gone inv1"]`)
	sealed(&wire.Call{ID: 1, Name: "ping"})
	r.Expect("seen.splice(0)", `["ready inv1","ping"]`)

	sealed(&wire.Goodbye{})
	r.exchange(b, helloFrame("1"))
	r.handshakeByHand(b)
	r.Expect("seen", `["gone inv1","ready inv1"]`)
}
