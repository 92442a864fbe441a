package mods

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/mod/wire"
)

func TestModStreamFromStartToStop(t *testing.T) {
	h := harness.New(t, streamsPrelude+`DefineModStream("car", { transferable: true, lag_after_ms: 0 });`)
	ann, bob, deaf, stock := joinWatching(h, "Ann"), joinWatching(h, "Bob", "car"), joinWatching(h, "Deaf", "voice"), h.Join("Stock")

	h.Do(ann.StartStream(10, "car", []byte{1}))
	h.Do(ann.WriteStream("1:10", []byte{2}))
	h.Do(ann.PauseStream("1:10"))
	h.Do(ann.WriteStream("1:10", []byte{3}))
	late := joinWatching(h, "Late", "car")
	harness.Equal(t, late.events(), "begin 1:10 of 0 [02] paused")
	h.Do(ann.ResumeStream("1:10"))
	h.Do(ann.TransferStream("1:10", 2))
	h.Do(ann.TransferStream("1:10", 1))
	harness.Equal(t, ann.events(), "begin 1:10 of 0 [01] mine", "change 1:10 of 0 [02] mine paused", "change 1:10 of 0 [02] mine",
		"refused transfer no_receiver", "end 1:10 unseen")
	harness.Equal(t, bob.events(), "begin 1:10 of 0 [01]", "data 1:10 02", "change 1:10 of 0 [02] paused", "change 1:10 of 0 [02]",
		"change 1:10 of 1 [02] mine")

	late.events()
	h.Do(ann.sendFrame(&wire.StreamData{Handle: 1, Sequence: 99, State: []byte{9}}))
	h.Do(bob.WriteStream("1:10", []byte{4}))
	h.ExpectThrow(`WriteModStream("1:10", [5])`, "a player owns the stream")
	h.Do(bob.TransferStream("1:10", client.ServerOwner))
	h.Expect(`[WriteModStream("1:10", [5]), GetModStreams(INVALID_PLAYER_ID), GetModStreams(1), GetModStreamViewers("1:10")]`, `[true,["1:10"],[],[1,4]]`)
	h.Expect(`[StopModStream("1:10"), GetModStream("1:10"), heard]`, `[true,null,["1:10 stopped 05"]]`)
	harness.Equal(t, late.events(), "data 1:10 04", "change 1:10 of 65535 [04]", "data 1:10 05", "end 1:10 stopped")
	h.Expect(`GetModStreamStats()`, `{"written":3,"relayed":4,"dropped":{"no_receiver":1,"not_owner":1,"paused":1}}`)

	harness.Equal(t, deaf.events())
	for _, f := range stock.Frames() {
		if f.Kind.RPC && f.Kind.ID == wire.RPC {
			t.Errorf("a client without a hello got %x", f.Payload)
		}
	}
}

func TestModStreamVetoes(t *testing.T) {
	h := harness.New(t, streamsPrelude+`
DefineModStream("car", { transferable: true });
globalThis.allow = false;
for (const on of [OnModStreamStart, OnModStreamPause, OnModStreamResume, OnModStreamStop, OnModStreamTransfer])
	on((...args) => { heard.push(args.join(" ")); return allow });`)
	ann, bob := joinWatching(h, "Ann"), joinWatching(h, "Bob", "car")
	h.Do(ann.StartStream(10, "car", nil))
	h.Expect(`allow = true; GetModStreams()`, `[]`)
	h.Do(ann.StartStream(10, "car", nil))
	h.Eval(`allow = false`)
	h.Do(ann.PauseStream("1:10"))
	h.Eval(`PauseModStream("1:10")`)
	h.Do(ann.ResumeStream("1:10"))
	h.Do(ann.StopStream("1:10"))
	h.Do(ann.TransferStream("1:10", 1))
	harness.Equal(t, ann.events(), "refused start vetoed", "begin 1:10 of 0 [] mine", "refused pause vetoed",
		"change 1:10 of 0 [] mine paused", "refused resume vetoed", "refused stop vetoed", "refused transfer vetoed")
	harness.Equal(t, bob.events(), "begin 1:10 of 0 []", "change 1:10 of 0 [] paused")
	h.Expect(`heard`, `["0 1:10","0 1:10","0 1:10","0 1:10","0 1:10","0 1:10 1"]`)

	// A handler may stop the stream while it is asked about a step of that stream.
	h.Eval(`allow = true; for (const on of [OnModStreamStart, OnModStreamTransfer]) on((id, s) => { StopModStream(s) })`)
	h.Do(ann.TransferStream("1:10", 1))
	h.Do(ann.StartStream(11, "car", nil))
	harness.Equal(t, ann.events(), "end 1:10 stopped", "refused transfer not_owner", "refused start vetoed")
	harness.Equal(t, bob.events(), "end 1:10 stopped")
}

