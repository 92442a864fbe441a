package e2e

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"
	"unicode"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

// These targets feed the parsers that only a whole server has. The harness fails them on a Go panic.

// FuzzJoin sends a first message, with the proof of its connection put in if proven is set.
func FuzzJoin(f *testing.F) {
	for _, m := range []protocol.Message{
		&protocol.ClientJoin{Version: 4057, Mod: 1, Name: "Bob", Serial: "3E9000", ClientVersion: "0.3.7+knight-rpc", Trailer: []byte("more")},
		&protocol.ClientJoin{Version: 4062, Mod: 1, Name: "[B]ob", Serial: "3E9", ClientVersion: "0.3.DL-R1"},
		&protocol.NPCJoin{Version: 4057, Mod: 1, Name: "Bob"},
	} {
		frame, _ := new(protocol.Codec).Parse(new(protocol.Codec).Encode(m, protocol.Dialect{}))
		f.Add(frame.Kind.ID, true, frame.Payload)
	}
	f.Fuzz(func(t *testing.T, id uint8, proven bool, payload []byte) {
		h := harness.New(t, `OnPlayerConnect((id) => { SendClientMessageToAll(-1, GetPlayerVersion(id) + gpci(id)); });`)
		witness := h.Join("Ann")
		peer := wireDial(h, wireAddr(1), 0)
		payload = append([]byte{}, payload[:min(len(payload), 2000)]...)
		if proven && len(payload) > 5 && len(payload) >= 10+int(payload[5]) {
			binary.LittleEndian.PutUint32(payload[6+int(payload[5]):], peer.Conn().Token()^binary.LittleEndian.Uint32(payload))
		}
		peer.sendRaw(protocol.AppendRPC(nil, id, payload, 8*len(payload)))
		h.Settle()
		harness.Equal(t, newHostileOracle(t, witness.ID(), false).judge(witness.Frames()))
		harness.Must(t, h.AwaitStop(h.Stop)) // closes a recording
		for _, m := range harness.Received[protocol.ServerJoin](witness) {
			if strings.EqualFold(m.Name, "Ann") || m.IsNPC {
				t.Errorf("%+v got in", m)
			}
		}
	})
}

// FuzzQuery sends what follows a query's header. Without the password it must run no command.
func FuzzQuery(f *testing.F) {
	for _, rest := range []string{"i", "r", "c", "d", "p1234", "x\x06\x00sesame\x0a\x00hostname x", "x\x05\x00wrong\x0a\x00hostname x"} {
		f.Add([]byte(rest))
	}
	f.Fuzz(func(t *testing.T, rest []byte) {
		r := newRconRig(t, "")
		witness := r.Join("Ann")
		r.Net.Host(wireAddr(1)).Send(harness.Addr, append([]byte(wireQueryHeader), rest[:min(len(rest), 1400)]...))
		lines := r.take(wireAddr(1), time.Second)
		if strings.Contains(string(rest), "sesame") {
			return
		}
		if len(lines) > 1 || (len(lines) == 1 && lines[0] != rconRefusal) || witness.Err() != nil {
			t.Errorf("it was answered with %q, and the player's error is %v", lines, witness.Err())
		}
	})
}

// FuzzConsole runs a line as the terminal, RCON and the admin page do.
func FuzzConsole(f *testing.F) {
	for _, line := range []string{
		"help ban", "say 5% ~k~", "kick 1", "ban Bob for 1d12h why", "banip 10.0.*.* for 5m", "banname Cid", "bans 10", "unban 10.0.0.0/16",
		"rpcs 200", "packets", "hostname a", "weather 3", "worldtime 7", "gravity 0.01", "password a", "varlist", "recordtraffic Bob 1", "own Bob 3 a b",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		h := harness.New(t, `ConsoleCommand("own", { who: "player", n: "float(0..9)", rest: "text?" }, () => {});`)
		witness := h.Join("Ann")
		h.Join("Bob")
		for _, answer := range h.Console(line) {
			if strings.ContainsFunc(answer, unicode.IsControl) {
				t.Errorf("the answer %q could steer a terminal", answer)
			}
		}
		harness.Equal(t, newHostileOracle(t, witness.ID(), false).judge(witness.Frames()))
	})
}

