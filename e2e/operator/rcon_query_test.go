package operator

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/operator/console"
)

const rconRefusal = "Invalid RCON password."

// rconRig notes the lines that the server sends to each address.
type rconRig struct {
	*harness.Harness
	lines map[netip.AddrPort][]string
}

func newRconRig(t *testing.T, script string, options ...harness.Option) *rconRig {
	options = append([]harness.Option{func(s *harness.Setup) { s.Config.Rcon.Password = "sesame" }}, options...)
	r := &rconRig{harness.New(t, script, options...), map[netip.AddrPort][]string{}}
	r.Net.Tap = func(from, to netip.AddrPort, datagram []byte) bool {
		const start = len(harness.QueryHeader) + 3
		if from == harness.Addr && len(datagram) >= start && string(datagram[:start-2]) == harness.QueryHeader+"x" {
			if int(binary.LittleEndian.Uint16(datagram[start-2:])) != len(datagram)-start {
				t.Errorf("the reply %q has the wrong length", datagram)
			}
			r.lines[to] = append(r.lines[to], string(datagram[start:]))
		}
		return true
	}
	return r
}

func (r *rconRig) send(from netip.AddrPort, password, command string) {
	request := []byte(harness.QueryHeader + "x")
	for _, text := range []string{password, command} {
		request = append(binary.LittleEndian.AppendUint16(request, uint16(len(text))), text...)
	}
	r.Net.Host(from).Send(harness.Addr, request)
}

// take returns the lines that have come to an address, after some more time.
func (r *rconRig) take(from netip.AddrPort, wait time.Duration) []string {
	r.Net.Run(wait)
	defer delete(r.lines, from)
	return r.lines[from]
}

func (r *rconRig) ask(from netip.AddrPort, password, command string) []string {
	r.send(from, password, command)
	return r.take(from, 100*time.Millisecond)
}

func TestRconByQuery(t *testing.T) {
	t.Parallel()
	r := newRconRig(t, `globalThis.tries = []; OnRconLoginAttempt((...all) => { tries.push(all.join()); });`, harness.Cyrillic)
	tool := harness.PeerAddr(1)
	harness.Equal(t, r.ask(tool, "hunter2", "exit"), rconRefusal)
	harness.Equal(t, r.ask(tool, "", "exit"), rconRefusal)
	harness.Equal(t, r.ask(tool, "sesame", "hostname \xc7\xe0\xec\xee\xea\x00"))
	r.Expect(`[GetConsoleVarAsString("hostname"), tries]`, `["Замок",["203.0.113.1,sesame,1"]]`)
	harness.Equal(t, r.ask(tool, "sesame", "echo \xc7\xe0\r\n"), "\xc7\xe0")
	harness.Equal(t, r.ask(tool, "sesame", ""), "help lists the commands.")
	r.ExpectLogged(1, "console command", "RCON tool at 203.0.113.1:40000", "hostname Замок")
	r.ExpectLogged(2, "RCON login failed", "203.0.113.1")

	// The second request's password was right when it arrived, and is checked again when it runs.
	r.send(tool, "sesame", "rcon_password hunter3")
	harness.Equal(t, r.ask(tool, "sesame", "echo late"), "rcon_password is set.", rconRefusal)
	harness.Equal(t, r.ask(tool, "hunter3", "rcon_password 0"), "rcon_password is not set.")
	harness.Equal(t, r.ask(tool, "", "echo off"))
	r.ExpectLogged(0, "hunter")
	r.ExpectLogged(0, "sesame")
}

func TestRconByQueryCanBeOffAlone(t *testing.T) {
	t.Parallel()
	r := newRconRig(t, "", func(s *harness.Setup) { s.Config.Rcon.Query = false })
	harness.Equal(t, r.ask(harness.PeerAddr(1), "sesame", "echo hi"))
	harness.Equal(t, rcon(r.Join("Ann"), "login sesame"), "SERVER: You are logged in as admin.")
}

