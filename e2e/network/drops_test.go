package network

import (
	"bytes"
	"maps"
	"net/netip"
	"slices"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
	"knight/rpc"
)

const dropsScript = `globalThis.drops = []; OnRPCDropped((...drop) => { drops.push(drop.join()); });`

func TestEarlyAndMalformedRPCsAreDropped(t *testing.T) {
	h := harness.New(t, harness.EchoScript+dropsScript)
	p := h.Dial(harness.PeerAddr(1), 0)
	body, bits := protocol.AppendRPC(nil, 200, []byte{1, 2, 3, 4}, 32)
	p.QueueRaw(body, bits)
	p.QueueRaw(body, bits-1)
	p.Send(p.JoinMessage("Ann"))
	p.QueueRaw(body, bits-1)
	p.QueueRaw(body, 16)
	p.QueueRaw(body, 8) // not even an id to count it under
	p.QueueRaw(append([]byte{40, 9, 9, 9, 9}, body...), 40+bits)
	h.Settle()

	harness.Equal(t, p.Payloads(201), []byte{1, 2, 3, 4})
	h.Expect(`const { dropped } = GetRPCStats(200); [dropped.not_joined, dropped.malformed]`, `[1,3]`)
	h.Expect(`drops`, `["0,200,malformed,2"]`)
	h.ExpectLogged(1, "dropped", "rpc=200", "not_joined")
}

func TestOversizeAndUnfinishedRPCsAreDropped(t *testing.T) {
	h := harness.New(t, dropsScript+`HandleCustomRPC(200, (rpc) => { SendCustomRPC(rpc.playerid, 201, rpc.payload); }, { max_size: 2048 });`)
	ann := h.Join("Ann")
	payload := bytes.Repeat([]byte("abcdefg"), 300)
	for _, size := range []int{600, 2048, 2049} {
		h.Do(ann.SendRPC(200, payload[:size]))
	}
	replies := awaitRPCs(t, h, ann, 2)
	harness.Equal(t, [][]byte{replies[0].Payload, replies[1].Payload}, payload[:600], payload[:2048])
	h.Expect(`drops`, `["0,200,max_size,1"]`)
	h.ExpectLogged(1, "dropped", "player=0", "rpc=200", "size=2049", "limit=2048")

	h.Net.Tap = func(_, to netip.AddrPort, datagram []byte) bool {
		var d raknet.Datagram
		plain, ok := raknet.Deobfuscate(bytes.Clone(datagram), harness.Addr.Port())
		return to != harness.Addr || !ok || d.Decode(plain) != nil ||
			!slices.ContainsFunc(d.Messages, func(m raknet.Message) bool { return m.Split && m.Part >= 2 })
	}
	h.Do(ann.SendRPC(200, payload[:2048]))
	h.Net.Run(15 * time.Second)
	h.Expect(`[GetRPCStats(200).delivered, GetPlayers()]`, `[2,[]]`)
	if h.Connections() != 0 {
		t.Error("the connection and its parts are still held")
	}
}

func TestDelayedBurstIsDroppedWithoutAKick(t *testing.T) {
	h := harness.New(t, dropsScript+harness.EchoScript+`HandleCustomRPC(210, () => {});`)
	ann, bob := h.Join("Ann"), h.Join("Bob")
	var held [][]byte
	h.Net.Tap = func(from, _ netip.AddrPort, datagram []byte) bool {
		if from == ann.Machine.Addr() {
			held = append(held, bytes.Clone(datagram))
		}
		return from != ann.Machine.Addr()
	}
	for i := range 50 {
		h.Do(ann.SendRPC(210, nil))
		h.Do(bob.SendRPC(210, nil))
		harness.Must(t, ann.SendRPC(200, numbered(i)))
	}
	h.Net.Tap = nil
	for _, datagram := range held {
		ann.Machine.Send(harness.Addr, datagram)
	}
	awaitNumbered(t, h, ann, 50)
	h.Expect(`GetRPCStats(210)`, `{"delivered":70,"sent":0,"dropped":{"rate_limit":30}}`)
	h.Expect(`drops.every((drop) => drop.startsWith("0,210,rate_limit,")) && GetPlayers()`, `[0,1]`)
}

