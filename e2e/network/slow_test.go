package network

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
	"knight/internal/world/player"
	"knight/rpc"
)

func TestSlowScriptDisconnectsNobody(t *testing.T) {
	for _, c := range []struct {
		call time.Duration
		loss float64
	}{{200 * time.Millisecond, 0.1}, {time.Second, 0.1}, {5 * time.Second, 0}, {5 * time.Second, 0.05}} {
		for seed := range uint64(8) {
			t.Run(fmt.Sprintf("%v calls at loss %v seed %d", c.call, c.loss, seed), func(t *testing.T) {
				h := harness.New(t, harness.EchoScript, harness.Seed(seed))
				handleInGo(t, h, 210, 0, func(rpc.Packet) { h.Machine.Spend(c.call) })
				ann, bob := h.Join("Ann"), h.Join("Bob")
				h.Net.Conditions = sim.Conditions{Loss: c.loss, Delay: 30 * time.Millisecond}
				for range time.Minute / c.call {
					harness.Must(t, ann.SendRPC(210, nil))
				}
				for i := range 60 {
					harness.Must(t, bob.SendRPC(200, numbered(i)))
					h.Net.Run(time.Second)
				}
				awaitNumbered(t, h, bob, 60)
				expectErr(t, ann.Err(), nil)
				h.ExpectLogged(0, "player left")
			})
		}
	}
}

func TestOnePlayersBacklogDelaysNobodyElse(t *testing.T) {
	h := harness.New(t, harness.EchoScript)
	handleInGo(t, h, 210, 0, func(rpc.Packet) { h.Machine.Spend(5 * time.Millisecond) })
	ann, bob := h.Join("Ann"), h.Join("Bob")
	for range 1000 {
		harness.Must(t, ann.SendRPC(210, nil))
	}
	h.Settle()
	h.Do(bob.SendRPC(200, []byte{7}))
	harness.Equal(t, bob.Payloads(201), "07")
}

func TestSlowServerLimitsByArrival(t *testing.T) {
	h := harness.New(t, "")
	handleInGo(t, h, 210, 20, func(rpc.Packet) {})
	handleInGo(t, h, 211, 20, func(rpc.Packet) { h.Machine.Spend(200 * time.Millisecond) })
	ann := h.Join("Ann")

	// Ten a second, handled all at once, are within the limit. They are unreliable,
	// since the bot would hold reliable ones back for lack of acks.
	h.Machine.Stall(5 * time.Second)
	for range 50 {
		harness.Must(t, ann.SendUnreliableRPC(210, nil))
		h.Net.Run(100 * time.Millisecond)
	}
	h.Net.Run(2 * time.Second)
	h.Expect(`GetRPCStats(210)`, `{"delivered":50,"sent":0,"dropped":{}}`)

	// A burst that takes four seconds to handle is still one burst.
	for range 100 {
		harness.Must(t, ann.SendRPC(211, nil))
	}
	h.Net.Run(10 * time.Second)
	h.Expect(`GetRPCStats(211)`, `{"delivered":20,"sent":0,"dropped":{"rate_limit":80}}`)
}

func TestSlowDropHandlerDisconnectsNobody(t *testing.T) {
	h := harness.New(t, "")
	var told []int
	h.World.RPC.Dropped.Listen(func(p *player.Player, id int, _ rpc.Reason, _ int) {
		told = append(told, id)
		h.Machine.Spend(900 * time.Millisecond)
		if len(told) == 30 {
			p.Kick("enough")
		}
	})
	ann, bob := h.Join("Ann"), h.Join("Bob")
	for id := range uint8(50) {
		harness.Must(t, ann.SendRPC(200+id, nil))
	}
	h.Net.Run(time.Minute)
	expectErr(t, bob.Err(), nil)
	if len(told) != 30 || !slices.IsSorted(told) {
		t.Errorf("the script was told of %v, want 200 to 229", told)
	}
}
