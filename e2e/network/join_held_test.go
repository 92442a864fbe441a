package network

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

// holdScript holds each join until the test calls gate.NAME(verdict).
const holdScript = journalScript + `
globalThis.gate = {};
OnPlayerJoining((info) => new Promise((resolve) => { journal.push("?" + info.name); gate[info.name] = resolve; }));`

const undecidedMessage = "The server could not let you in just now. Please try again."

func connectHeld(h *harness.Harness, name string) *harness.Bot {
	b := h.Connect(client.Options{Name: name})
	h.Net.Run(200 * time.Millisecond)
	return b
}

func expectHeldRefused(t *testing.T, b *harness.Bot, lines ...string) {
	t.Helper()
	err := b.Outcome()
	expectErr(t, err, client.ErrClosed)
	harness.Equal(t, b.Lines(), lines...)
	harness.Equal(t, harness.Received[protocol.InitGame](b))
	if want := fmt.Sprintf("%q", strings.Join(lines, "\n")); !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("the bot's error is %v, without %s", err, want)
	}
}

func TestHeldJoinIsUnseenUntilEveryHandlerAgrees(t *testing.T) {
	h := harness.New(t, holdScript+`
		OnPlayerJoining(async (info) => { globalThis.seen = info; journal.push("second"); });
		OnIncomingConnection(() => journal.push("incoming"));`)
	ann := h.ConnectFrom(netip.MustParseAddrPort("198.18.9.9:4321"), client.Options{Name: "Ann", ClientMod: true})
	h.Net.Run(9 * time.Second)
	h.Expect(`[journal, GetPlayers()]`, `[["?Ann"],[]]`)
	harness.Equal(t, ann.Frames())
	h.Eval(`gate.Ann()`)
	harness.Must(t, ann.Outcome())
	h.Expect(`journal`, `["?Ann","second","incoming","+Ann"]`)
	h.Expect(`({ ...seen, serial: seen.serial === gpci(0) })`,
		`{"name":"Ann","ip":"198.18.9.9","port":4321,"version":"0.3.7+knight-rpc","serial":true,"client_mod":true}`)
	h.Net.Run(time.Minute)
	h.Expect(`GetPlayers()`, `[0]`)
}

func TestHeldJoinVerdicts(t *testing.T) {
	const stock = "You may not join this server."
	h := harness.New(t, `OnPlayerJoining((info) => verdict(info)); OnPlayerJoining(() => { globalThis.passed = true; });`)
	h.AllowErrors()
	for i, c := range []struct {
		verdict string
		shown   []string
		logged  string
	}{
		{`null`, nil, ""}, {`true`, nil, ""}, {`Promise.resolve(1)`, nil, ""},
		{`"Banned until Friday"`, []string{"Banned until Friday"}, "Banned until Friday"},
		{`Promise.resolve("Café 100%s\nAppeal")`, []string{"Café 100#s", "Appeal"}, ""},
		{`"x\n".repeat(1e5)`, strings.Fields(strings.Repeat("x ", 8)), ""},
		{`false`, []string{stock}, ""}, {`Promise.resolve(0)`, []string{stock}, ""}, {`""`, []string{stock}, ""},
		{`({ reason: "no" })`, []string{undecidedMessage}, "must be a reason to refuse"},
		{`secret.password`, []string{undecidedMessage}, "secret is not defined"},
		{`Promise.reject(new Error("database down"))`, []string{undecidedMessage}, "database down"},
		{`new Promise(() => {})`, []string{undecidedMessage}, "script.join_timeout"},
	} {
		h.Eval(`globalThis.passed = false; globalThis.verdict = () => ` + c.verdict)
		b := h.Connect(client.Options{Name: fmt.Sprint("Bot", i)})
		if c.shown == nil {
			harness.Must(t, b.Outcome())
		} else {
			expectHeldRefused(t, b, c.shown...)
		}
		h.Expect(`passed`, fmt.Sprint(c.shown == nil))
		if h.Logged(c.logged) == 0 {
			t.Errorf("%s: the log lacks %q", c.verdict, c.logged)
		}
	}
}

// The reason is RPC 93 as open.mp writes it, and arrives through loss before the goodbye.
func TestHeldJoinReasonOnTheWire(t *testing.T) {
	h := harness.New(t, `OnPlayerJoining(async () => "Go away");`)
	p := h.Dial(harness.PeerAddr(1), 0)
	p.Send(p.JoinMessage("Ann"))
	expectErr(t, p.Err(), client.ErrClosed)
	harness.Equal(t, p.Payloads(93), []byte("\xff\xff\xff\xff\x07\x00\x00\x00Go away"))
	harness.Equal(t, p.Payloads(rejectedID))

	h.Net.Conditions.Loss = 0.2
	for i := range 10 {
		b := h.Connect(client.Options{Name: fmt.Sprint("Bot", i)})
		_ = b.Outcome()
		harness.Equal(t, b.Lines(), "Go away")
	}
}

