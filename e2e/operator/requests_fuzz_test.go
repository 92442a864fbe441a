package operator

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
)

// FuzzQuery sends what follows a query's header. Without the password it must run no command.
func FuzzQuery(f *testing.F) {
	for _, rest := range []string{"i", "r", "c", "d", "p1234", "x\x06\x00sesame\x0a\x00hostname x", "x\x05\x00wrong\x0a\x00hostname x"} {
		f.Add([]byte(rest))
	}
	f.Fuzz(func(t *testing.T, rest []byte) {
		r := newRconRig(t, "")
		witness := r.Join("Ann")
		r.Net.Host(harness.PeerAddr(1)).Send(harness.Addr, append([]byte(harness.QueryHeader), rest[:min(len(rest), 1400)]...))
		lines := r.take(harness.PeerAddr(1), time.Second)
		if strings.Contains(string(rest), "sesame") {
			return
		}
		if len(lines) > 1 || (len(lines) == 1 && lines[0] != rconRefusal) || witness.Err() != nil {
			t.Errorf("it was answered with %q, and the player's error is %v", lines, witness.Err())
		}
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
	f.Fuzz(func(t *testing.T, route uint8, withToken bool, suffix, header, body string) {
		a := startAdmin(t, `DefineRPC(200, "M", { n: "u8", s: "s8?" });`)
		a.Join("Ann")
		header = oneLine.Replace(header) + "\r\n"
		if withToken {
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
			_, err = conn.Write([]byte(request))
			if err == nil {
				response, err = http.ReadResponse(bufio.NewReader(conn), nil)
			}
		})
		harness.Must(t, err) // a handler that panics hangs up
		guarded := strings.Contains(target, " /api/") && !withToken && !strings.Contains(header, adminToken)
		if response.StatusCode == http.StatusInternalServerError || (guarded && response.StatusCode == http.StatusOK) {
			t.Errorf("%q got %s", request, response.Status)
		}
	})
}
