package network

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
	"knight/internal/samp/protocol"
)

var badNetwork = sim.Conditions{Loss: 0.1, Duplicate: 0.1, Delay: 20 * time.Millisecond, Jitter: 60 * time.Millisecond}

func TestDeliveryIsExactOnABadNetwork(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := harness.New(t, harness.EchoScript, harness.Seed(seed))
			h.Net.Conditions = badNetwork
			ann := h.Join("Ann")
			sizes := []int{0, 65535, 1, 65535}
			for size := 525; size < 545; size++ { // where splitting begins
				sizes = append(sizes, size, size%7)
			}
			random := rand.NewChaCha8([32]byte{byte(seed)})
			var sent [][]byte
			for _, size := range sizes {
				payload := make([]byte, size)
				_, _ = random.Read(payload)
				sent = append(sent, payload)
				harness.Must(t, ann.SendRPC(200, payload))
			}
			for i, reply := range awaitRPCs(t, h, ann, len(sent)) {
				if !bytes.Equal(reply.Payload, sent[i]) {
					t.Errorf("reply %d has %d bytes and differs from the %d sent", i, len(reply.Payload), len(sent[i]))
				}
			}
		})
	}
}

func TestDeliveryOf70000Messages(t *testing.T) {
	const count = 70_000
	h := harness.New(t, harness.EchoScript, noRateLimits)
	ann := h.Join("Ann")
	h.Net.Conditions = sim.Conditions{Loss: 0.01, Duplicate: 0.01, Jitter: 2 * time.Millisecond}
	for i := range count {
		harness.Must(t, ann.SendRPC(200, numbered(i)))
		if i%100 == 0 {
			h.Settle()
		}
	}
	awaitNumbered(t, h, ann, count)
}

func TestDeliveryAcrossClockWraps(t *testing.T) {
	for _, wrap := range []int64{1 << 31, 1 << 32} {
		t.Run(fmt.Sprint(wrap), func(t *testing.T) {
			h := harness.New(t, harness.EchoScript+`globalThis.ticks = []; setInterval(() => ticks.push(performance.now()), 1000);`,
				func(s *harness.Setup) { s.Uptime = time.Duration(wrap-5000) * time.Millisecond })
			ann := h.Join("Ann")
			h.Net.Conditions.Delay = 40 * time.Millisecond
			for i := range 70 {
				harness.Must(t, ann.SendRPC(200, numbered(i)))
				h.Net.Run(500 * time.Millisecond)
			}
			awaitNumbered(t, h, ann, 70)
			h.Expect(`ticks.length > 35 && ticks.every((t, i) => t - ticks[0] === 1000 * i)`, `true`)
			if ping := h.World.Players.Get(0).Conn.Stats().Ping; ping != 80*time.Millisecond {
				t.Errorf("the ping is %v", ping)
			}
			clocks := harness.Received[protocol.UpdateTime](ann)
			if len(clocks) != 2 || clocks[0].Ms-uint32(wrap-5000) > 100 || clocks[1].Ms != uint32(wrap+25000) {
				t.Errorf("the client was told the times %v", clocks)
			}
		})
	}
}

func TestDeliveryReplaysFromASeed(t *testing.T) {
	run := func(seed uint64) string {
		h := harness.New(t, `
			HandleCustomRPC(200, () => { SendCustomRPC(-1, 201, RPCPack("f64", Math.random(), "f64", Date.now())); });
			setInterval(() => SendClientMessageToAll(-1, GetPlayers().join()), 300);`, harness.Seed(seed))
		h.Net.Conditions = badNetwork
		sum := sha256.New()
		h.Net.Tap = func(from, to netip.AddrPort, datagram []byte) bool {
			_, _ = fmt.Fprintln(sum, h.Net.Now(), from, to, string(datagram))
			return true
		}
		for i := range 8 {
			bot := h.Join(fmt.Sprint("Bot", i))
			h.Do(bot.Spawn(0))
			h.Do(bot.SendRPC(200, nil))
			h.Do(bot.Say("hello"))
			if i%3 == 0 {
				bot.Close()
			}
		}
		h.Net.Run(10 * time.Second)
		return fmt.Sprintf("%x", sum.Sum(nil))
	}
	if first, again, other := run(7), run(7), run(8); first != again || first == other {
		t.Errorf("seed 7 gave %s and %s, and seed 8 %s", first, again, other)
	}
}

// burstScript defines burst, which sends a player n payloads of a size, each starting with its number.
const burstScript = `
globalThis.burst = (id, n, size) => {
  let queued = 0;
  for (let i = 0; i < n; i++) queued += SendCustomRPC(id, 201, RPCPack("u32", i, "bytes", new Uint8Array(size - 4)));
  return queued;
};`

func TestDeliveryOfAQueueIsPaced(t *testing.T) {
	h := harness.New(t, burstScript)
	ann := h.Join("Ann")
	h.Net.Conditions = sim.Conditions{Loss: 0.05, Delay: 40 * time.Millisecond}
	sent := 0
	h.Net.Tap = func(from, _ netip.AddrPort, datagram []byte) bool {
		if from == harness.Addr {
			sent += len(datagram)
		}
		return true
	}
	h.Expect(`burst(0, 900, 400)`, `900`)
	if sent > 80<<10 {
		t.Errorf("%d bytes left before the first ack", sent)
	}
	awaitNumbered(t, h, ann, 900)
}

func TestQueueForAClientThatNeverAcksIsBounded(t *testing.T) {
	h := harness.New(t, harness.EchoScript+burstScript+journalScript+`OnRPCDropped((...drop) => { journal.push(drop.join()); });`)
	deaf, ann := h.Join("Deaf"), h.Join("Ann")
	silence(h, deaf.Machine.Addr())
	// Fourteen of these, with the overhead of their parts, fit in 1 MiB.
	h.Expect(`[burst(0, 30, 65535), SendCustomRPC(-1, 202, new Uint8Array(65535))]`, `[14,1]`)
	if queued := h.World.Players.Get(0).Conn.Stats().Queued; queued > 1<<20 {
		t.Errorf("%d bytes are queued", queued)
	}
	harness.Must(t, ann.SendRPC(200, []byte{7}))
	h.Net.Run(2 * time.Millisecond)
	harness.Equal(t, ann.Payloads(201), "07")

	h.Net.Run(11 * time.Second)
	h.Expect(`journal.slice(2)`, `["0,201,queue_full,16","0,202,queue_full,1","-Deaf:0"]`)
}