func TestHeldJoinKeepsItsNameAndSlot(t *testing.T) {
	h := harness.New(t, holdScript, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 3 })
	bob := connectHeld(h, "Bob")
	h.Eval(`gate.Bob()`)
	harness.Must(t, bob.Outcome())
	ann := connectHeld(h, "Ann")
	expectErr(t, connectHeld(h, "ANN").Outcome(), client.ErrName)
	h.Expect(`SetPlayerName(0, "ann")`, `0`)

	// Both pass the handshake while one slot is free.
	first, second := h.Dial(harness.PeerAddr(1), 0), h.Dial(harness.PeerAddr(2), 0)
	first.Send(first.JoinMessage("Cid"))
	second.Send(second.JoinMessage("Dan"))
	harness.Equal(t, second.Payloads(rejectedID), []byte{protocol.RejectFull})
	expectErr(t, connectHeld(h, "Eve").Outcome(), client.ErrFull)

	h.Eval(`gate.Cid(); gate.Ann()`)
	harness.Must(t, ann.Outcome())
	h.Expect(`GetPlayers().map(GetPlayerName)`, `["Bob","Ann","Cid"]`)
}

func TestHeldJoinCountsForItsAddressAndItsBan(t *testing.T) {
	h := harness.New(t, holdScript, func(s *harness.Setup) { s.Config.Limits.PlayersPerAddress = 1 })
	ann := h.ConnectFrom(netip.MustParseAddrPort("198.18.9.9:1"), client.Options{Name: "Ann"})
	h.Net.Run(time.Second)
	expectErr(t, h.ConnectFrom(netip.MustParseAddrPort("198.18.9.9:2"), client.Options{Name: "Bob"}).Outcome(), client.ErrFull)
	h.Eval(`BlockIpAddress("198.18.9.9", 60000); gate.Ann()`)
	expectErr(t, ann.Outcome(), client.ErrClosed)
	h.Expect(`journal`, `["?Ann"]`)
}

func TestHeldJoinOfALeaverIsForgotten(t *testing.T) {
	h := harness.New(t, holdScript, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 1 })
	connectHeld(h, "Ann").Close()
	h.Net.Run(time.Second)
	h.Eval(`globalThis.stale = gate.Ann`)
	again := connectHeld(h, "Ann")
	h.Eval(`stale()`)
	h.Expect(`journal`, `["?Ann","?Ann"]`)
	again.Close()
	h.Net.Run(time.Minute)
	h.ExpectLogged(0, "join_timeout")
	harness.Equal(t, h.Leftovers())
}

func TestHeldJoinKeepsWhatThePlayerSendsMeanwhile(t *testing.T) {
	h := harness.New(t, holdScript+`HandleCustomRPC(200, () => { journal.push("rpc"); });`)
	p := h.Dial(harness.PeerAddr(1), 0)
	join := p.JoinMessage("Ann")
	join.ClientVersion += "+knight-rpc"
	p.Send(join)
	p.QueueRaw(protocol.AppendRPC(nil, 200, nil, 0))
	h.Expect(`journal`, `["?Ann"]`)
	h.Eval(`gate.Ann()`)
	h.Expect(`journal`, `["?Ann","+Ann","rpc"]`)
}

func TestHeldJoinIsAskedAgainAfterAReload(t *testing.T) {
	// What the old version says as it ends does not count.
	h := harness.New(t, holdScript+`system.stop(() => { gate.Ann(); gate.Bob("old"); });`)
	h.AllowErrors()
	ann, bob, cid := connectHeld(h, "Ann"), connectHeld(h, "Bob"), connectHeld(h, "Cid")
	h.Net.Run(8 * time.Second)
	h.Save(holdScript)
	h.Net.Run(8 * time.Second) // with a time limit of its own
	h.Expect(`[Object.keys(gate), GetPlayers()]`, `[["Ann","Bob","Cid"],[]]`)
	h.Eval(`gate.Ann("new")`)
	expectHeldRefused(t, ann, "new")

	h.Save(`throw new Error("on purpose")`)
	h.Expect(`Object.keys(gate)`, `["Bob","Cid"]`)
	h.Eval(`gate.Bob()`)
	harness.Must(t, bob.Outcome())

	h.Write("main.js", journalScript)
	h.Console("gmx")
	harness.Must(t, cid.Outcome())
}

func TestHeldJoinEndsWithTheServer(t *testing.T) {
	h := harness.New(t, holdScript+`system.stop(() => gate.Ann());`)
	ann := connectHeld(h, "Ann")
	h.Console("exit")
	expectErr(t, ann.Outcome(), client.ErrClosed)
	h.ExpectLogged(0, "player joined")
}

func TestOwnFunctionNamedOnPlayerJoiningStillLoads(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "function OnPlayerJoining(id) { globalThis.joined = id; }\nOnPlayerConnect(OnPlayerJoining);")
	h.Join("Ann")
	h.Expect("joined", "0")
	h.ExpectLogged(1, "WRN", "main.js:1", "register a handler: OnPlayerJoining(")
}
