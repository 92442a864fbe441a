package client_test

import (
	"bytes"
	"errors"
	"log/slog"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/machine/sim"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// mockServer lets one bot through the handshake, and sends it what a test likes.
type mockServer struct {
	*raknet.Listener
	net  *sim.Network
	host *sim.Host
	conn *raknet.Conn
	bot  *client.Bot
	log  bytes.Buffer // the bot's
}

func (s *mockServer) Step(now time.Time) time.Time { return s.Flush(now) }

// newMockServer returns once the bot has asked to join.
func newMockServer(t *testing.T) *mockServer {
	t.Helper()
	s := &mockServer{net: sim.New(1)}
	s.host = s.net.Host(netip.MustParseAddrPort("192.0.2.1:7777"))
	s.Listener = raknet.NewListener(s.host, raknet.ListenerConfig{Ready: func(c *raknet.Conn) { s.conn = c }})
	s.host.Attach(s)

	host := s.net.Host(netip.MustParseAddrPort("192.0.2.2:50000"))
	var err error
	s.bot, err = client.New(host, s.host.Addr(), client.Options{Name: "Ann", Log: slog.New(slog.NewTextHandler(&s.log, nil))})
	if err != nil {
		t.Fatal(err)
	}
	host.Attach(s.bot)
	if !s.net.RunUntil(time.Second, func() bool { return s.conn != nil }) {
		t.Fatal("the bot did not ask to join")
	}
	s.conn.Admit()
	return s
}

func (s *mockServer) sendRaw(body []byte, bits int) {
	s.conn.Send(raknet.Outgoing{Body: bytes.Clone(body), Bits: bits, Reliability: raknet.ReliableOrdered})
	s.host.Wake()
	s.net.Run(10 * time.Millisecond)
}

func (s *mockServer) send(m protocol.Message) {
	var codec protocol.Codec
	s.sendRaw(codec.Encode(m, protocol.Dialect{}))
}

func (s *mockServer) sendRPC(id uint8, payload string) {
	s.sendRaw(protocol.AppendRPC(nil, id, []byte(payload), 8*len(payload)))
}

func TestMalformedMessagesAreLoggedAndSkipped(t *testing.T) {
	s := newMockServer(t)
	s.sendRPC(139, "short")
	if err := s.bot.SendRPC(200, nil); !errors.Is(err, client.ErrNotJoined) {
		t.Errorf("after half an InitGame, sending gives %v", err)
	}
	s.send(&protocol.InitGame{Player: 5})
	s.sendRaw([]byte{20}, 8)
	s.sendRaw([]byte{20, 201, 0, 0}, 32)
	s.sendRPC(93, "rgba\xff\xff\xff\x7fhi")
	s.sendRPC(3, "of no known kind, which is no fault")
	s.sendRPC(201, "ok")

	want := client.RPC{ID: 201, Payload: []byte("ok"), Bits: 16}
	if got := s.bot.Poll(); !reflect.DeepEqual(got, want) || s.bot.ID() != 5 || s.bot.Err() != nil {
		t.Errorf("first event %v, id %d, error %v", got, s.bot.ID(), s.bot.Err())
	}
	if n := strings.Count(s.log.String(), "malformed"); n != 4 {
		t.Errorf("%d were logged, want 4:\n%s", n, &s.log)
	}
}

func TestRejectionCodesBecomeErrors(t *testing.T) {
	for code, want := range map[uint8]error{1: client.ErrVersion, 2: client.ErrName, 3: client.ErrVersion, 4: client.ErrFull} {
		s := newMockServer(t)
		s.send(&protocol.ConnectionRejected{Reason: code})
		s.conn.Close("refused")
		s.host.Wake()
		s.net.Run(time.Second)
		if err := s.bot.Err(); !errors.Is(err, want) {
			t.Errorf("code %d gives %v, want %v", code, err, want)
		}
	}
}

// FuzzBot sends a joined bot any message, as an RPC and bare. Unless that told
// it to go, it must still hear the next.
func FuzzBot(f *testing.F) {
	for _, id := range []byte{93, 101, 128, 129, 130, 137, 138, 139, 201, 207, 208} {
		f.Add(append([]byte{id}, bytes.Repeat([]byte{1}, 100)...), uint8(0))
	}
	f.Add([]byte{40, 0, 0, 0, 0, 20}, uint8(3))
	f.Fuzz(func(t *testing.T, message []byte, missingBits uint8) {
		if len(message) == 0 || len(message) > 4096 {
			return
		}
		s := newMockServer(t)
		s.send(&protocol.InitGame{})
		s.sendRPC(message[0], string(message[1:]))
		s.sendRaw(message, 8*len(message)-int(missingBits%8))
		s.sendRPC(201, "alive")
		s.net.Run(time.Second)

		var last client.Event
		for e := s.bot.Poll(); e != nil; e = s.bot.Poll() {
			last = e
		}
		const full, goodbye, banned, wrongPassword = 31, 32, 36, 37
		toldToGo := bytes.IndexByte([]byte{full, goodbye, banned, wrongPassword}, message[0]) >= 0
		if packet, _ := last.(client.RPC); string(packet.Payload) != "alive" && !toldToGo {
			t.Errorf("the last event is %v, and the error %v", last, s.bot.Err())
		}
	})
}