func TestRconByQueryLimitsAnAddress(t *testing.T) {
	t.Parallel()
	r := newRconRig(t, "")
	ann := r.Join("Ann")
	forged := netip.AddrPortFrom(r.World.Players.Get(0).Addr().Addr(), 9)
	for range 10 {
		r.send(forged, "guess", "exit")
	}
	harness.Equal(t, r.ask(forged, "sesame", "echo hi"), rconRefusal, rconRefusal, rconRefusal, rconRefusal, rconRefusal)
	harness.Equal(t, r.ask(harness.PeerAddr(2), "sesame", "echo hi"), "hi")
	harness.Equal(t, rcon(ann, "login sesame"), "SERVER: You are logged in as admin.")
	r.Net.Run(12 * time.Second)
	harness.Equal(t, r.ask(forged, "sesame", "echo hi"), "hi")
}

func TestRconByQueryUnderAForgedFlood(t *testing.T) {
	t.Parallel()
	r := newRconRig(t, `globalThis.tries = 0; OnRconLoginAttempt((ip, password, success) => { tries += 1 - success; });`)
	regular, newcomer := harness.PeerAddr(1), harness.PeerAddr(2)
	harness.Equal(t, r.ask(regular, "sesame", "echo hi"), "hi")
	inGame := r.Join("Ann")
	for i := range 2000 {
		r.send(netip.AddrPortFrom(netip.AddrFrom4([4]byte{10, 1, byte(i >> 8), byte(i)}), 1), fmt.Sprint(i), "exit")
	}
	r.Net.Run(20 * time.Millisecond)
	harness.Equal(t, []int{len(r.lines)}, 30)
	harness.Equal(t, r.ask(newcomer, "sesame", "echo hi"))
	harness.Equal(t, r.ask(regular, "sesame", "echo hi"), "hi")
	rcon(inGame, "login sesame")
	harness.Equal(t, r.ask(netip.AddrPortFrom(r.World.Players.Get(0).Addr().Addr(), 9), "sesame", "echo hi"), "hi")
	r.Expect("tries", "0")
	r.ExpectLogged(10, "RCON login failed")
	r.ExpectLogged(3, "RCON query ignored")
	r.Net.Run(time.Second)
	harness.Equal(t, r.ask(newcomer, "sesame", "echo hi"), "hi")
}

func TestRconByQueryAnswersLaterAndAtLength(t *testing.T) {
	t.Parallel()
	r := newRconRig(t, "")
	r.Operator.Console.Register(console.Command{Name: "slow", Run: func(caller console.Caller, _ string) error {
		r.World.Timers.After(time.Minute, func() {
			for i := range 5000 {
				caller.Print(fmt.Sprint("line\x1b", i))
			}
		})
		return nil
	}})
	tool := harness.PeerAddr(1)
	harness.Equal(t, r.ask(tool, "sesame", "slow"))
	r.Net.RunUntil(2*time.Minute, func() bool { return len(r.lines[tool]) > 0 })
	if n := len(r.lines[tool]); n > 100 {
		t.Errorf("%d datagrams came at once", n)
	}
	lines := r.take(tool, time.Second)
	harness.Equal(t, lines[2046:], "line 2046", "line 2047", "The answer is too long; the rest is left out.")
}

func TestRconByQueryWaitsForTheGamemode(t *testing.T) {
	t.Parallel()
	r := newRconRig(t, `OnRconCommand((cmd) => cmd === "mine");`)
	r.Join("Ann")
	tool := netip.MustParseAddrPort("127.0.0.1:9")
	r.ask(tool, "sesame", "gmx")
	r.Net.Run(time.Second)
	r.send(tool, "sesame", "mine")
	for range 100 {
		r.send(tool, "sesame", "echo back")
	}
	harness.Equal(t, r.take(tool, time.Second))
	if lines := r.take(tool, 15*time.Second); len(lines) != 63 || lines[0] != "back" {
		t.Errorf("the answers are %q", lines)
	}
}
