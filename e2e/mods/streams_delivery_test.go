package mods

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/machine/sim"
	"knight/internal/samp/mod/keys"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
)

func TestModStreamDataIsOrderedWithinItsStreamAlone(t *testing.T) {
	for _, secure := range []bool{false, true} {
		h := harness.New(t, `DefineModStream("car", { lag_after_ms: 0 });`)
		ann, bob := joinWatching(h, "Ann"), joinWatching(h, "Bob", "car")
		if secure {
			key := keys.Generate(keys.Server, keys.Random{Rand: h.Machine.Rand()})
			h.Mods.Secure.Use(key)
			h.Do(ann.Secure(client.Credentials{ServerKey: key.Public[:]}))
			h.Do(bob.Secure(client.Credentials{ServerKey: key.Public[:]}))
			h.Until("the handshakes", func() bool { return h.World.Players.Get(0).Secure && h.World.Players.Get(1).Secure })
		}
		for id := range uint16(16) {
			h.Do(ann.StartStream(10+id, "car", nil))
		}
		h.Net.Conditions = sim.Conditions{Jitter: 200 * time.Millisecond, Duplicate: 0.3}
		for n := range 64 {
			harness.Must(t, ann.WriteStream(fmt.Sprint("1:", 10+n/4), []byte{byte(n)}))
			h.Net.Run(3 * time.Millisecond)
		}
		h.Net.Run(time.Second)
		last := map[string]int{}
		for e := bob.bot.Poll(); e != nil; e = bob.bot.Poll() {
			if data, ok := e.(client.StreamData); ok {
				if int(data.Stream.State[0]) < last[data.Stream.Name] {
					t.Errorf("secure %v: %s came late or twice", secure, showStream(data.Stream))
				}
				last[data.Stream.Name] = int(data.Stream.State[0]) + 1
			}
		}
		for i := range 16 {
			if name := fmt.Sprint("1:", 10+i); last[name] != 4*i+4 {
				t.Errorf("secure %v: %s ended on state %d", secure, name, last[name]-1)
			}
		}
	}
}

func TestModStreamViewersConvergeUnderLoss(t *testing.T) {
	types := []string{"a", "b", "c"}
	h := harness.New(t, `
DefineModStream("a", { reliable: true, transferable: true, lag_after_ms: 500 });
DefineModStream("b", { audience: "world", transferable: true });
DefineModStream("c", { audience: "list", reliable: true });
setInterval(() => {
	if (globalThis.calm) return;
	const some = () => GetPlayers().filter(() => Math.random() < 0.5);
	for (const id of some()) SetPlayerVirtualWorld(id, Math.random() < 0.5 ? 0 : 1);
	for (const s of GetModStreams()) if (GetModStream(s).type === "c") SetModStreamAudience(s, some());
}, 700);`)
	var mods []streamMod
	for i := range 4 {
		mods = append(mods, joinWatching(h, fmt.Sprint("Bot", i), types...))
	}
	h.Net.Conditions = sim.Conditions{Loss: 0.15, Duplicate: 0.1, Jitter: 80 * time.Millisecond}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		m := mods[random.IntN(len(mods))]
		own := slices.DeleteFunc(m.Streams(), func(s client.ModStream) bool { return !s.Mine })
		if n := random.IntN(12); n == 0 || len(own) < 3 {
			harness.Must(t, m.StartStream(uint16(10+random.IntN(20)), types[random.IntN(3)], nil))
		} else {
			name := own[random.IntN(len(own))].Name
			harness.Must(t, []func() error{
				func() error { return m.PauseStream(name) },
				func() error { return m.ResumeStream(name) },
				func() error { return m.TransferStream(name, random.IntN(4)) },
				func() error { return m.StopStream(name) },
				func() error { return m.WriteStream(name, []byte{byte(random.Int())}) },
			}[min(n%8, 4)]())
		}
		h.Net.Run(20 * time.Millisecond)
	}
	h.Eval(`globalThis.calm = true`)
	h.Net.Run(20 * time.Second)

	seen := 0
	for _, m := range mods {
		var got, want []string
		show := func(s client.ModStream) string {
			if s.Type == "b" || s.Mine { // its last state may have been lost, or refused
				s.State = nil
			}
			return showStream(s)
		}
		for _, s := range m.Streams() {
			got = append(got, show(s))
		}
		me := h.World.Players.Get(m.bot.ID())
		for _, s := range h.Mods.Streams.All() {
			if s.Owner() == me || slices.Contains(s.Viewers(), me) {
				want = append(want, show(client.ModStream{
					Name: s.Key.String(), Type: s.Type.Name, Owner: int(s.Owner().Wire()), State: s.State(),
					Mine: s.Owner() == me, Paused: s.Paused(), Lagging: s.Lagging(),
				}))
			}
		}
		harness.Equal(t, got, want...)
		seen += len(want)
	}
	if seen < 10 {
		t.Errorf("only %d streams were left to compare", seen)
	}
}