func TestModStreamLimits(t *testing.T) {
	h := harness.New(t, `DefineModStream("car", { max_size: 2, rate_limit: 5, reliable: true });`,
		func(s *harness.Setup) { s.Config.Mods.Streams, s.Config.Mods.StreamsPerPlayer = 3, 2 })
	ann, bob := joinWatching(h, "Ann"), joinWatching(h, "Bob", "car")
	for _, id := range []uint16{9, 10, 10, 11, 12} {
		h.Do(ann.StartStream(id, "car", nil))
	}
	h.Do(ann.TransferStream("1:10", 1))
	harness.Equal(t, ann.events(), "refused start reserved_id", "begin 1:10 of 0 [] mine", "refused start id_in_use",
		"begin 1:11 of 0 [] mine", "refused start too_many_streams", "refused transfer not_transferable")
	bob.events()
	h.Do(bob.StartStream(10, "boat", nil))
	h.Do(bob.StartStream(10, "car", []byte{1, 2, 3}))
	h.Do(bob.StartStream(10, "car", nil))
	h.Do(bob.StartStream(11, "car", nil))
	h.Do(bob.sendFrame(&wire.StreamStep{Handle: 1, Action: wire.Stop}))
	harness.Equal(t, bob.events(), "refused start unknown_type", "refused start max_size", "begin 2:10 of 1 [] mine",
		"refused start too_many_streams", "refused stop not_owner")
	h.ExpectThrow(`StartModStream("car")`, "mods.streams")
	h.Expect(`[TransferModStream("2:10", 0), TransferModStream("2:10", 7)]`, `[false,false]`)

	h.Do(ann.sendFrame(&wire.StreamData{Handle: 1, Sequence: 1, State: []byte{1, 2, 3}}))
	for n := range 20 {
		harness.Must(t, ann.WriteStream("1:10", []byte{byte(n)}))
	}
	h.Settle()
	harness.Equal(t, bob.events(), "data 1:10 00", "data 1:10 01", "data 1:10 02", "data 1:10 03", "data 1:10 04")
	h.Expect(`[GetModStreamStats().dropped.rate_limit, GetModStreamStats().dropped.max_size]`, `[15,2]`)

	for code, want := range map[string]string{
		`DefineModStream("car")`:                    "defined already",
		`DefineModStream("a b")`:                    "a name is",
		`DefineModStream("a", { max_size: 481 })`:   "at most 480",
		`DefineModStream("a", { distance: 5 })`:     `audience: "nearby"`,
		`DefineModStream("a", { lag_after_ms: 2 })`: "milliseconds",
		`StartModStream("boat")`:                    "not defined",
		`GetModStream(10)`:                          `such as "3:10"`,
		`SetModStreamAudience("1:10", [1])`:         `audience: "list"`,
	} {
		h.ExpectThrow(code, want)
	}
}

func TestModStreamAudiences(t *testing.T) {
	h := harness.New(t, `
DefineModStream("near", { audience: "nearby", distance: 50, lag_after_ms: 0 });
DefineModStream("world", { audience: "world", lag_after_ms: 0 });
DefineModStream("list", { audience: "list", lag_after_ms: 0 });`)
	ann := helloWatching(h, h.Spawn("Ann", geom.Vec3{X: 1000}), "mod")
	bob := helloWatching(h, h.Spawn("Bob", geom.Vec3{X: 1053}), "mod", "near", "world", "list")
	expect := func(lines ...string) {
		t.Helper()
		h.Net.Run(1100 * time.Millisecond)
		harness.Equal(t, bob.events(), lines...)
	}
	for i, name := range []string{"near", "world", "list"} {
		h.Do(ann.StartStream(uint16(10+i), name, nil))
	}
	h.Do(ann.WriteStream("1:10", []byte{7}))
	expect("begin 1:11 of 0 []")
	bob.bot.StandAt(geom.Vec3{X: 1049})
	expect("begin 1:10 of 0 [07]")
	bob.bot.StandAt(geom.Vec3{X: 1053})
	expect()
	ann.bot.StandAt(geom.Vec3{X: 990})
	expect("end 1:10 unseen")
	h.Eval(`SetModStreamPos("1:10", 1050, 0, 0); SetModStreamAudience("1:12", [1])`)
	expect("begin 1:10 of 0 [07]", "begin 1:12 of 0 []")
	h.Eval(`SetPlayerVirtualWorld(1, 5)`)
	expect("end 1:10 unseen", "end 1:11 unseen")
	h.Eval(`SetModStreamPos("1:11", 0, 0, 0, -1); SetModStreamAudience("1:12", [])`)
	expect("begin 1:11 of 0 []", "end 1:12 unseen")
	h.Do(bob.WatchStreams())
	expect("end 1:11 unseen")
}

