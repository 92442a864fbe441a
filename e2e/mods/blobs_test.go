package mods

import (
	"bytes"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/project"
	"knight/internal/dev/testfile"
	"knight/internal/machine/sim"
	"knight/internal/samp/mod/wire"
	"knight/scripting/testrunner"
)

const mirrorScript = `
HandleCustomRPC(200, (rpc) => SendCustomRPC(rpc.playerid, 201, rpc.payload));
globalThis.steps = [];
HandleBlob("mirror", async (id, offer) => {
  globalThis.offer = offer;
  const data = await offer.accept({ progress: (n, size) => steps.push([n, size]) });
  note(SendBlob(id, "back", data, { meta: offer.meta }));
});`

func blobData(size int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(i ^ i>>8 ^ i>>16)
	}
	return data
}

func (r *channelRig) startBlob(name string, data []byte) uint32 {
	r.t.Helper()
	id, err := r.mod.StartBlob(name, data, []byte("m"))
	harness.Must(r.t, err)
	return id
}

func (r *channelRig) acceptBlob() client.BlobOffered {
	r.t.Helper()
	offer := nextEvent[client.BlobOffered](r)
	harness.Must(r.t, r.mod.AcceptBlob(offer.ID))
	return offer
}

func (r *channelRig) expectBlobEnd(code string) []byte {
	r.t.Helper()
	end := nextEvent[client.BlobEnded](r)
	if (end.Failure == nil) != (code == "") || end.Failure != nil && end.Failure.Code != code {
		r.t.Fatalf("the blob ended with %v, want %q", end.Failure, code)
	}
	return end.Data
}

func (r *channelRig) mirror(size int) {
	r.t.Helper()
	data := blobData(size)
	r.startBlob("mirror", data)
	r.expectBlobEnd("")
	if offer := r.acceptBlob(); offer.Name != "back" || offer.Size != size || string(offer.Meta) != "m" {
		r.t.Errorf("got %+v", offer)
	}
	if !bytes.Equal(r.expectBlobEnd(""), data) {
		r.t.Errorf("%d bytes came back changed", size)
	}
}

func TestChannelBlobsGoBothWays(t *testing.T) {
	r := newChannelRig(t, mirrorScript)
	for _, size := range []int{0, 1, 4096, 4097, 65536, 65537} {
		r.mirror(size)
	}
	r.Eval(`steps.length = 0`)
	r.mirror(40_000)
	r.Expect(`steps`, `[[16384,40000],[32768,40000],[40000,40000]]`)

	r.Net.Conditions = sim.Conditions{Loss: 0.15, Duplicate: 0.1, Delay: 30 * time.Millisecond, Jitter: 40 * time.Millisecond}
	r.mirror(300_000)
	r.Net.Conditions = sim.Conditions{}
	r.Net.Run(2 * time.Second)
	r.Expect(`[seen.join(), GetModStats().blob_memory, GetModStats().dropped]`, `["ok,ok,ok,ok,ok,ok,ok,ok",0,{}]`)
}

func TestChannelCarriesTheLargestBlobEachWay(t *testing.T) {
	r := newChannelRig(t, mirrorScript)
	r.mirror(16 << 20)
	r.Settle()
	r.Expect(`[seen, GetModStats().blob_memory, GetModStats().dropped]`, `[["ok"],0,{}]`)
}

func TestChannelBlobsDelayNoRPC(t *testing.T) {
	const delay = 25 * time.Millisecond
	r := newChannelRig(t, mirrorScript)
	r.Net.Conditions.Delay = delay
	echoes := func(n int) {
		t.Helper()
		for range n {
			r.Net.Run(71 * time.Millisecond)
			began := r.Net.Now()
			harness.Must(t, r.bot.SendRPC(200, nil))
			nextEvent[client.RPC](r)
			if r.Net.Now().Sub(began) > 2*delay+time.Millisecond {
				t.Fatalf("an echo took %v", r.Net.Now().Sub(began))
			}
		}
	}
	// Twelve times what a connection may send in a burst, and longer than a flood takes.
	r.startBlob("mirror", blobData(9<<20))
	echoes(120)
	r.Expect(`steps.at(-1)[0] > 3e6 && steps.at(-1)[0] < offer.size`, `true`)
	r.expectBlobEnd("")
	r.acceptBlob()
	echoes(10)
	if r.Mods.Blobs.Memory() == 0 {
		t.Error("the download was over before the echoes")
	}
	r.expectBlobEnd("")
	if stats := r.World.Players.Get(0).Conn.Stats(); stats.Refused > 0 {
		t.Errorf("the upload overran the connection's budget: %+v", stats)
	}
}

func TestChannelBlobsFitASmallBudget(t *testing.T) {
	r := newChannelRig(t, `HandleBlob("a", (id, offer) => offer.accept());`, func(s *harness.Setup) {
		s.Config.Limits.BytesPerSecond, s.Config.Mods.StallTimeout = 16<<10, 3*time.Second
	})
	for range 4 {
		r.startBlob("a", blobData(100_000))
	}
	for range 4 {
		r.expectBlobEnd("")
	}
}

