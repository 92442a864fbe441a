package mods

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/mod/wire"
)

// channelRig is a bot with one mod, and the events that no test has asked for yet.
type channelRig struct {
	*harness.Harness
	t      *testing.T
	bot    *harness.Bot
	mod    *client.Mod
	unread []client.Event
}

const channelScript = `globalThis.seen = [];
globalThis.note = (p) => p.then((v) => seen.push(v ?? "ok"), (e) => seen.push(e.code));
`

func newChannelRig(t *testing.T, script string, options ...harness.Option) *channelRig {
	t.Helper()
	r := &channelRig{Harness: harness.New(t, channelScript+script, options...), t: t}
	r.bot = r.JoinAs(client.Options{Name: "Ann"})
	r.mod = r.hello(client.ModInfo{Name: "inv", Version: "1.2", Capabilities: []string{"hud"}})
	return r
}

func (r *channelRig) hello(info client.ModInfo) *client.Mod {
	r.t.Helper()
	mod, err := r.bot.Hello(info)
	r.Do(err)
	return mod
}

// raw sends a frame that is written in hex.
func (r *channelRig) raw(frame string) {
	r.t.Helper()
	payload, err := hex.DecodeString(strings.ReplaceAll(frame, " ", ""))
	harness.Must(r.t, err)
	r.Do(r.bot.SendRPC(wire.RPC, payload))
}

// frames are those that the server has sent, in hex.
func (r *channelRig) frames() (list []string) {
	for _, f := range r.bot.Frames() {
		if f.Kind.RPC && f.Kind.ID == wire.RPC {
			list = append(list, hex.EncodeToString(f.Payload))
		}
	}
	return list
}

func (r *channelRig) restart() {
	r.Eval(`GameModeExit()`)
	r.Net.Run(14 * time.Second)
}

// nextEvent waits for the oldest unread event of a type.
func nextEvent[E client.Event](r *channelRig) (found E) {
	r.t.Helper()
	checked := 0
	if !r.Net.RunUntil(10*time.Minute, func() (ok bool) {
		for e := r.bot.Poll(); e != nil; e = r.bot.Poll() {
			r.unread = append(r.unread, e)
		}
		for ; checked < len(r.unread); checked++ {
			found, ok = r.unread[checked].(E)
			if ok {
				r.unread = append(r.unread[:checked], r.unread[checked+1:]...)
				break
			}
		}
		return ok
	}) {
		r.t.Fatalf("no %T came; the bot's end: %v", found, r.bot.Err())
	}
	return found
}

func TestChannelHelloMakesAClientMod(t *testing.T) {
	r := newChannelRig(t, `
OnClientModReady((id, mod) => seen.push("+" + mod.name + mod.version + HasClientMod(id)));
OnClientModGone((id, mod) => seen.push("-" + mod.name + mod.version));`,
		func(s *harness.Setup) { s.Config.Mods.PerPlayer = 2 })
	harness.Equal(t, r.frames(), "020003696e7600", "05000000")
	r.Expect(`GetPlayerMods(0)`, `[{"name":"inv","version":"1.2","capabilities":["hud"],"mismatches":[]}]`)

	voice := r.hello(client.ModInfo{Name: "voice"})
	r.hello(client.ModInfo{Name: "third"})
	if refusal := nextEvent[client.ModRefused](r); refusal.Reason != "too_many_mods" {
		t.Errorf("got %+v", refusal)
	}
	r.hello(client.ModInfo{Name: "inv", Version: "2"})
	r.Do(voice.Close())
	r.Expect(`seen`, `["+inv1.2true","+voicetrue","-inv1.2","+inv2true","-voice"]`)

	r.restart()
	r.Expect(`seen`, `["+inv2true"]`)
	r.bot.Close()
	r.Settle()
	r.bot = r.JoinAs(client.Options{Name: "Bob"})
	r.Expect(`[GetPlayerMods(GetPlayers()[0]), HasClientMod(GetPlayers()[0])]`, `[[],false]`)
}

func TestChannelSendsNothingWithoutAHello(t *testing.T) {
	h := harness.New(t, channelScript+`Command("a", {}, () => {}); HandleModCall("buy", () => {});`)
	r := &channelRig{Harness: h, t: t, bot: h.Join("Ann")}
	for _, frame := range []string{"", "01", "01ff 05696e", "10 00 01000000 03627579 0000", "04ff", "ee00"} {
		r.raw(frame)
	}
	h.Eval(`SendModCommands(0); note(CallMod(0, "a")); note(SendBlob(0, "a", [1]))`)
	h.Expect(`[seen, GetModStats().dropped]`, `[["no_mod","no_mod"],{"malformed":3,"no_hello":2,"unknown_op":1}]`)
	h.Reload()
	harness.Equal(t, r.frames())

	r.raw("01ff 020a0a 00 00 00")
	r.raw("01ff 0161 00 00 01 d2 010a 01 00000000")
	harness.Equal(t, r.frames(), "03ff020a0a07696e76616c6964", "03ff016107696e76616c6964")
}

func TestChannelLimitsHellosAndBytes(t *testing.T) {
	r := newChannelRig(t, `HandleModCall("a", () => { seen.push(1) }, { max_size: 61440, rate_limit: 0 });`,
		func(s *harness.Setup) { s.Config.Mods.BytesPerSecond = 1000 })
	for range 3 {
		_, err := r.mod.StartCall("a", make([]byte, 30_000), time.Second)
		harness.Must(t, err)
	}
	r.Net.Run(time.Second)
	r.Expect(`[seen.length, GetModStats().dropped]`, `[2,{"budget":1}]`)
	for range 40 {
		harness.Must(t, r.bot.SendRPC(wire.RPC, wire.Append(nil, wire.NoMod, &wire.Hello{Name: "inv"})))
	}
	r.Settle()
	r.Expect(`GetModStats().dropped.rate_limit`, `16`)
	r.hello(client.ModInfo{Name: "late"})
	if refusal := nextEvent[client.ModRefused](r); refusal.Reason != "rate_limit" {
		t.Errorf("got %+v", refusal)
	}
}

func TestChannelListsTheCommandsThatAPlayerMayUse(t *testing.T) {
	const script = `
Command("pay", { n: "int" }, () => {}, { aliases: ["p"], description: "Pay" });
Command("ban", {}, () => {}, { allow: () => globalThis.admin });
OnPlayerResume(() => { globalThis.admin = true; });`
	r := newChannelRig(t, script)
	expect := func(want string) {
		t.Helper()
		if got := fmt.Sprint(nextEvent[client.ModCommands](r).Commands); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	const pay = "{pay [p] /pay <n> Pay}"
	expect("[" + pay + "]")
	r.Reload()
	expect("[{ban [] /ban } " + pay + "]")
	r.Eval(`SendModCommands(0); SendModCommands(0); admin = false`)
	expect("[" + pay + "]")
	r.Eval(`for (let i = 0; i < 700; i++) Command("c" + i, {}, () => {}, { description: "x".repeat(120) }); SendModCommands(0)`)
	if n := len(nextEvent[client.ModCommands](r).Commands); n != 701 {
		t.Errorf("%d commands came", n)
	}
	r.restart()
	expect("[" + pay + "]")
}
