package network

import (
	"net/netip"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

func TestIncomingConnectionMayRefuseAPlayer(t *testing.T) {
	t.Parallel()
	for _, refusal := range []string{"Kick(id)", "Ban(id)", "BlockIpAddress(ip, 1000)", "SendRconCommand(`kick ${id}`)"} {
		h := harness.New(t, harness.NotesScript("OnIncomingConnection", "OnPlayerConnect", "OnPlayerDisconnect")+`
			OnIncomingConnection((id, ip) => {
				seen.push([GetPlayerIp(id), IsPlayerConnected(id), SetPlayerPos(id, 0, 0, 0)].join());
				if (GetPlayerName(id) === "Unwanted") `+refusal+`;
			});`)
		bystander := h.Join("Bot_One")
		h.Expect("notes()", `"OnIncomingConnection 0 198.18.0.1 50000; 198.18.0.1,false,false; OnPlayerConnect 0"`)
		bystander.Forget()
		unwanted := h.Connect(client.Options{Name: "Unwanted"})
		if unwanted.Outcome() == nil {
			t.Errorf("%s let the player in", refusal)
		}
		h.Expect("notes()", `"OnIncomingConnection 1 198.18.0.2 50000; 198.18.0.2,false,false"`)
		h.Expect("[GetPlayers(), GetPlayerIp(1)]", "[[0],null]")
		harness.Equal(t, append(bystander.Frames(), unwanted.Frames()...))
	}
}

func TestSetPlayerName(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	bots := []*harness.Bot{h.Join("Bot_One"), h.Join("Bot_Two")}
	h.Expect(`[SetPlayerName(0, "bot_two"), SetPlayerName(0, "a b c"), SetPlayerName(5, "Nobody"), SetPlayerName(0, "Renamed"), GetPlayerName(0)]`,
		`[0,-1,null,1,"Renamed"]`)
	for _, bot := range bots {
		harness.Equal(t, harness.Received[protocol.SetPlayerName](bot), protocol.SetPlayerName{Name: "Renamed", Success: 1})
	}
	h.Expect(`SetPlayerName(1, "BOT_TWO")`, "1")
	harness.Equal(t, []string{harness.Received[protocol.ServerJoin](h.Join("Bot_One"))[0].Name}, "Renamed")
}

func TestClientCheckIsAnsweredOnce(t *testing.T) {
	t.Parallel()
	h := harness.New(t, harness.NotesScript("OnClientCheckResponse"))
	bot := h.Join("Bot_One")
	h.Expect("SendClientCheck(0, 5, 0x80000001 | 0, 7, 2)", "true")
	harness.Equal(t, harness.Received[protocol.ClientCheck](bot), protocol.ClientCheck{Type: 5, Address: 0x80000001, Offset: 7, Count: 2})
	for range 2 {
		bot.Send(&protocol.ClientCheckResponse{Type: 5, Address: 0x80000001, Result: 200})
	}
	h.Expect("[notes(), GetRejectedMessages().not_allowed]", `["OnClientCheckResponse 0 5 2147483649 200",1]`)
}

func TestNetStats(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "")
	h.Net.Conditions.Delay = 20 * time.Millisecond
	bot := h.Join("Bot_One")
	h.Net.Run(10 * time.Second)
	h.Expect(`[GetPlayerIp(0), NetStats_GetIpPort(0), GetPlayerPing(0), Math.floor(NetStats_GetConnectedTime(0) / 1000), NetStats_PacketLossPercent(0)]`,
		`["198.18.0.1","198.18.0.1:50000",40,10,0]`)
	h.Expect("gpci(0)", `"`+h.World.Players.Get(0).Serial+`"`)

	h.Eval(`globalThis.totals = () => [NetStats_MessagesReceived, NetStats_BytesReceived, NetStats_MessagesSent, NetStats_BytesSent].map((f) => f(0));
		globalThis.before = totals(); for (let i = 0; i < 100; i++) SendClientMessage(0, -1, "x".repeat(100))`)
	for range 40 {
		h.Do(bot.SendRPC(200, make([]byte, 50)))
	}
	h.Expect("[10, 1000, 100, 10000].map((unit, i) => Math.floor((totals()[i] - before[i]) / unit))", "[4,2,1,1]")
	h.Expect("Math.round(NetStats_MessagesRecvPerSecond(0) / 10)", "2")
	h.Expect("[GetPlayerNetworkStats(0), GetNetworkStats()].map((text) => text.includes(`Bytes sent: ${NetStats_BytesSent(0)}\\n`))", "[true,true]")

	h.Net.Tap = func(from, _ netip.AddrPort, _ []byte) bool { return from != harness.Addr }
	h.Eval(`SendClientMessage(0, -1, "lost")`)
	h.Net.Run(2 * time.Second)
	h.Expect("NetStats_PacketLossPercent(0) > 0", "true")
	h.Expect("[NetStats_ConnectionStatus(0), Kick(0), NetStats_ConnectionStatus(0), NetStats_ConnectionStatus(1)]", "[8,true,1,null]")
}
