package network

// A script that sends too much is stopped or slowed down, and its players stay.

import (
	"fmt"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
)

func smallQueue(s *harness.Setup) { s.Config.Limits.SendQueue = 128 << 10 }

func expectServed(t *testing.T, h *harness.Harness, bots ...*harness.Bot) {
	t.Helper()
	h.Net.Run(12 * time.Second)
	for _, b := range bots {
		b.Forget()
	}
	h.Expect(`SendClientMessageToAll(-1, "over"); GetPlayers().length`, fmt.Sprint(len(bots)))
	for _, b := range bots {
		harness.Equal(t, b.Lines(), "over")
	}
}

func TestRunawayLoopOfSendsStopsTheScriptAndKicksNobody(t *testing.T) {
	for _, send := range []string{
		`SendClientMessageToAll(-1, "x".repeat(99) + i)`,
		`SetPlayerPos(0, 0, 0, 3)`,
		`DestroyObject(CreateObject(980, 0, 0, 0, 0, 0, 0))`,
		`ShowPlayerDialog(1, 1, 0, "", "x".repeat(4000), "", "")`,
	} {
		h := harness.New(t, "OnPlayerCommandText(() => {\n for (let i = 0; i < 10; i--) try { "+send+" } catch {}\n});", smallQueue)
		h.AllowErrors()
		ann, bob := h.Spawn("Ann", geom.Vec3{}), h.Join("Bob")
		h.Do(ann.Say("/go"))
		expectServed(t, h, ann, bob)
		h.ExpectLogged(1, " ERR ", "main.js:2", "stopped for sending more than player")
	}
}

func TestFloodInSmallStepsSlowsTheGameAndLosesNothing(t *testing.T) {
	h := harness.New(t, `globalThis.sent = 0;
		OnPlayerCommandText(() => {
		  const timer = setInterval(() => {
		    for (let i = 0; i < 50; i++) SendClientMessageToAll(-1, "x".repeat(120) + sent++);
		    if (sent === 12000) clearInterval(timer);
		  }, 1);
		  return true;
		});`, smallQueue)
	ann := h.Join("Ann")
	h.Net.Conditions.Delay = 50 * time.Millisecond
	h.Do(ann.Say("/go"))
	h.Net.Run(20 * time.Second)
	h.Net.Conditions.Delay = time.Millisecond
	harness.Equal(t, []int{len(ann.Lines())}, 12000)
	h.ExpectLogged(1, " WRN ", "the game is slowed down")
	expectServed(t, h, ann)
}

func TestFloodThatWouldFillTheMemoryIsStoppedFirst(t *testing.T) {
	for _, send := range []string{`SendClientMessageToAll(-1, "x")`, `SendCustomRPC(-1, 200, [1])`} {
		h := harness.New(t, `OnPlayerCommandText(() => { for (;;) `+send+` });`, func(s *harness.Setup) { s.Config.Limits.Memory = 2 << 20 })
		h.AllowErrors()
		var bots []*harness.Bot
		for i := range 8 {
			bots = append(bots, h.JoinAs(client.Options{Name: fmt.Sprint("Bot", i), ClientMod: true}))
		}
		h.Do(bots[0].Say("/go"))
		expectServed(t, h, bots...)
		h.ExpectLogged(1, "stopped for sending more than player")
	}
}

func TestPlayerCannotStopHandlersByAskingForTooMuch(t *testing.T) {
	h := harness.New(t, `OnPlayerCommandText((id) => { for (let i = 0; i < 200; i++) SendClientMessage(id, -1, "x".repeat(140)); return true; });`, smallQueue)
	ann := h.Join("Ann")
	h.Net.Conditions.Delay = 50 * time.Millisecond
	for range 60 {
		harness.Must(t, ann.Say("/help"))
	}
	h.Net.Run(10 * time.Second)
	harness.Equal(t, []int{len(ann.Lines())}, 60*200)
	h.ExpectLogged(0, "slowed down")
}
