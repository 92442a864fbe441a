package customrpc_test

import (
	"testing"

	"knight/internal/dev/worldtest"
	"knight/internal/world/customrpc"
	"knight/internal/world/player"
	"knight/rpc"
)

type notingSealer struct{ *worldtest.Game }

func (notingSealer) LeavesPlain(*player.Player, uint8) bool { return false }

func (s notingSealer) SendSealed(p *player.Player, packet rpc.Packet, reliable bool) bool {
	s.Note(p.Name, packet.ID, packet.Payload, reliable)
	return true
}

func TestASealedPlayerGetsNothingInTheClear(t *testing.T) {
	g := worldtest.New(t)
	ann := g.Join()
	ann.Sealed = true
	g.RPC.Sealer = notingSealer{g}
	// The client would end the test at a frame that is no stock message.
	queued := worldtest.Must(g.RPC.SendTo([]*player.Player{ann.Player}, 200, []byte{7}, customrpc.Delivery{Reliable: true}))
	worldtest.Equal(t, queued, 1)
	g.ExpectEvents("Player0 200 [7] true")
}

func TestOnlySecureLeavesOutTheOthers(t *testing.T) {
	g := worldtest.New(t)
	ann, bob := g.Join(), g.Join()
	bob.Secure = true
	left := g.RPC.OnlySecure([]*player.Player{ann.Player, bob.Player}, 200)
	if len(left) != 1 || left[0] != bob.Player {
		t.Errorf("%d players are left", len(left))
	}
}

func TestAnUnreliablePayloadMustFitADatagram(t *testing.T) {
	g := worldtest.New(t)
	for size, fits := range map[int]bool{rpc.MaxUnreliable: true, rpc.MaxUnreliable + 1: false} {
		_, err := g.RPC.SendTo(nil, 200, make([]byte, size), customrpc.Delivery{})
		if (err == nil) != fits {
			t.Errorf("%d bytes: %v", size, err)
		}
	}
}
