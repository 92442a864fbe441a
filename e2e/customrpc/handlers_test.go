package customrpc

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"os"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
	"knight/internal/samp/protocol"
)

// recorderScript gives scripts note(name), a handler that adds its name to seen.
const recorderScript = `globalThis.seen = []; globalThis.note = (name) => () => { seen.push(name) };`

func TestRPCInventoryExample(t *testing.T) {
	h := harness.New(t, `
		function onInventory(rpc) {
			const item = rpc.reader.read_int32();
			const amount = rpc.reader.read_int32();
			if (!rpc.reader.valid()) return;
			SendCustomRPC(rpc.playerid, 201, RPCPack("u32", item, "u32", amount));
		}
		system.start(() => {
			HandleCustomRPC(200, onInventory, { direction: "incoming", max_size: 4096, rate_limit: 20, client_mod: true });
		});`)
	mod, stock := h.Join("Mod"), h.JoinAs(client.Options{Name: "Stock"})
	mod.SendHex(200, "", "010203", "2a00000008000000", "ffffffff00000080")
	stock.SendHex(200, "2a00000008000000")
	harness.Equal(t, mod.Payloads(201), "2a00000008000000", "ffffffff00000080")
	harness.Equal(t, stock.Payloads(201))
	h.Expect(`GetRPCStats(200)`, `{"delivered":4,"sent":0,"dropped":{"client_mod":1}}`)
	h.Expect(`GetRPCStats(201).sent`, `2`)
}

func TestRPCRegistrationIsChecked(t *testing.T) {
	h := harness.New(t, "globalThis.f = () => {}")
	for _, call := range []string{"HandleCustomRPC(%s, f)", "HandleRPC(%s, f)", "SendCustomRPC(-1, %s, [])"} {
		for _, id := range []string{"185", "254", "255", "300", "456", "-1", "1.5", "NaN", "Infinity", `"200"`, "undefined"} {
			h.ExpectThrow(fmt.Sprintf(call, id), "186", "253")
		}
		h.ExpectThrow(fmt.Sprintf(call, "25"), "ClientJoin", "186", "253")
	}
	for options, want := range map[string]string{
		`{ maxSize: 1 }`:                   "did you mean max_size",
		`{ max_size: 65536 }`:              "65535",
		`{ max_size: "1" }`:                "max_size must be an integer",
		`{ rate_limit: -1 }`:               "rate_limit",
		`{ direction: "in" }`:              `"incoming", "outgoing", "both"`,
		`{ client_mod: "yes" }`:            "client_mod",
		`{ priority: 0.5 }`:                "priority",
		`{ filter: { mach: "exact" } }`:    "did you mean match",
		`{ filter: { match: "regex" } }`:   "prefix",
		`{ filter: { bytes: "{0xZ}" } }`:   "{0xZ}",
		`{ filter: { bytes: [1, 256] } }`:  "256",
		`{ filter: "AA" }`:                 "filter must be an object",
		`[]`:                               "options must be an object",
		`{ filter: { offset: "start" } } `: "offset",
	} {
		h.ExpectThrow(`HandleRPC(200, f, `+options+`)`, "HandleRPC", want)
	}
	h.ExpectThrow(`HandleCustomRPC(200, f, { priority: 1 })`, "priority")
	h.ExpectThrow(`HandleCustomRPC(200, f, { filter: {} })`, "filter")
	h.ExpectThrow(`HandleCustomRPC(200)`, "handler must be a function")
	h.Expect(`ListRPCHandlers().map((x) => x.id)`, `[253]`)
	h.Expect(`[0, 185, 186, 253, 254, 255, 256, -1].map(IsStockRPC)`, `[true,true,false,false,false,true,false,false]`)

	if _, err := harness.Try(t, "HandleCustomRPC(300, () => {})"); err == nil {
		t.Error("a gamemode that claims 300 loaded")
	}
}

func TestRPCSecondPlainHandlerReplacesTheFirst(t *testing.T) {
	h := harness.New(t, recorderScript+"\nglobalThis.first = HandleCustomRPC(200, note(1));\nHandleCustomRPC(200, note(2));")
	h.ExpectLogged(1, "WRN", "main.js:2", "main.js:3")
	h.Expect(`[first.enabled, first.remove()]`, `[false,false]`)
	h.Join("Ann").SendHex(200, "")
	h.Expect(`seen`, `[2]`)
}

