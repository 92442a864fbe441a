package mods

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// firstReliability is UNRELIABLE as SAMPFUNCS numbers it. The rest follow in RakNet's order.
const firstReliability = 6

func needLuaJIT(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("luajit"); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal("LuaJIT is missing, and CI must run these tests")
		}
		t.Skip("LuaJIT is missing: install luajit to test the MoonLoader module")
	}
}

// luaGame is the network end of one stand-in game. It joins, and then only
// carries RPCs, with the reliability and on the channel that Lua asks for.
type luaGame struct {
	socket  *net.UDPConn
	dialer  *raknet.Dialer
	codec   protocol.Codec
	name    string
	joining bool
}

func dialLua(t *testing.T, port, name string) *luaGame {
	t.Helper()
	server := netip.MustParseAddrPort("127.0.0.1:" + port)
	socket, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(server))
	harness.Must(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	send := func(datagram []byte) { _, _ = socket.Write(datagram) } // a failure is a lost datagram
	return &luaGame{socket: socket, name: name, dialer: raknet.Dial(time.Now(), raknet.DialConfig{Server: server, Send: send})}
}

// frame runs the connection for a moment, and reports what arrived.
func (g *luaGame) frame(t *testing.T, report func(event string, id uint8, payload []byte)) {
	t.Helper()
	g.dialer.Flush(time.Now())
	harness.Must(t, g.socket.SetReadDeadline(time.Now().Add(2*time.Millisecond)))
	for datagram := make([]byte, 2048); ; {
		n, err := g.socket.Read(datagram)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			break
		}
		harness.Must(t, err)
		g.dialer.Receive(time.Now(), datagram[:n])
	}
	harness.Must(t, g.dialer.Err())
	conn := g.dialer.Conn()
	if conn == nil {
		return
	}
	if !g.joining {
		g.joining = true
		proof := conn.Token() ^ protocol.Version037
		join, err := g.codec.Parse(g.codec.Encode(&protocol.ClientJoin{
			Version: protocol.Version037, Mod: 1, Name: g.name, Proof: proof, Serial: "3E9",
			ClientVersion: "0.3.7", Trailer: binary.LittleEndian.AppendUint32(nil, proof),
		}, protocol.Dialect{}))
		harness.Must(t, err)
		report("join", join.Kind.ID, join.Payload)
	}
	for m, ok := conn.Next(); ok; m, ok = conn.Next() {
		frame, err := g.codec.Parse(m.Body, m.Bits)
		harness.Must(t, err)
		if frame.Kind.RPC {
			report("rpc", frame.Kind.ID, frame.Payload)
		}
	}
}

// serveLua answers the requests of mods/moonloader/test/online.lua until Lua ends.
func serveLua(t *testing.T, requests io.Reader, answers io.Writer) {
	t.Helper()
	games := []*luaGame{nil} // Lua counts from 1
	lines := bufio.NewScanner(requests)
	lines.Buffer(nil, 1<<20)
	for lines.Scan() {
		verb, rest, _ := strings.Cut(lines.Text(), " ")
		scan := func(into ...any) {
			_, err := fmt.Sscan(rest, into...)
			harness.Must(t, err)
		}
		var game int
		switch verb {
		case "connect":
			var port, name string
			scan(&port, &name)
			games = append(games, dialLua(t, port, name))
		case "quit":
			scan(&game)
			games[game].dialer.Conn().Close("left")
		case "send":
			var id, reliability, channel uint8
			var text string
			scan(&game, &id, &reliability, &channel, &text)
			payload, err := hex.DecodeString(strings.TrimPrefix(text, "x"))
			harness.Must(t, err)
			body, bits := protocol.AppendRPC(nil, id, payload, 8*len(payload))
			if !games[game].dialer.Conn().Send(raknet.Outgoing{
				Body: body, Bits: bits, Reliability: raknet.Reliability(reliability - firstReliability), Channel: channel,
			}) {
				t.Fatalf("the transport refused RPC %d", id)
			}
		case "frame":
			var news bytes.Buffer
			for game = 1; game < len(games); game++ {
				if !games[game].dialer.Done() {
					games[game].frame(t, func(event string, id uint8, payload []byte) {
						fmt.Fprintf(&news, "%s %d %d %x\n", event, game, id, payload)
					})
				}
			}
			_, err := answers.Write(append(news.Bytes(), '\n'))
			harness.Must(t, err)
		default:
			t.Fatalf("Lua asked for %q", lines.Text())
		}
	}
	harness.Must(t, lines.Err())
}

// runLua runs a file of mods/moonloader/test.
func runLua(t *testing.T, file string, args ...string) {
	t.Helper()
	ctx, kill := context.WithTimeout(t.Context(), knightd.Timeout)
	var report bytes.Buffer
	lua := exec.CommandContext(ctx, "luajit", append([]string{"test/" + file}, args...)...)
	lua.Dir, lua.Stderr = "../../mods/moonloader", &report
	answers, err := lua.StdinPipe()
	harness.Must(t, err)
	requests, err := lua.StdoutPipe()
	harness.Must(t, err)
	harness.Must(t, lua.Start())
	defer kill()
	defer func() {
		_ = answers.Close() // ends a Lua that still waits
		if err := lua.Wait(); err != nil || !strings.HasPrefix(report.String(), "ok ") {
			t.Errorf("%s: %v", file, err)
		}
		t.Log("\n" + report.String())
	}()
	serveLua(t, requests, answers)
}
