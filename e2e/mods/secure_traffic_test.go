package mods

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/internal/machine/sim"
	"knight/internal/samp/link"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/scripting/testrunner"
)

func TestSecureCarriesTheLargestPayloadsUnseen(t *testing.T) {
	r := newSecureRig(t, secureScript)
	b, _ := r.joinAnn()
	for _, c := range []struct {
		send func(uint8, []byte) error
		id   uint8
		size int
	}{{b.SendRPC, 200, 0}, {b.SendRPC, 200, 65535}, {b.SendUnreliableRPC, 202, 512}} {
		payload := bytes.Repeat([]byte("secret"), 11000)[:c.size]
		harness.Must(t, c.send(c.id, payload))
		r.Net.Run(3 * time.Second)
		got := secureRPCs(b)
		if len(got) != 1 || got[0].ID != c.id+1 || !got[0].Secure || !bytes.Equal(got[0].Payload, payload) {
			t.Errorf("%d bytes did not come back sealed, once and whole", c.size)
		}
	}
	for _, f := range b.Frames() {
		if bytes.Contains(f.Payload, []byte("secret")) || bytes.Contains(f.Payload, []byte("\x03ann")) {
			t.Errorf("%v was readable", f.Kind)
		}
	}
}

func TestSecureOptions(t *testing.T) {
	r := newSecureRig(t, secureScript+`
HandleRPC(205, () => { seen.push("sealed"); }, { secure: true });
HandleCustomRPC(205, () => { seen.push("rest"); });`)
	ann, _ := r.joinAnn()
	bob := r.Join("Bob")
	r.Do(bob.SendRPC(200, nil))
	r.plain(ann, 200, nil)
	r.Expect("[seen, GetRPCStats(200).dropped, ListRPCHandlers(200)[0].secure]", `[[],{"not_secure":2},true]`)

	for _, id := range []uint8{204, 205} {
		r.Do(ann.SendRPC(id, nil))
		r.plain(ann, id, nil)
	}
	r.Expect("seen", `[["ann",true],[null,false],"sealed","rest"]`)

	r.Expect("[SendCustomRPC(-1, 210, [1], { secure: true }), SendCustomRPC(-1, 211, [2]), GetRPCStats(210).dropped]", `[1,2,{"not_secure":1}]`)
	harness.Equal(t, secureRPCs(ann), client.RPC{ID: 210, Payload: []byte{1}, Bits: 8, Secure: true}, client.RPC{ID: 211, Payload: []byte{2}, Bits: 8, Secure: true})
	harness.Equal(t, secureRPCs(bob), client.RPC{ID: 211, Payload: []byte{2}, Bits: 8})
}

func TestSecureDropsTamperedAndReplayedPackets(t *testing.T) {
	r := newSecureRig(t, secureScript)
	b := r.Join("Ann")
	r.hello(b, "inv")
	r.Settle()
	session, _, _ := r.handshakeByHand(b)
	packet := sealFrame(session, protocol.Ordered, 200, 3, 0xa0)
	for i := wire.HeaderSize; i < len(packet); i++ {
		changed := slices.Clone(packet)
		changed[i] ^= 0x80
		r.exchange(b, changed)
	}
	r.expectDrops("tampered", uint64(len(packet)-wire.HeaderSize))
	r.exchange(b, packet)
	r.exchange(b, packet)
	r.expectDrops("replayed", 1)

	// A sealed frame may hold neither a stock RPC nor a handshake.
	r.exchange(b, sealFrame(session, protocol.Ordered, 101, 8, 0))
	r.exchange(b, sealFrame(session, protocol.Ordered, wire.RPC, 8*len(packet), packet...))
	r.expectDrops("invalid", 2)
	r.Expect("seen", `[["ann",3]]`)
}

func TestSecureKeepsReliablePacketsBehindUnreliableOnes(t *testing.T) {
	r := newSecureRig(t, secureScript)
	b, _ := r.joinAnn()
	r.Net.Conditions = sim.Conditions{Loss: 0.25, Duplicate: 0.2, Jitter: 60 * time.Millisecond}
	var want, got []byte
	for i := range byte(60) {
		want = append(want, i)
		harness.Must(t, b.SendRPC(200, []byte{i}))
		for range 10 {
			harness.Must(t, b.SendUnreliableRPC(202, []byte{i}))
		}
		r.Net.Run(30 * time.Millisecond)
	}
	unreliable := 0
	r.Until("every echo", func() bool {
		for _, packet := range secureRPCs(b) {
			if packet.ID == 201 {
				got = append(got, packet.Payload...)
			} else {
				unreliable++
			}
		}
		return len(got) == len(want)
	})
	harness.Equal(t, got, want...)
	if dropped := r.Mods.Channel.Stats().Dropped; unreliable == 0 || len(dropped) > 0 {
		t.Errorf("%d unreliable echoes came, and the server dropped %v", unreliable, dropped)
	}
}

func TestSecureModIgnoresPlainFrames(t *testing.T) {
	r := newSecureRig(t, secureScript)
	b, mod := r.joinAnn()
	r.exchange(b, wire.Append(nil, 0, &wire.Goodbye{}))
	r.expectDrops("not_secure", 1)

	r.Machine.Post(func() {
		body, bits := protocol.AppendRPC(nil, 201, []byte{1}, 8)
		r.World.Players.Get(0).Transmit(&link.Message{Body: body, Bits: bits})
	})
	r.Settle()
	harness.Equal(t, b.Payloads(201), "01")
	harness.Equal(t, secureRPCs(b))

	r.Do(mod.Close())
	r.Expect("[GetPlayerMods(0).length, IsPlayerSecure(0)]", "[0,true]")
}

func TestSecureBotsOfTheRunner(t *testing.T) {
	dir := testfile.Folder(t, map[string]string{
		"main.js": secureScript + `
OnPlayerSecure((id, identity) => { SendClientMessage(id, -1, identity ? "Logged in as " + identity : "as a guest"); });`,
		"config.toml": "[secure]\nkey_file = 'absent.key'",
		"a.test.js": project.TestImport + `
test("guests, and logging in later", async ({ join }) => {
  const guest = await join({ secure: true });
  await guest.nextMessage("as a guest");
  const bob = await join();
  bob.sendRPC(200, []);
  await expect(bob.nextRPC(201)).rejects.toThrow("join with secure: true");
  const mod = await bob.hello({ name: "inv" });
  await mod.secure();
  await mod.secure({ identity: "bob" });
  await bob.nextMessage("Logged in as bob");
  await expect(mod.secure({ identity: "eve" })).rejects.toThrow("identity_changed");
  await expect(join({ identity: "" })).rejects.toThrow("an identity is 1 to 128 bytes");
});`,
	})
	settings := project.Settings
	settings.File = dir + "/config.toml"
	if out, err := project.Test(t, testrunner.Options{Path: dir, Settings: settings}); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
