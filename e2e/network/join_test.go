package network

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

const (
	rejectedID = 130
	initGameID = 139
)

func expectErr(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got the error %v, want %v", got, want)
	}
}

func TestJoinGivesIDsAndTellsTheScript(t *testing.T) {
	h := harness.New(t, journalScript, func(s *harness.Setup) { s.Config.Server.Name = "Castle" })
	for id, options := range []client.Options{
		{Name: "Ann", ClientMod: true},
		{Name: "[x]($=@._)0123456789abcd", DL: true},
		{Name: "Cid", Version: "0.3.7-R5+knight-rpc2"},
	} {
		games := harness.Received[protocol.InitGame](h.JoinAs(options))
		if len(games) != 1 || int(games[0].Player) != id || games[0].Hostname != "Castle" {
			t.Errorf("%s was told %+v", options.Name, games)
		}
	}
	h.Expect(`journal`, `["+Ann","+[x]($=@._)0123456789abcd","+Cid"]`)
	h.Expect(`GetPlayers().map(HasClientMod)`, `[true,false,false]`)
	h.Expect(`GetPlayers().map(GetPlayerVersion)`, `["0.3.7+knight-rpc","0.3.DL-R1","0.3.7-R5+knight-rpc2"]`)
}

func TestJoinRefusals(t *testing.T) {
	type join = protocol.ClientJoin
	for _, c := range []struct {
		name   string
		change func(*join)
		code   byte
		cause  string
	}{
		{"version", func(m *join) { m.Version, m.Proof = 4047, m.Proof^4057^4047 }, 1, "network version 4047"},
		{"proof", func(m *join) { m.Proof++ }, 1, "token"},
		{"version before name", func(m *join) { m.Proof++; m.Name = "!" }, 1, "token"},
		{"serial no multiple", func(m *join) { m.Serial = "3EA" }, 0, "serial"},
		{"serial empty", func(m *join) { m.Serial = "" }, 0, "serial"},
		{"serial not hex", func(m *join) { m.Serial = "0x3E9" }, 0, "serial"},
		{"serial negative", func(m *join) { m.Serial = "-3E9" }, 0, "serial"},
		{"serial too long", func(m *join) { m.Serial = "3E9" + strings.Repeat("0", 49) }, 0, "serial"},
		{"version text", func(m *join) { m.ClientVersion = strings.Repeat("7", 49) }, 0, "version text"},
		{"name short", func(m *join) { m.Name = "Al" }, 2, "not valid"},
		{"name long", func(m *join) { m.Name = strings.Repeat("a", 25) }, 2, "not valid"},
		{"name with a space", func(m *join) { m.Name = "Bo b" }, 2, "not valid"},
		{"name with a format", func(m *join) { m.Name = "Bo%sb" }, 2, "not valid"},
		{"name with a new line", func(m *join) { m.Name = "Bo\nb" }, 2, "not valid"},
		{"name beyond ASCII", func(m *join) { m.Name = "Zoë" }, 2, "not valid"},
		{"name in use", func(m *join) { m.Name = "Ann" }, 2, "in use"},
		{"name in another case", func(m *join) { m.Name = "aNN" }, 2, "in use"},
	} {
		t.Run(c.name, func(t *testing.T) {
			h := harness.New(t, journalScript)
			ann := h.Join("Ann")
			p := h.Dial(harness.PeerAddr(1), 0)
			m := p.JoinMessage("Bob")
			c.change(m)
			p.Send(m)
			expectRefusal(t, h, p, c.code, c.cause)
			h.Expect(`journal`, `["+Ann"]`)
			harness.Equal(t, harness.Events[client.PlayerJoined](ann))
		})
	}
}

// expectRefusal takes a code of 0 for none.
func expectRefusal(t *testing.T, h *harness.Harness, p *harness.Peer, code byte, cause string) {
	t.Helper()
	var want [][]byte
	if code != 0 {
		want = append(want, []byte{code})
	}
	harness.Equal(t, p.Payloads(rejectedID), want...)
	harness.Equal(t, p.Payloads(initGameID))
	expectErr(t, p.Err(), client.ErrClosed)
	h.ExpectLogged(1, "client refused", cause)
}

func TestJoinCutShortOrAsNPC(t *testing.T) {
	h := harness.New(t, journalScript)
	short := h.Dial(harness.PeerAddr(1), 0)
	short.QueueRaw(protocol.AppendRPC(nil, 25, []byte{0xd9, 0x0f, 0, 0, 1, 200, 'A'}, 56))
	h.Settle()
	expectRefusal(t, h, short, 0, "malformed join")

	npc := h.Dial(harness.PeerAddr(2), 0)
	npc.Send(&protocol.NPCJoin{Version: 4057, Mod: 1, Name: "Robot", Proof: npc.Conn().Token() ^ 4057})
	expectRefusal(t, h, npc, 4, "NPC")
	h.Expect(`journal`, `[]`)
}