func TestRPCHasOneOwner(t *testing.T) {
	h := harness.New(t, recorderScript+`
		HandleCustomRPC(200, note("plain"));
		HandleRPC(200, note("low"), { priority: -5, filter: { bytes: [1] } });
		HandleRPC(200, note("first"), { filter: { bytes: [1, 1] }, max_size: 3 });
		HandleRPC(200, note("second"), { filter: { bytes: [1, 1] } });
		HandleRPC(200, note("mod"), { priority: 9, filter: { bytes: [2] }, client_mod: true });
		HandleRPC(200, note("out"), { priority: 99, direction: "outgoing" });
		HandleRPC(200, () => false, { filter: { bytes: [3] } });
		HandleRPC(200, () => { throw new Error("mine") }, { filter: { bytes: [4] } });`)
	h.AllowErrors()
	h.Join("Mod").SendHex(200, "0101", "0100", "02", "03", "04", "01010000", "")
	h.JoinAs(client.Options{Name: "Stock"}).SendHex(200, "02")
	h.Expect(`seen`, `["first","low","mod","plain","plain"]`)
	h.Expect(`GetRPCStats(200).dropped`, `{"max_size":1}`)
	h.Expect(`ListRPCHandlers(200).map((x) => [x.source.split(":")[1], x.delivered].join("="))`,
		`["7=0","6=1","4=1","5=0","8=1","9=1","3=1","2=2"]`)
}

func TestRPCSizeLimits(t *testing.T) {
	h := harness.New(t, `
		globalThis.sizes = [];
		const note = (rpc) => sizes.push(rpc.size);
		HandleCustomRPC(200, note, { max_size: 2048 });
		HandleCustomRPC(201, note, { max_size: 0 });
		HandleCustomRPC(202, note);
		HandleCustomRPC(203, (rpc) => SendCustomRPC(rpc.playerid, 203, rpc.payload), { max_size: 65535 });`)
	ann := h.Join("Ann")
	for _, packet := range [][2]int{{200, 600}, {200, 2048}, {200, 2049}, {201, 0}, {201, 1}, {202, 4096}, {202, 4097}} {
		h.Do(ann.SendRPC(uint8(packet[0]), make([]byte, packet[1])))
	}
	h.Expect(`sizes`, `[600,2048,0,4096]`)
	h.ExpectLogged(1, "rpc=200", "reason=max_size", "size=2049", "limit=2048", "name=Ann")

	largest := bytes.Repeat([]byte{1, 2, 3}, 65535/3)
	harness.Must(t, ann.SendRPC(203, largest))
	h.Until("the echo", func() bool { return len(ann.Payloads(203)) > 0 })
	harness.Equal(t, ann.Payloads(203), hex.EncodeToString(largest))
}

func TestRPCRateLimits(t *testing.T) {
	h := harness.New(t, `
		globalThis.drops = [];
		HandleCustomRPC(200, () => {});
		HandleCustomRPC(201, () => {}, { rate_limit: 0 });
		HandleRPC(202, () => {}, { rate_limit: 5, filter: { bytes: [1] } });
		HandleRPC(202, () => {}, { rate_limit: 5, filter: { bytes: [2] } });
		HandleRPC(202, () => {}, { rate_limit: 3, filter: { bytes: [3] } });
		OnRPCDropped((...drop) => drop[1] === 200 && drops.push(drop));`)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	ann.SendBurst(200, 100)
	ann.SendBurst(200, 7)
	bob.SendBurst(200, 5)
	ann.SendBurst(201, 100)
	for kind := range byte(3) {
		ann.SendBurst(202, 4, kind+1)
	}
	h.Expect(`[200, 201].map((id) => GetRPCStats(id).delivered)`, `[25,100]`)
	h.Expect(`ListRPCHandlers(202).map((x) => x.delivered)`, `[4,1,3]`)
	h.Expect(`drops.length`, `1`)
	h.Net.Run(time.Second)
	h.Expect(`[drops.length, drops[0].slice(0, 3), drops[0][3] + drops[1][3]]`, `[2,[0,200,"rate_limit"],87]`)
	h.ExpectLogged(2, "rpc=200", "reason=rate_limit", "player=0", "limit=20", "count=")
	ann.SendBurst(200, 21)
	h.Expect(`GetRPCStats(200).delivered`, `45`)
	harness.Must(t, ann.Err())
}