func TestModStreamLag(t *testing.T) {
	h := harness.New(t, streamsPrelude+`
DefineModStream("car", { lag_after_ms: 1000 });
OnModStreamLag((s, lagging) => { heard.push(lagging) });`)
	ann, bob := joinWatching(h, "Ann"), joinWatching(h, "Bob", "car")
	h.Do(ann.StartStream(10, "car", nil))
	for range 4 {
		h.Net.Run(600 * time.Millisecond)
		h.Do(ann.WriteStream("1:10", nil))
	}
	h.Expect(`heard`, `[]`)
	bob.events()
	h.Net.Run(5 * time.Second)
	h.Do(ann.WriteStream("1:10", []byte{1}))
	h.Do(ann.PauseStream("1:10"))
	h.Net.Run(5 * time.Second)
	h.Expect(`heard`, `[true,false]`)
	got := bob.events()
	slices.Sort(got) // data is not ordered against changes
	if len(got) != 4 || !slices.Contains(got, "change 1:10 of 0 [] lagging") || got[3] != "data 1:10 01" {
		t.Errorf("Bob heard %q", got)
	}
}

func TestModStreamsEndWithTheirOwner(t *testing.T) {
	h := harness.New(t, streamsPrelude+`
DefineModStream("car", { lag_after_ms: 0 });
DefineModStream("secret", { audience: "list" });
OnPlayerDisconnect((id) => { if (id === 0) TransferModStream("1:11", INVALID_PLAYER_ID) });`,
		func(s *harness.Setup) { s.Config.Server.MaxPlayers = 3 })
	ann, cat, bob := joinWatching(h, "Ann", "secret"), joinWatching(h, "Cat"), joinWatching(h, "Bob", "car")
	other := helloWatching(h, ann.bot, "other")
	h.Do(ann.StartStream(10, "car", nil))
	h.Do(ann.StartStream(11, "car", nil))
	h.Do(other.StartStream(12, "car", nil))
	h.Do(cat.StartStream(10, "car", nil))
	h.Eval(`SetModStreamAudience(StartModStream("secret"), 0)`)
	bob.events()

	h.Do(other.Close())
	harness.Equal(t, bob.events(), "end 1:12 owner_left")
	ann.bot.Close()
	h.Settle()
	harness.Equal(t, bob.events(), "change 1:11 of 65535 []", "end 1:10 owner_left")
	successor := joinWatching(h, "Heir", "secret")
	if successor.bot.ID() != 0 || len(successor.Streams()) > 0 {
		t.Errorf("player %d sees %v", successor.bot.ID(), successor.Streams())
	}
	cat.bot.Machine.Detach()
	h.Until("the timeout", func() bool { return len(bob.Streams()) == 1 })
	harness.Equal(t, bob.events(), "end 2:10 owner_left")
}

func TestModStreamsAcrossReloadAndRestart(t *testing.T) {
	const kept = streamsPrelude + `DefineModStream("car", { lag_after_ms: 0 }); globalThis.own = StartModStream("car", [1]);`
	h := harness.New(t, kept+`DefineModStream("boat", { lag_after_ms: 0 }); StartModStream("car", [2]);`)
	h.AllowErrors()
	ann, bob := joinWatching(h, "Ann"), joinWatching(h, "Bob", "car", "boat", "plane")
	h.Do(ann.StartStream(10, "car", nil))
	h.Do(ann.StartStream(11, "boat", nil))
	h.Eval(`WriteModStream(own, [3])`)
	bob.events()

	h.Save(`throw new Error("broken")`)
	harness.Equal(t, bob.events())
	h.Save(kept + `DefineModStream("plane"); StartModStream("plane");`)
	h.Do(ann.WriteStream("1:10", []byte{4}))
	harness.Equal(t, bob.events(), "begin 0:12 of 65535 []", "end 1:11 type_removed", "end 0:11 stopped", "data 1:10 04")
	h.Expect(`[own, GetModStream(own).state]`, `["0:10","03"]`)

	h.Eval(`GameModeExit()`)
	h.Until("the restart", func() bool { return len(bob.Streams()) == 2 && bob.Streams()[0].Name == "0:13" })
	harness.Equal(t, ann.Streams())
}

func TestModStreamsGivenToTheServerAreBounded(t *testing.T) {
	h := harness.New(t, `DefineModStream("car", { transferable: true });`, func(s *harness.Setup) { s.Config.Mods.Streams = 8 })
	ann := joinWatching(h, "Ann")
	for id := uint16(10); id < 13; id++ {
		h.Do(ann.StartStream(id, "car", nil))
		h.Do(ann.TransferStream(fmt.Sprint("1:", id), client.ServerOwner))
	}
	h.Expect(`[GetModStreams(0), GetModStreamStats().dropped]`, `[["1:12"],{"too_many_streams":1}]`)
	h.Eval(`StopModStream("1:10")`)
	h.Do(ann.TransferStream("1:12", client.ServerOwner))
	h.Expect(`GetModStreams(INVALID_PLAYER_ID)`, `["1:11","1:12"]`)
}
