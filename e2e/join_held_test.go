package e2e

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

// heldGate holds each join until the test calls gate.NAME(verdict).
const heldGate = wireJournal + `
globalThis.gate = {};
OnPlayerJoining((info) => new Promise((resolve) => { journal.push("?" + info.name); gate[info.name] = resolve; }));`

const heldUndecided = "The server could not let you in just now. Please try again."

func heldConnect(h *harness.Harness, name string) *harness.Bot {
	b := h.Connect(client.Options{Name: name})
	h.Net.Run(200 * time.Millisecond)
	return b
}

func heldExpectRefused(t *testing.T, b *harness.Bot, lines ...string) {
	t.Helper()
	err := b.Outcome()
	wireExpectErr(t, err, client.ErrClosed)
	harness.Equal(t, b.Lines(), lines...)
	harness.Equal(t, harness.Received[protocol.InitGame](b))
	if want := fmt.Sprintf("%q", strings.Join(lines, "\n")); !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("the bot's error is %v, without %s", err, want)
	}
}

func TestHeldJoinIsUnseenUntilEveryHandlerAgrees(t *testing.T) {
	h := harness.New(t, heldGate+`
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
		{`({ reason: "no" })`, []string{heldUndecided}, "must be a reason to refuse him"},
		{`secret.password`, []string{heldUndecided}, "secret is not defined"},
		{`Promise.reject(new Error("database down"))`, []string{heldUndecided}, "database down"},
		{`new Promise(() => {})`, []string{heldUndecided}, "script.join_timeout"},
	} {
		h.Eval(`globalThis.passed = false; globalThis.verdict = () => ` + c.verdict)
		b := h.Connect(client.Options{Name: fmt.Sprint("Bot", i)})
		if c.shown == nil {
			harness.Must(t, b.Outcome())
		} else {
			heldExpectRefused(t, b, c.shown...)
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
	p := wireDial(h, wireAddr(1), 0)
	p.send(p.joinAs("Ann"))
	wireExpectErr(t, p.Err(), client.ErrClosed)
	harness.Equal(t, p.payloads(93), []byte("\xff\xff\xff\xff\x07\x00\x00\x00Go away"))
	harness.Equal(t, p.payloads(wireRejectedID))

	h.Net.Conditions.Loss = 0.2
	for i := range 10 {
		b := h.Connect(client.Options{Name: fmt.Sprint("Bot", i)})
		_ = b.Outcome()
		harness.Equal(t, b.Lines(), "Go away")
	}
}

func TestHeldJoinKeepsItsNameAndSlot(t *testing.T) {
	h := harness.New(t, heldGate, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 3 })
	bob := heldConnect(h, "Bob")
	h.Eval(`gate.Bob()`)
	harness.Must(t, bob.Outcome())
	ann := heldConnect(h, "Ann")
	wireExpectErr(t, heldConnect(h, "ANN").Outcome(), client.ErrName)
	h.Expect(`SetPlayerName(0, "ann")`, `0`)

	// Both pass the handshake while one slot is free.
	first, second := wireDial(h, wireAddr(1), 0), wireDial(h, wireAddr(2), 0)
	first.send(first.joinAs("Cid"))
	second.send(second.joinAs("Dan"))
	harness.Equal(t, second.payloads(wireRejectedID), []byte{protocol.RejectFull})
	wireExpectErr(t, heldConnect(h, "Eve").Outcome(), client.ErrFull)

	h.Eval(`gate.Cid(); gate.Ann()`)
	harness.Must(t, ann.Outcome())
	h.Expect(`GetPlayers().map(GetPlayerName)`, `["Bob","Ann","Cid"]`)
}

func TestHeldJoinCountsForItsAddressAndItsBan(t *testing.T) {
	h := harness.New(t, heldGate, func(s *harness.Setup) { s.Config.Limits.PlayersPerAddress = 1 })
	ann := h.ConnectFrom(netip.MustParseAddrPort("198.18.9.9:1"), client.Options{Name: "Ann"})
	h.Net.Run(time.Second)
	wireExpectErr(t, h.ConnectFrom(netip.MustParseAddrPort("198.18.9.9:2"), client.Options{Name: "Bob"}).Outcome(), client.ErrFull)
	h.Eval(`BlockIpAddress("198.18.9.9", 60000); gate.Ann()`)
	wireExpectErr(t, ann.Outcome(), client.ErrClosed)
	h.Expect(`journal`, `["?Ann"]`)
}

func TestHeldJoinOfALeaverIsForgotten(t *testing.T) {
	h := harness.New(t, heldGate, func(s *harness.Setup) { s.Config.Server.MaxPlayers = 1 })
	heldConnect(h, "Ann").Close()
	h.Net.Run(time.Second)
	h.Eval(`globalThis.stale = gate.Ann`)
	again := heldConnect(h, "Ann")
	h.Eval(`stale()`)
	h.Expect(`journal`, `["?Ann","?Ann"]`)
	again.Close()
	h.Net.Run(time.Minute)
	h.ExpectLogged(0, "join_timeout")
	harness.Equal(t, h.Leftovers())
}

func TestHeldJoinKeepsWhatHeSendsMeanwhile(t *testing.T) {
	h := harness.New(t, heldGate+`HandleCustomRPC(200, () => { journal.push("rpc"); });`)
	p := wireDial(h, wireAddr(1), 0)
	join := p.joinAs("Ann")
	join.ClientVersion += "+knight-rpc"
	p.send(join)
	p.sendRaw(protocol.AppendRPC(nil, 200, nil, 0))
	h.Expect(`journal`, `["?Ann"]`)
	h.Eval(`gate.Ann()`)
	h.Expect(`journal`, `["?Ann","+Ann","rpc"]`)
}

func TestHeldJoinIsAskedAgainAfterAReload(t *testing.T) {
	// What the old version says as it ends does not count.
	h := harness.New(t, heldGate+`system.stop(() => { gate.Ann(); gate.Bob("old"); });`)
	h.AllowErrors()
	ann, bob, cid := heldConnect(h, "Ann"), heldConnect(h, "Bob"), heldConnect(h, "Cid")
	h.Net.Run(8 * time.Second)
	h.Save(heldGate)
	h.Net.Run(8 * time.Second) // with a time limit of its own
	h.Expect(`[Object.keys(gate), GetPlayers()]`, `[["Ann","Bob","Cid"],[]]`)
	h.Eval(`gate.Ann("new")`)
	heldExpectRefused(t, ann, "new")

	h.Save(`throw new Error("on purpose")`)
	h.Expect(`Object.keys(gate)`, `["Bob","Cid"]`)
	h.Eval(`gate.Bob()`)
	harness.Must(t, bob.Outcome())

	h.Write("main.js", wireJournal)
	h.Console("gmx")
	harness.Must(t, cid.Outcome())
}

func TestHeldJoinEndsWithTheServer(t *testing.T) {
	h := harness.New(t, heldGate+`system.stop(() => gate.Ann());`)
	ann := heldConnect(h, "Ann")
	h.Console("exit")
	wireExpectErr(t, ann.Outcome(), client.ErrClosed)
	h.ExpectLogged(0, "player joined")
}

func TestOwnFunctionNamedOnPlayerJoiningStillLoads(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "function OnPlayerJoining(id) { globalThis.joined = id; }\nOnPlayerConnect(OnPlayerJoining);")
	h.Join("Ann")
	h.Expect("joined", "0")
	h.ExpectLogged(1, "WRN", "main.js:1", "register a handler: OnPlayerJoining(")
}