func TestRPCBacklogIsDroppedWithoutAKick(t *testing.T) {
	h := harness.New(t, `HandleCustomRPC(200, () => {}); HandleCustomRPC(201, () => {});`)
	ann := h.Join("Ann")
	h.Net.Conditions = sim.Conditions{Loss: 1}
	for range 50 {
		harness.Must(t, ann.SendRPC(200, nil))
		h.Net.Run(100 * time.Millisecond)
	}
	h.Net.Conditions = sim.Conditions{}
	harness.Must(t, ann.SendRPC(201, nil))
	h.Net.Run(5 * time.Second)
	h.Expect(`((s) => [s.delivered + s.dropped.rate_limit, GetRPCStats(201).delivered, GetPlayers()])(GetRPCStats(200))`, `[50,1,[0]]`)
}

func TestRPCUnclaimedIDsAreSummedUp(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Join("Ann")
	for i := range 1000 {
		harness.Must(t, ann.SendRPC(uint8(186+i%50), nil))
	}
	h.Net.Run(3 * time.Second)
	h.Expect(`GetRPCStats(186)`, `{"delivered":0,"sent":0,"dropped":{"unhandled":20}}`)
	if n := h.Logged("reason=unhandled"); n == 0 || n > 15 {
		t.Errorf("%d lines were logged", n)
	}
}

func TestRPCObjectOutlivesItsHandler(t *testing.T) {
	h := harness.New(t, `
		globalThis.seen = [];
		HandleCustomRPC(200, async (rpc) => {
			await new Promise((resolve) => setTimeout(resolve, 500));
			const { playerid, session, id, direction, size, bits, payload } = rpc;
			seen.push([playerid, session, id, direction, size, bits, payload, payload instanceof Uint8Array, rpc.reader.read_bit()]);
		});`)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	ann.SendHex(200, "0102")
	h.Do(bob.SendRaw(protocol.AppendRPC(nil, 200, []byte{0xa0}, 3)))
	whole, bits := protocol.AppendRPC(nil, 200, []byte{1, 2, 3, 4}, 32)
	h.Do(bob.SendRaw(whole, bits-16))
	ann.Close()
	h.Net.Run(time.Second)
	h.Expect(`seen`, `[[0,1,200,"incoming",2,16,"0102",true,false],[1,2,200,"incoming",1,3,"a0",true,true]]`)
	h.Expect(`GetRPCStats(200).dropped`, `{"malformed":1}`)
}

func TestRPCModsAnnounceThemselves(t *testing.T) {
	h := harness.New(t, "")
	for i, version := range []string{"0.3.7", "0.3.7+knight-rpc", "0.3.7-R5+x+knight-rpc", "0.3.7+knight-rpc2"} {
		h.JoinAs(client.Options{Name: fmt.Sprint("Bot", i), Version: version})
	}
	h.Expect(`[0, 1, 2, 3, 9].map(HasClientMod)`, `[false,true,true,false,false]`)
	h.Expect(`[GetPlayerVersion(2), GetPlayerVersion(9), GetPlayerSession(3), GetPlayerSession(9)]`, `["0.3.7-R5+x+knight-rpc",null,4,null]`)
}

func TestRPCSending(t *testing.T) {
	h := harness.New(t, "")
	mod, stock := h.Join("Mod"), h.JoinAs(client.Options{Name: "Stock"})
	h.Expect(`[
		SendCustomRPC(0, 200, [1]),
		SendCustomRPC([1, 1, 7], 200, new Uint8Array([9, 2, 9]).subarray(1, 2)),
		SendCustomRPC(-1, 200, new Uint8Array([3]).buffer),
		SendCustomRPC(-1, 200, [4], { client_mod: true }),
		SendCustomRPC(7, 200, [5]),
		SendCustomRPC(0, 201, new Uint8Array(512), { reliable: false }),
		((b) => SendCustomRPC(0, 200, b) + 0 * b.fill(0)[0])(new Uint8Array([6])),
	]`, `[1,1,2,1,0,1,1]`)
	for args, want := range map[string]string{
		`0, 200, new Uint8Array(513), { reliable: false }`: "512",
		`7, 200, new Uint8Array(65536)`:                    "65535",
		`0, 200, Promise.resolve([1])`:                     "payload must be",
		`0, 200, undefined`:                                "payload must be",
		`0, 200, "text"`:                                   "payload must be",
		`0, 200, [256]`:                                    "each item of payload",
		`0, 200, [1], { reliabel: true }`:                  "did you mean reliable",
		`undefined, 200, [1]`:                              "target must be",
		`[0, "1"], 200, [1]`:                               "target must be",
	} {
		h.ExpectThrow(`SendCustomRPC(`+args+`)`, "SendCustomRPC", want)
	}
	harness.Equal(t, mod.Payloads(200), "01", "03", "04", "06")
	harness.Equal(t, stock.Payloads(200), "02", "03")
	harness.Equal(t, mod.Payloads(201), hex.EncodeToString(make([]byte, 512)))

	h.Expect(`{ let n = 0; for (let i = 0; i < 20; i++) n += SendCustomRPC(0, 202, new Uint8Array(65535));
		[n > 10 && n <= 16, n + GetRPCStats(202).dropped.queue_full] }`, `[true,20]`)
}