func TestChannelBlobsAreRefusedBeforeDataFlows(t *testing.T) {
	r := newChannelRig(t, `
HandleBlob("small", (id, offer) => offer.accept(), { max_size: 10 });
HandleBlob("no", async () => { await 0; });
HandleBlob("why", () => { throw new ModError("full"); });
HandleBlob("bug", () => null.x);
HandleBlob("ponder", () => new Promise(() => {}));`, func(s *harness.Setup) { s.Config.Mods.BlobsInFlight = 1 })
	r.AllowErrors()
	for _, c := range [][2]string{{"small", "max_size"}, {"no", "refused"}, {"why", "full"}, {"bug", "internal"}, {"x", "unhandled"}} {
		r.startBlob(c[0], blobData(100_000))
		r.expectBlobEnd(c[1])
	}
	r.startBlob("ponder", blobData(100_000))
	r.startBlob("small", nil)
	r.expectBlobEnd("busy")
	r.expectBlobEnd("stalled")
	r.Expect(`GetModStats().bytes_received < 200`, `true`)

	r.Eval(`note(SendBlob(0, "a", [1])); note(SendBlob(0, "a", [1]))`)
	r.Do(r.mod.DeclineBlob(nextEvent[client.BlobOffered](r).ID, client.ModError{Code: "cached"}))
	r.Eval(`note(SendBlob(0, "a", [1]))`)
	r.Net.Run(31 * time.Second)
	r.Expect(`seen`, `["busy","cached","stalled"]`)
	r.ExpectThrow(`SendBlob(0, "a", new Uint8Array(16777217))`, "mods.blob_size")
	r.ExpectThrow(`SendBlob(0, "a", [], { meta: new Uint8Array(1025) })`, "meta has 1025")
}

func TestChannelBlobsEndEarly(t *testing.T) {
	const download = `note(globalThis.sending = SendBlob(0, "a", new Uint8Array(4e6)))`
	for name, c := range map[string]struct {
		end             func(*channelRig)
		code, onTheSend string
	}{
		"the gamemode cancels": {func(r *channelRig) {
			r.Expect(`[offer.cancel(), sending.cancel(), offer.cancel(), sending.cancel()]`, `[true,true,false,false]`)
		}, "cancelled", `["cancelled"]`},
		"the mod cancels": {func(r *channelRig) {
			r.Do(r.mod.CancelBlob(1))
			r.Do(r.mod.DeclineBlob(1, client.ModError{Code: "cancelled"}))
		}, "cancelled", `["cancelled"]`},
		"the mod reloads": {func(r *channelRig) { r.mod = r.hello(client.ModInfo{Name: "inv"}) }, "mod_unloaded", `["mod_unloaded"]`},
		"reload":          {(*channelRig).Reload, "reload", `[]`},
		"restart":         {(*channelRig).restart, "reload", `[]`},
		"the player leaves": {func(r *channelRig) {
			r.Eval(`Kick(0)`)
			r.Join("Bob")
		}, "", `["left"]`},
	} {
		t.Run(name, func(t *testing.T) {
			r := newChannelRig(t, mirrorScript)
			r.startBlob("mirror", blobData(1<<20))
			r.Eval(download)
			r.acceptBlob()
			r.Net.Run(200 * time.Millisecond)
			c.end(r)
			r.Net.Run(time.Second)
			r.Expect(`[seen, GetModStats().blob_memory]`, `[`+c.onTheSend+`,0]`)
			if c.code != "" {
				r.expectBlobEnd(c.code)
				r.expectBlobEnd(c.code)
				r.mirror(70_000)
			}
		})
	}
}

func TestChannelBlobMemoryIsBounded(t *testing.T) {
	r := newChannelRig(t, mirrorScript, func(s *harness.Setup) { s.Config.Mods.BlobMemory = 100_000 })
	r.Eval(`globalThis.sends = [0, 0, 0, 1].map((n) => SendBlob(0, "a", new Uint8Array(60000).fill(n))); sends.forEach(note)`)
	r.Expect(`[seen, GetModStats().blob_memory]`, `[["memory"],60000]`)
	r.startBlob("mirror", blobData(50_000))
	r.expectBlobEnd("memory")
	// There is room at the offer, and none when the data comes.
	r.Eval(`HandleBlob("late", (id, offer) => { sends.push(SendBlob(0, "a", new Uint8Array(20000))); note(sends[4]); return offer.accept(); })`)
	r.startBlob("late", blobData(30_000))
	r.expectBlobEnd("memory")
	r.Eval(`sends.forEach((s) => s.cancel())`)
	r.Expect(`[GetModStats().blob_memory, GetModStats().dropped.memory]`, `[0,3]`)
}

