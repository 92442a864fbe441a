package player_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"knight/internal/dev/playertest"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/text/codepage"
	"knight/internal/world/player"
)

// lastMessage is a link that keeps the last message that it was sent.
type lastMessage struct{ link.Message }

func (l *lastMessage) Send(m link.Message) bool {
	l.Message = m
	return true
}

func (*lastMessage) Close(string) {}

func TestBroadcastIsEncodedOnceForEachDialect(t *testing.T) {
	room, links := playertest.NewRoom(), make([]lastMessage, 3)
	cyrillic, err := codepage.Lookup("cp1251")
	if err != nil {
		t.Fatal(err)
	}
	for i, page := range []*codepage.Page{nil, cyrillic, nil} {
		p := player.New(&links[i])
		p.Dialect.Page = page
		if err := room.Add(p); err != nil {
			t.Fatal(err)
		}
	}
	m := &protocol.ClientMessage{Text: "я"}
	room.SendTo(room.All(), m)
	if first := links[0]; &first.Body[0] != &links[2].Body[0] || bytes.Equal(first.Body, links[1].Body) {
		t.Errorf("sent %+v", links)
	} else if first.Delivery != protocol.Essential || first.Recipients != 3 {
		t.Errorf("sent as %+v", first)
	}
	if n := testing.AllocsPerRun(10, func() { room.Broadcast(m) }); n != 2 {
		t.Errorf("%v allocations for the two bodies", n)
	}
}

func TestDispatchSendsEachClassToItsReceiver(t *testing.T) {
	room := playertest.NewRoom()
	ann := room.Join(t)
	var got []string
	for _, class := range []link.Class{link.CustomRPC, link.CustomPacket, link.ModChannel} {
		room.Route(class, func(in player.Incoming) {
			got = append(got, fmt.Sprint(class, in.Kind, in.Player != nil, in.Malformed))
		})
	}
	player.Handle(room.Roster, func(*player.Player, *protocol.Spawn) player.Rejection {
		got = append(got, "spawn")
		return player.Accepted
	})
	sendAll := func(p *player.Player, want ...string) {
		t.Helper()
		got = nil
		for _, kind := range []protocol.Kind{new(protocol.Spawn).Kind(), protocol.RPC(200), protocol.Packet(100), protocol.RPC(254)} {
			body, bits := kind.Append(nil, []byte{1}, 8)
			room.Receive(p, room.Now, body, bits)
			if kind.RPC {
				room.Receive(p, room.Now, body, bits-1)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	sendAll(nil, "1 RPC 200 false false", "1 RPC 200 false true", "2 packet 100 false false")
	sendAll(ann, "spawn", "1 RPC 200 true false", "1 RPC 200 true true", "2 packet 100 true false", "3 RPC 254 true false")
	ann.Kick("for the test")
	sendAll(ann)
	if n := room.Rejected()[player.Malformed]; n != 2 {
		t.Errorf("%d were malformed, want Ann's spawn and mod frame", n)
	}
}