func TestModStreamViewerWhoFallsBehindBeginsAgain(t *testing.T) {
	h := harness.New(t, `DefineModStream("map", { reliable: true, max_size: 60000 }); StartModStream("map");`,
		func(s *harness.Setup) { s.Config.Limits.SendQueue = 128 << 10 })
	bob := joinWatching(h, "Bob", "map")
	h.Eval(`for (let i = 0; i < 5; i++) WriteModStream("0:10", new Uint8Array(60000)); WriteModStream("0:10", [7])`)
	h.Net.Run(5 * time.Second)
	events := bob.events()
	harness.Equal(t, events[len(events)-2:], "end 0:10 behind", "begin 0:10 of 65535 [07]")
}

func TestModStreamsLeaveASlowViewerRoomForRPCs(t *testing.T) {
	h := harness.New(t, `DefineModStream("map", { reliable: true, max_size: 4000, rate_limit: 0 });`,
		func(s *harness.Setup) { s.Config.Limits.SendQueue = 128 << 10 })
	ann := joinWatching(h, "Ann")
	joinWatching(h, "Bob", "map")
	h.Do(ann.StartStream(10, "map", nil))
	// They arrive in one go, before Bob can ack any.
	state := wire.StreamData{Handle: 1, State: make([]byte, 4000)}
	for state.Sequence = 1; state.Sequence < 60; state.Sequence++ {
		h.World.Players.Dispatch(h.World.Players.Get(0), protocol.Frame{Kind: protocol.RPC(wire.RPC), Payload: wire.Append(nil, 0, &state)})
	}
	h.Expect(`[GetModStreamStats().dropped.queue_full, SendCustomRPC(1, 201, new Uint8Array(30000))]`, `[1,1]`)
}

func TestModStreamRelayAllocatesNothing(t *testing.T) {
	h := harness.New(t, `DefineModStream("car", { rate_limit: 0, audience: "nearby" });`)
	ann := joinWatching(h, "Ann")
	joinWatching(h, "Bob", "car")
	joinWatching(h, "Cat", "car")
	h.Do(ann.StartStream(10, "car", nil))
	owner, f := h.World.Players.Get(0), wire.StreamData{Handle: 1, State: make([]byte, 60)}
	var coder wire.Coder
	var frame []byte
	burst := func() {
		for range 20 {
			f.Sequence++
			frame = coder.Append(frame[:0], 0, &f)
			h.World.Players.Dispatch(owner, protocol.Frame{Kind: protocol.RPC(wire.RPC), Payload: frame})
		}
	}
	// The transport's buffers grow in the first round.
	h.Machine.Post(func() { burst(); burst() })
	h.Settle()
	if n := testing.AllocsPerRun(1, burst); n != 0 {
		t.Errorf("20 frames made %v allocations", n)
	}
	h.Expect(`GetModStreamStats().relayed`, `160`)
}