// FuzzCommandArguments checks that a handler gets only what its spec allows.
func FuzzCommandArguments(f *testing.F) {
	f.Add("Ann 3 -2.5 RED word and the rest")
	f.Add("0 +9 1e3 blue")
	f.Fuzz(func(t *testing.T, arguments string) {
		h := harness.New(t, `
const spec = { who: "player", n: "int(1..9)", x: "float", side: ["red", "blue"], word: "word?", rest: "text?" };
Command("c", spec, (_, args) => {
  const { who, n, x, side, word = "w", rest = "r" } = args;
  const good = who === 0 && Number.isInteger(n) && n >= 1 && n <= 9 && Number.isFinite(Math.fround(x)) &&
    spec.side.includes(side) && /^[^ ]+$/.test(word) && !/[%\0-\x1f]|~k/i.test(word + " " + rest);
  if (!good) throw new Error(JSON.stringify(args));
});`)
		bot := h.JoinAs(client.Options{Name: "Ann"})
		bot.Send(&protocol.Command{Text: "/c " + arguments})
		harness.Equal(t, newHostileOracle(t, bot.ID(), false).judge(bot.Frames()))
	})
}

// FuzzAdminRequest sends a request with one header of the fuzzer's, which may be a try at the token.
func FuzzAdminRequest(f *testing.F) {
	routes := []string{"POST /api/rpcs", "POST /api/console", "POST /login", "GET /api/rpcs", "GET /api/state", "GET /static/"}
	f.Add(uint8(0), true, "", "A: b", `{"player": 0, "id": 200, "fields": {"n": 1, "s": "a"}}`)
	f.Add(uint8(0), true, "", "A: b", `{"player": 0, "id": 222, "kind": "packet", "hex": "2a 00", "unreliable": true}`)
	f.Add(uint8(1), true, "", "Origin: http://game.example", `{"line": "players"}`)
	f.Add(uint8(2), false, "", "Content-Type: application/x-www-form-urlencoded", "token=a")
	f.Add(uint8(3), true, "?player=0&id=200", "Sec-Fetch-Site: same-origin", "")
	f.Add(uint8(4), false, "?log=1", "Authorization: Bearer a", "")
	f.Add(uint8(5), false, "../api/state", "Cookie: knight=a", "")
	oneLine := strings.NewReplacer("\r", "", "\n", "")
	f.Fuzz(func(t *testing.T, route uint8, bearing bool, suffix, header, body string) {
		a := adminStart(t, `DefineRPC(200, "M", { n: "u8", s: "s8?" });`)
		a.Join("Ann")
		if header = oneLine.Replace(header) + "\r\n"; bearing {
			header += "Authorization: Bearer " + adminToken + "\r\n"
		}
		target := routes[int(route)%len(routes)] + oneLine.Replace(suffix)
		request := fmt.Sprintf("%s HTTP/1.1\r\nHost: game.example\r\nContent-Length: %d\r\n%s\r\n%s", target, len(body), header, body)
		if len(request) > 8000 || strings.Contains(target, "debug") || strings.Contains(strings.ToLower(header), "transfer-encoding") {
			return // a profile takes its time, and so does a chunk that never ends
		}
		conn, err := net.DialTCP("tcp", nil, net.TCPAddrFromAddrPort(netip.MustParseAddrPort(strings.Trim(strings.TrimPrefix(a.url, "http://"), "/"))))
		harness.Must(t, err)
		defer conn.Close()
		var response *http.Response
		a.during(func() {
			if _, err = conn.Write([]byte(request)); err == nil {
				response, err = http.ReadResponse(bufio.NewReader(conn), nil)
			}
		})
		harness.Must(t, err) // a handler that panics hangs up
		guarded := strings.Contains(target, " /api/") && !bearing && !strings.Contains(header, adminToken)
		if response.StatusCode == http.StatusInternalServerError || (guarded && response.StatusCode == http.StatusOK) {
			t.Errorf("%q got %s", request, response.Status)
		}
	})
}
