package network

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

func TestLeaveAloneIsNoticedAtOnce(t *testing.T) {
	h := harness.New(t, "")
	h.Join("Ann").Close()
	// No Eval here: it would wake a server that has wrongly gone to sleep.
	h.Settle()
	h.ExpectLogged(1, "player left", "Ann")
}

func TestLeaveNoticesCarryTheReason(t *testing.T) {
	h := harness.New(t, journalScript)
	ann, bob, cid := h.Join("Ann"), h.Join("Bob"), h.Join("Cid")
	dan := h.Join("Dan")
	type joined = client.PlayerJoined
	harness.Equal(t, harness.Events[joined](bob), joined{Player: 0, Name: "Ann"}, joined{Player: 2, Name: "Cid"}, joined{Player: 3, Name: "Dan"})

	bob.Close()
	h.Settle()
	h.Expect(`[Kick(2), Kick(1)]`, `[true,false]`)
	expectErr(t, cid.Err(), client.ErrClosed)
	dan.Machine.Detach()
	h.Net.Run(9 * time.Second)
	h.Expect(`GetPlayers()`, `[0,3]`)
	h.Net.Run(7 * time.Second)

	type left = client.PlayerLeft
	harness.Equal(t, harness.Events[left](ann), left{Player: 1, Reason: 1}, left{Player: 2, Reason: 2}, left{Player: 3, Reason: 0})
	h.Expect(`journal.slice(4)`, `["-Bob:1","-Cid:2","-Dan:0"]`)
	if h.Connections() != 1 {
		t.Errorf("%d connections are left, want 1", h.Connections())
	}
}

func TestLeaveComesAfterThePlayersLastMessages(t *testing.T) {
	h := harness.New(t, journalScript+`HandleCustomRPC(200, (rpc) => { journal.push(rpc.size); });`)
	ann := h.Join("Ann")
	for size := range 3 {
		harness.Must(t, ann.SendRPC(200, make([]byte, size)))
	}
	ann.Close()
	h.Settle()
	h.Expect(`journal`, `["+Ann",0,1,2,"-Ann:1"]`)
}

func TestIdlePlayerStaysConnected(t *testing.T) {
	h := harness.New(t, harness.EchoScript)
	ann := h.Join("Ann")
	h.Net.Conditions.Loss = 0.1
	h.Net.Run(time.Hour)
	h.Do(ann.SendRPC(200, numbered(0)))
	awaitNumbered(t, h, ann, 1)

	silence(h, harness.Addr)
	h.Net.Run(16 * time.Second)
	if ann.Err() == nil {
		t.Error("the bot has not noticed that the server is gone")
	}
}

func TestAFreedIDIsNotReusedAtOnce(t *testing.T) {
	h := harness.New(t, "", func(s *harness.Setup) { s.Config.Server.MaxPlayers = 3 })
	var ids []int
	visit := func() {
		bot := h.Join("Ann")
		ids = append(ids, bot.ID())
		bot.Close()
		h.Settle()
	}
	for range 5 {
		visit()
	}
	// Id 2 has now been free longest. A little later all three have been free long enough.
	h.Net.Run(59 * time.Second)
	visit()
	h.Net.Run(61 * time.Second)
	visit()
	harness.Equal(t, ids, 0, 1, 2, 0, 1, 2, 0)
}

func TestKickAfterAMessageUnderLoss(t *testing.T) {
	for seed := range uint64(20) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h := harness.New(t, journalScript+`
				OnPlayerConnect((id) => { SendClientMessage(id, -1, "Go away"); Kick(id); });
				OnPlayerText(() => { journal.push("text"); });
				HandleCustomRPC(200, () => { journal.push("rpc"); });`, harness.Seed(seed))
			h.Net.Conditions.Loss = 0.2
			p := h.Dial(harness.PeerAddr(1), 0)
			p.Queue(p.JoinMessage("Ann"))
			for end := h.Net.Now().Add(7 * time.Second); !p.Done() && h.Net.Now().Before(end); {
				p.QueueRaw(protocol.AppendRPC(nil, 200, nil, 0))
				p.Send(&protocol.Chat{Text: "let me stay"})
			}
			expectErr(t, p.Err(), client.ErrClosed)
			harness.Equal(t, p.Payloads(93), []byte("\xff\xff\xff\xff\x07\x00\x00\x00Go away"))
			h.Expect(`journal`, `["+Ann","-Ann:2"]`)
		})
	}
}

func TestKickForAFloodSparesOthers(t *testing.T) {
	h := harness.New(t, journalScript+harness.EchoScript, func(s *harness.Setup) {
		s.Config.Limits.MessagesPerSecond, s.Config.Limits.FloodTime = 50, 2*time.Second
	})
	ann, bob := h.Join("Ann"), h.Join("Bob")
	for i := range 100 {
		for range 50 {
			_ = bob.SendUnreliableRPC(210, nil) // fails once Bob is kicked
		}
		h.Do(ann.SendRPC(200, numbered(i)))
	}
	awaitNumbered(t, h, ann, 100)
	h.Expect(`journal`, `["+Ann","+Bob","-Bob:2"]`)
	h.ExpectLogged(1, "player left", "flooded")
}

func TestShutdownOrder(t *testing.T) {
	h := harness.New(t, `
		OnPlayerDisconnect((id) => { Log("step", "left", GetPlayerName(id)); SendClientMessage(id, -1, "Bye"); });
		system.stop(async ({ reload }) => {
		  await new Promise((done) => setTimeout(done, 500));
		  Log("step", "stop", reload, GetPlayers().length);
		});`)
	ann, bob, gone := h.Join("Ann"), h.Join("Bob"), h.Join("Gone")
	gone.Machine.Detach()
	waiting := h.Dial(harness.PeerAddr(1), 0)

	began, done := h.Net.Now(), false
	h.Machine.Post(func() { h.Stop(func() { done = true }) })
	h.Settle()
	late := h.Connect(client.Options{Name: "Late"})
	h.Until("the shutdown", func() bool { return done })
	if took := h.Net.Now().Sub(began); took > 5*time.Second {
		t.Errorf("a client that is gone held up the shutdown for %v", took)
	}
	harness.Equal(t, stepPattern.FindAllString(h.Log(), -1), "step left Ann", "step left Bob", "step left Gone", "step stop false 0")
	for _, bot := range []*harness.Bot{ann, bob} {
		harness.Equal(t, bot.Lines(), "Bye")
		expectErr(t, bot.Err(), client.ErrClosed)
	}
	expectErr(t, waiting.Err(), client.ErrClosed)
	if late.Outcome() == nil {
		t.Error("a bot joined a server that was stopping")
	}
}

var stepPattern = regexp.MustCompile(`step (left \w+|stop \w+ \d+)`)