func TestJoinPassword(t *testing.T) {
	h := harness.New(t, "", func(s *harness.Setup) { s.Config.Server.Password = "sésame" })
	for _, wrong := range []string{"", "sésam", "Sésame", "sésame "} {
		expectErr(t, h.Connect(client.Options{Name: "Ann", Password: wrong}).Outcome(), client.ErrPassword)
	}
	h.JoinAs(client.Options{Name: "Ann", Password: "sésame"})
	h.ExpectLogged(4, "client refused", "wrong password")

	open := harness.New(t, "")
	expectErr(t, open.Connect(client.Options{Name: "Ann", Password: "any"}).Outcome(), client.ErrPassword)
}

func TestJoinFullServer(t *testing.T) {
	h := harness.New(t, "", func(s *harness.Setup) { s.Config.Server.MaxPlayers = 1 })
	overtaken := h.Dial(harness.PeerAddr(1), 0)
	ann := h.Join("Ann")
	overtaken.Send(overtaken.JoinMessage("Bob"))
	expectRefusal(t, h, overtaken, 4, "full")
	expectErr(t, h.Connect(client.Options{Name: "Cid"}).Outcome(), client.ErrFull)

	ann.Close()
	h.Settle()
	h.Join("Cid")
}

func TestJoinTwiceEndsTheSession(t *testing.T) {
	h := harness.New(t, journalScript)
	p := h.Dial(harness.PeerAddr(1), 0)
	p.Send(p.JoinMessage("Ann"))
	p.Send(p.JoinMessage("Bob"))
	expectErr(t, p.Err(), client.ErrClosed)
	h.Expect(`journal`, `["+Ann","-Ann:2"]`)
}

func TestJoinPlayersPerAddress(t *testing.T) {
	h := harness.New(t, "", func(s *harness.Setup) { s.Config.Limits.PlayersPerAddress = 2 })
	for _, c := range []struct {
		from, name string
		want       error
	}{
		{"203.0.113.1:1", "One", nil}, {"203.0.113.1:2", "Two", nil}, {"203.0.113.1:3", "Three", client.ErrFull},
		{"203.0.113.2:1", "Other", nil},
		{"127.0.0.1:1", "Local1", nil}, {"127.0.0.1:2", "Local2", nil}, {"127.0.0.1:3", "Local3", nil},
	} {
		expectErr(t, h.ConnectFrom(netip.MustParseAddrPort(c.from), client.Options{Name: c.name}).Outcome(), c.want)
	}
	h.ExpectLogged(1, "client refused", "limits.players_per_address")
}

func TestJoinThroughPublicPort(t *testing.T) {
	h := harness.New(t, journalScript, func(s *harness.Setup) { s.Config.Server.PublicPort = 7000 })
	expectErr(t, h.Connect(client.Options{Name: "Direct"}).Outcome(), client.ErrNoServer)
	p := h.Dial(harness.PeerAddr(1), 7000)
	p.Send(p.JoinMessage("Forwarded"))
	h.Expect(`journal`, `["+Forwarded"]`)
}

func TestJoinThatNeverComes(t *testing.T) {
	h := harness.New(t, journalScript)
	p := h.Dial(harness.PeerAddr(1), 0)
	p.Send(&protocol.Chat{Text: "early"})
	h.Net.Run(29 * time.Second)
	expectErr(t, p.Err(), nil)
	h.Net.Run(2 * time.Second)
	if p.Err() == nil || h.Connections() != 0 || len(p.Frames) != 0 {
		t.Errorf("error %v, %d connections, messages %v", p.Err(), h.Connections(), p.Frames)
	}
	h.Expect(`journal`, `[]`)
}

func TestJoinRefusalSurvivesLoss(t *testing.T) {
	h := harness.New(t, "")
	h.Join("Ann")
	h.Net.Conditions.Loss = 0.2
	for range 10 {
		expectErr(t, h.Connect(client.Options{Name: "Ann"}).Outcome(), client.ErrName)
	}
}

func TestHandshakeCarriesThePlayerID(t *testing.T) {
	h := harness.New(t, "")
	var slots []int
	h.Net.Tap = func(from, _ netip.AddrPort, data []byte) bool {
		const accepted = 34
		var d raknet.Datagram
		if from == harness.Addr && !raknet.IsOffline(data) && d.Decode(data) == nil {
			for _, m := range d.Messages {
				if m.Body[0] == accepted {
					slots = append(slots, int(m.Body[7]))
				}
			}
		}
		return true
	}
	h.Join("Ann").Close()
	h.Settle()
	ids := []int{0, h.Join("Bob").ID(), h.Join("Cat").ID()}
	harness.Equal(t, ids, 0, 1, 2)
	harness.Equal(t, slots, ids...)
}
