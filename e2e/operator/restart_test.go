package operator

import (
	"slices"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

const restartableScript = `
for (const event of [OnPlayerConnect, OnPlayerDisconnect, OnPlayerResume, OnIncomingConnection, OnPlayerText])
	event((...args) => Log("event", event.name, ...args));
system.start(({ reload }) => Log("event start", reload));
system.stop(({ reload }) => Log("event stop", reload));
globalThis.state = system.state("round", () => ({ n: 0 }));
globalThis.wallet = system.playerState("wallet", () => ({ n: 0 }));
system.once("car", () => CreateVehicle(411, 0, 0, 3, 0, 1, 1, -1));
SetWeather(4);
`

func awaitRestart(h *harness.Harness) {
	h.Until("the restart", func() bool { return !h.World.Paused() })
	h.Settle()
}

func TestRestartClearsTheWorldAndKeepsConnections(t *testing.T) {
	t.Parallel()
	h := harness.New(t, restartableScript+`OnPlayerConnect((id) => SendClientMessage(id, -1, "hello"));`, withRconPassword)
	one, two := h.Spawn("Bot_One", geom.Vec3{}), h.Spawn("Bot_Two", geom.Vec3{})
	rcon(one, "login sesame 7")
	h.Console("hostname Typed")
	h.Eval(`state.n = wallet(0).n = 5; SetPlayerScore(0, 9); SetWeather(9); CreateVehicle(522, 1, 0, 3, 0, 1, 1, -1); CreateObject(1337, 0, 0, 0, 0, 0, 0)`)
	one.Forget()
	h.Expect("GameModeExit(), GameModeExit(), GetPlayers()", "[0,1]")
	harness.Equal(t, harness.Received[protocol.GameModeRestart](one), protocol.GameModeRestart{})
	h.Net.Run(11 * time.Second)
	harness.Equal(t, harness.Received[protocol.InitGame](one))
	harness.Contains(t, askQuery(t, h, "c")[:2], "\x02\x00")
	awaitRestart(h)

	game := harness.Received[protocol.InitGame](one)
	if len(game) != 1 || game[0].Player != 0 || game[0].Weather != 4 || game[0].Hostname != "Typed" || game[0].Models[11] != 1 || game[0].Models[122] != 0 {
		t.Errorf("the game began with %+v", game)
	}
	at := func(m protocol.Message) int {
		return slices.IndexFunc(one.Frames(), func(f protocol.Frame) bool { return f.Kind == m.Kind() })
	}
	if at(&protocol.ServerJoin{}) >= 0 || at(&protocol.ServerQuit{}) >= 0 || at(&protocol.ClientMessage{}) < at(&protocol.InitGame{}) {
		t.Errorf("the player was sent %v", one.Frames())
	}
	h.Expect("[state.n, wallet(0).n, GetPlayerScore(0), GetPlayerState(0), GetVehicles(), IsValidObject(1), IsPlayerAdmin(0), GetPlayerName(1)]",
		`[0,0,0,0,[1],false,true,"Bot_Two"]`)
	for event, n := range map[string]int{
		"OnPlayerConnect": 4, "OnPlayerDisconnect 0 1": 1, "OnPlayerDisconnect 1 1": 1, "OnPlayerResume": 0,
		"OnIncomingConnection": 2, "start false": 2, "stop false": 1,
	} {
		h.ExpectLogged(n, "event "+event)
	}

	for _, bot := range []*harness.Bot{one, two} {
		h.Do(bot.Spawn(0))
		bot.StandAt(geom.Vec3{})
	}
	one.StandAt(geom.Vec3{})
	h.Expect("[IsPlayerStreamedIn(1, 0), IsVehicleStreamedIn(1, 0)]", "[true,true]")
}

func TestRestartWhilePlayersJoinAndLeave(t *testing.T) {
	t.Parallel()
	h := harness.New(t, restartableScript+`OnPlayerDisconnect((id) => { if (id === 4) Kick(id); GameModeExit(); });`)
	stays, quits, vanishes := h.Join("Stays"), h.Join("Quits"), h.Join("Vanishes")
	h.Join("Kicked")
	h.Join("Kicked_Early")
	stays.Forget()
	h.Console("gmx")
	quits.Close()
	vanishes.Machine.Detach()
	harness.Equal(t, h.Console("kick 3"), "Kicked Kicked (3).")
	late, twin := h.Connect(client.Options{Name: "Late"}), h.Connect(client.Options{Name: "stays"})
	awaitRestart(h)
	harness.Must(t, late.Outcome())
	if twin.Outcome() == nil {
		t.Error("a name was taken from a player who was away")
	}
	h.Net.Run(30 * time.Second)

	h.Expect("GetPlayers()", "[0,5]")
	harness.Equal(t, harness.Received[protocol.ServerQuit](stays),
		protocol.ServerQuit{Player: 4, Reason: 2}, protocol.ServerQuit{Player: 3, Reason: 2},
		protocol.ServerQuit{Player: 1, Reason: 1}, protocol.ServerQuit{Player: 2})
	harness.Equal(t, []int{len(harness.Received[protocol.ServerJoin](stays)), len(harness.Received[protocol.ServerJoin](late))}, 1, 1)
	for event, n := range map[string]int{"OnPlayerConnect": 7, "OnPlayerDisconnect": 5, "start": 2} {
		h.ExpectLogged(n, "event "+event)
	}
}

func TestRestartDiscardsWhatWasMeantForTheOldGame(t *testing.T) {
	t.Parallel()
	h := harness.New(t, restartableScript)
	peer := h.Dial(harness.PeerAddr(1), 0)
	peer.Send(peer.JoinMessage("Chatty"))
	h.Settle()
	h.Console("gmx")
	conn := h.World.Players.Everyone()[0].Conn.(*raknet.Conn)
	for range 110 { // in all, more than an inbox holds
		for range 45 {
			peer.Queue(&protocol.Chat{Text: "stale"})
		}
		h.Net.Run(100 * time.Millisecond)
	}
	if stats := conn.Stats(); conn.Pending() || stats.Refused > 0 || stats.MessagesReceived < 110*45 {
		t.Errorf("the player's messages were not all taken: %+v", stats)
	}
	awaitRestart(h)
	peer.Send(&protocol.Chat{Text: "fresh"})
	h.Settle()
	h.ExpectLogged(1, "OnPlayerText")
	h.ExpectLogged(1, "OnPlayerText 0 fresh")
}

func TestRestartThatFails(t *testing.T) {
	t.Parallel()
	h := harness.New(t, restartableScript)
	h.AllowErrors()
	bot := h.Join("Bot_One")
	h.Eval("state.n = 5")
	bot.Forget()
	h.Write("main.js", "let let")
	h.Console("gmx")
	h.ExpectLogged(1, "restart failed, nothing was changed")
	h.Expect("state.n", "5")
	harness.Equal(t, bot.Frames())

	h.Write("main.js", `system.once("x", () => CreateVehicle(522, 0, 0, 0, 0, 1, 1, -1)); throw new Error("oops");`)
	h.Console("gmx")
	awaitRestart(h)
	h.ExpectLogged(1, "restart failed, going back", "oops")
	h.Expect("[state.n, GetPlayers(), GetVehicles().map(GetVehicleModel)]", "[0,[0],[411]]")
}

func TestExitDoesNotWaitForARestart(t *testing.T) {
	t.Parallel()
	exited := false
	h := harness.New(t, restartableScript, func(s *harness.Setup) { s.Exit = func() { exited = true } })
	bot := h.Join("Bot_One")
	h.Console("gmx")
	h.Console("exit")
	if !h.Net.RunUntil(5*time.Second, func() bool { return exited && bot.Err() != nil }) {
		t.Error("the server is still there")
	}
	h.ExpectLogged(1, "event OnPlayerDisconnect")
	h.ExpectLogged(1, "event stop")
}