func TestChannelBlobsOfAModThatBreaksTheRules(t *testing.T) {
	r := newChannelRig(t, mirrorScript)
	// The bot does not know the mod in slot 1, and so leaves all answers to the test.
	send := func(f wire.Frame) { r.Do(r.bot.SendRPC(wire.RPC, wire.Append(nil, 1, f))) }
	send(&wire.Hello{Name: "raw"})
	send(&wire.Offer{ID: 1, Name: "mirror", Size: 16 << 20})
	send(&wire.Data{ID: 1, Bytes: []byte("abc")})
	send(&wire.Data{ID: 1, Offset: 99, Bytes: []byte("abc")})
	r.Expect(`GetModStats().blob_memory`, `3`)
	for i := range uint32(4) { // a few bytes do not count as progress
		r.Net.Run(8 * time.Second)
		send(&wire.Data{ID: 1, Offset: 3 + i, Bytes: []byte("x")})
	}
	send(&wire.Offer{ID: 2, Name: "mirror", Size: 2})
	send(&wire.Data{ID: 2, Bytes: []byte("abc")})
	send(&wire.Offer{ID: 3, Name: "mirror", Size: 0xFFFFFFFF})

	r.Eval(`note(SendBlob(0, "a", new Uint8Array(1e6), { mod: "raw" }))`)
	send(&wire.Credit{ID: 1, Limit: 0xFFFFFFFF})
	r.Net.Run(time.Second)
	r.Expect(`GetModStats().bytes_sent >> 10`, `64`)
	send(&wire.Credit{ID: 1, Received: 1e6, Limit: 1e6})
	r.Expect(`[seen, GetModStats().blob_memory]`, `[["invalid"],0]`)
	r.Expect(`GetModStats().dropped`, `{"invalid":2,"late":2,"max_size":1,"stalled":1}`)
}

func TestChannelInTheTestRunner(t *testing.T) {
	dir := testfile.Folder(t, map[string]string{
		"main.js": `
Command("pay", {}, () => {});
HandleModCall("who", (id, _, call) => RPCPack("z", call.identity), { secure: true });
HandleModCall("ask", async (id, payload) => CallMod(id, "twice", payload).catch((e) => { throw new ModError(e.code); }));
HandleBlob("up", async (id, offer) => {
  const data = await offer.accept();
  await SendBlob(id, "down", data, { meta: RPCPack("z", offer.identity ?? ""), secure: !!offer.identity }).catch(() => {});
});`,
		"main.test.js": project.TestImport + `
const code = (p) => p.then(() => "ok", (e) => e.code);
for (const identity of ["", "ann"]) test("calls and blobs of " + identity, async (t) => {
  const mod = await (await t.join()).hello({ name: "inv" });
  expect(mod.commands.map((c) => c.name)).toEqual(["pay"]);
  if (identity) await mod.secure({ identity });
  expect(await code(mod.call("who"))).toBe(identity ? "ok" : "not_secure");
  expect(await code(mod.call("ask"))).toBe("unhandled");
  mod.handleCall("twice", (p) => [2 * p[0]]);
  expect(RPCHex(await mod.call("ask", [4]))).toBe("08");

  const cancelled = mod.sendBlob("up", new Uint8Array(1e6));
  cancelled.cancel();
  expect(await code(cancelled)).toBe("cancelled");
  let sent = 0, got = 0;
  await mod.sendBlob("up", new Uint8Array(600000).fill(7), { progress: (n) => { sent = n; } });
  const offer = await mod.nextBlob("down");
  const data = await offer.accept({ progress: (n) => { got = n; } });
  expect([sent, got, data.length, data[599999], offer.meta.length]).toEqual([600000, 600000, 600000, 7, identity.length + 1]);
  await mod.sendBlob("up", [1]);
  await (await mod.nextBlob("down")).decline();
  await mod.goodbye();
});`,
	})
	if out, err := project.Test(t, testrunner.Options{Path: dir, Seed: 1}); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestChannelIDsGoOnCountingAfterANewHello(t *testing.T) {
	r := newChannelRig(t, "")
	for want := uint32(1); want <= 2; want++ {
		r.mod = r.hello(client.ModInfo{Name: "inv"})
		r.Eval(`note(CallMod(0, "ask").then(RPCHex)); SendBlob(0, "down", [1]).catch(() => {})`)
		call, err := r.mod.StartCall("ask", nil, time.Minute)
		harness.Must(t, err)
		got := []uint32{call, r.startBlob("none", nil), nextEvent[client.CallReceived](r).ID, nextEvent[client.BlobOffered](r).ID}
		harness.Equal(t, got, want, want, want, want)
	}
	r.Eval(`seen.length = 0`)
	r.Do(r.mod.Answer(1, []byte{0xAA}))
	r.Do(r.mod.Answer(2, []byte{0xBB}))
	r.Expect(`seen`, `["bb"]`)
}