func TestUnclaimedRPCsAreLoggedInAFewLines(t *testing.T) {
	h := harness.New(t, harness.EchoScript)
	ann := h.Join("Ann")
	for i := range 1000 {
		harness.Must(t, ann.SendRPC(uint8(202+i%50), numbered(i)))
	}
	h.Do(ann.SendRPC(200, numbered(0)))
	awaitNumbered(t, h, ann, 1)
	h.Expect(`Array.from({ length: 50 }, (_, i) => GetRPCStats(202 + i).dropped.unhandled).reduce((a, b) => a + b)`, `1000`)
	if lines := h.Logged("dropped", "unhandled"); lines < 1 || lines > 15 {
		t.Errorf("%d lines were logged", lines)
	}
}

// The clock stands still here, so only the first drop is logged.
func TestWireAllocatesNothingBeforeAHandler(t *testing.T) {
	const runs = 200
	for _, c := range []struct {
		name string
		id   uint8
		size int
		want rpc.Stats
	}{
		{"delivered", 210, 8, rpc.Stats{Delivered: runs + 1}},
		{"unhandled", 209, 8, rpc.Stats{Dropped: map[rpc.Reason]uint64{rpc.Unhandled: runs + 1}}},
		{"max_size", 210, 65, rpc.Stats{Dropped: map[rpc.Reason]uint64{rpc.MaxSize: runs + 1}}},
		{"rate_limit", 211, 8, rpc.Stats{Delivered: 1, Dropped: map[rpc.Reason]uint64{rpc.RateLimit: runs}}},
		{"client_mod", 212, 8, rpc.Stats{Dropped: map[rpc.Reason]uint64{rpc.ClientMod: runs + 1}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := harness.New(t, `HandleCustomRPC(212, () => {}, { client_mod: true });`)
			handleInGo(t, h, 210, 1000, func(rpc.Packet) {})
			handleInGo(t, h, 211, 1, func(rpc.Packet) {})
			p := h.Dial(harness.PeerAddr(1), 0)
			p.Send(p.JoinMessage("Ann"))

			var datagrams [][]byte
			h.Net.Tap = func(_, to netip.AddrPort, datagram []byte) bool {
				if to == harness.Addr {
					datagrams = append(datagrams, bytes.Clone(datagram))
				}
				return false
			}
			body, bits := protocol.AppendRPC(nil, c.id, make([]byte, c.size), 8*c.size)
			for range runs + 1 {
				// Unreliable, as a reliable one would wait for acks that never come.
				p.Conn().Send(raknet.Outgoing{Body: body, Bits: bits, Reliability: raknet.UnreliableSequenced})
				p.Step(h.Net.Now())
			}
			allocs := testing.AllocsPerRun(runs, func() {
				h.Receive(h.Net.Now(), p.Machine.Addr(), datagrams[0])
				h.Step(h.Net.Now())
				datagrams = datagrams[1:]
			})
			if allocs != 0 {
				t.Errorf("%v allocations for each RPC", allocs)
			}
			if got := h.World.RPC.Stats(int(c.id)); got.Delivered != c.want.Delivered || !maps.Equal(got.Dropped, c.want.Dropped) {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestRPCsWorkAfterARestart(t *testing.T) {
	h := harness.New(t, harness.EchoScript+dropsScript)
	ann := h.Join("Ann")
	h.Do(ann.SendRPC(210, nil))
	h.Do(ann.SendRPC(210, nil)) // this one's report falls due during the restart
	h.Machine.Post(func() { h.World.Players.Suspend() })
	h.Net.Run(2 * time.Second)
	h.Machine.Post(func() { h.World.Players.Readmit() })
	h.Settle()

	h.Do(ann.SendRPC(200, []byte{7}))
	h.Do(ann.SendRPC(211, nil))
	harness.Equal(t, ann.Payloads(201), "07")
	h.Expect(`drops`, `["0,210,unhandled,1","0,211,unhandled,1"]`)
	h.ExpectLogged(2, "dropped", "rpc=210", "name=Ann")
}