func TestRPCOutgoingHandlers(t *testing.T) {
	h := harness.New(t, `
		globalThis.seen = [];
		HandleRPC(200, (rpc) => {
			seen.push([rpc.playerid, rpc.direction]);
			if (rpc.direction === "outgoing") SendCustomRPC(rpc.playerid, 200, [0xee]);
			rpc.payload.fill(0);
			return rpc.playerid !== 1;
		}, { direction: "both", max_size: 1 });`)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	h.Expect(`[SendCustomRPC(-1, 200, [1]), SendCustomRPC(0, 200, [1, 2])]`, `[1,0]`)
	bob.SendHex(200, "01")
	h.Expect(`seen`, `[[0,"outgoing"],[1,"outgoing"],[1,"incoming"]]`)
	harness.Equal(t, ann.Payloads(200), "ee", "01")
	harness.Equal(t, bob.Payloads(200), "ee")
}

func TestRPCOutgoingHandlerSendsPastHandlersAfterAnAwait(t *testing.T) {
	h := harness.New(t, `
		HandleRPC(200, async (rpc) => {
			await new Promise((resolve) => setTimeout(resolve, 100));
			SendCustomRPC(rpc.playerid, 200, [0xee]);
		}, { direction: "outgoing" });`)
	ann := h.Join("Ann")
	h.Expect(`SendCustomRPC(0, 200, [1])`, `1`)
	h.Net.Run(time.Second)
	harness.Equal(t, ann.Payloads(200), "01", "ee")
}

func TestRPCManagingHandlers(t *testing.T) {
	h := harness.New(t, recorderScript+`
		globalThis.a = HandleRPC(200, () => { seen.push("a"); a.enabled = false; }, { filter: { bytes: "A", length: 1 }, priority: 2 });
		globalThis.b = HandleRPC(200, () => { seen.push("b"); b.remove(); HandleRPC(200, note("late")); });
		HandleCustomRPC(200, note("plain"));`)
	h.Expect(`ListRPCHandlers(200)[0]`, `{"id":200,"plain":false,"direction":"incoming","max_size":4096,"rate_limit":20,"client_mod":false,"secure":false,`+
		`"priority":2,"filter":{"match":"prefix","bytes":"41","offset":0,"length":1},"enabled":true,"source":"main.js:2","delivered":0}`)
	ann := h.Join("Ann")
	ann.SendHex(200, "41", "41", "41")
	h.Expect(`a.enabled = true`, `true`)
	ann.SendHex(200, "41")
	h.Expect(`seen`, `["a","b","late","a"]`)
	h.Expect(`[b.remove(), RemoveCustomRPC(200), RemoveCustomRPC(200), ClearRPCHandlers(200), ClearRPCHandlers(200)]`, `[false,1,0,2,0]`)
	h.ExpectThrow(`({ remove: a.remove }).remove()`, "called without its object")
}

func TestRPCChainGamemode(t *testing.T) {
	h := harness.New(t, "", harness.Gamemode(os.DirFS("../../gamemodes"), "chain"))
	ann := h.Join("Ann")
	ann.SendHex(230, "4141", "41410005", "0005", "05", "ff00", "ff", "4141"+hex.EncodeToString(make([]byte, 15)))
	var want []string
	for _, name := range []string{"exact", "prefix", "contains", "plain", "tagged", "plain"} {
		want = append(want, hex.EncodeToString([]byte(name+"\x00")))
	}
	harness.Equal(t, ann.Payloads(231), want...)
	harness.Equal(t, ann.Lines(), "RPC 230: 1 dropped (max_size)")
}
