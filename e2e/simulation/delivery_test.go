package simulation

// Invariant: every reliable RPC within its limits is handled exactly once and
// in order, in both directions, or its connection ends.

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"strings"

	"knight/client"
	"knight/rpc"
)

// The ids of testdata/main.js.
const (
	reliableID, echoID, pushID     = 200, 201, 202
	limitedID                      = 203
	unreliableID, unreliableEchoID = 204, 205
)

var noise = func() []byte {
	all := make([]byte, 128<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(all)
	return all
}()

// payload starts with its number, on which the rest depends.
func payload(number, size int) []byte {
	return append(binary.LittleEndian.AppendUint32(make([]byte, 0, size), uint32(number)), noise[number%251:][:size-4]...)
}

type message struct {
	id           uint8
	number, size int
	// maybe is part of a broadcast that did not fit everyone's queue.
	maybe bool
}

type delivery struct {
	// sent has the size of each reliable RPC from the bot, by number.
	sent           []int
	acked, handled int
	// A restart discards RPCs that are under way. Only the first discardable RPCs can be among them.
	discardable, restarts int
	// awaited are on their way to the bot.
	awaited []message

	unreliableSent, unreliableUp, unreliableDown int
	limited                                      limited
}

func (v *visit) sendRPCs() {
	g := v.g
	if g.chance(0.4) {
		v.sendReliable(4 + g.random.IntN(100))
	}
	if g.chance(0.1) {
		v.sendUnreliable()
	}
	switch g.random.IntN(500) {
	case 0:
		v.sendReliable(rpc.MaxPayload - g.random.IntN(2)*g.random.IntN(60000))
	case 1:
		for range 60 {
			v.sendReliable(4)
		}
	case 2, 3, 4, 5, 6, 7, 8, 9: // where splitting begins
		v.sendReliable(520 + g.random.IntN(30))
	case 10, 11, 12, 13:
		v.sendLimited()
	}
}

func (v *visit) sendReliable(size int) {
	if d := &v.delivery; v.SendRPC(reliableID, payload(len(d.sent), size)) == nil {
		d.sent = append(d.sent, size)
	}
}

func (v *visit) sendUnreliable() {
	v.delivery.unreliableSent++
	_ = v.SendUnreliableRPC(unreliableID, payload(v.delivery.unreliableSent, 8))
}

func (v *visit) restarted() {
	d := &v.delivery
	d.discardable, d.restarts = len(d.sent), v.wire.restarts
}

// handled is called when the gamemode reports that it has handled an RPC.
func (v *visit) handled(number, size int, echoed bool) {
	d := &v.delivery
	if number < d.handled || number > max(d.handled, d.discardable) || number >= len(d.sent) || size != d.sent[number] {
		v.g.failf("the gamemode got RPC %d of %s with %d bytes, and the next was %d of %d", number, v.name, size, d.handled, len(d.sent))
	}
	d.handled = number + 1
	v.g.tally["RPCs to the server"]++
	if echoed {
		v.expect(message{id: echoID, number: number, size: size})
	}
}

// expect is called when the gamemode reports that it has queued an RPC.
func (v *visit) expect(m message) {
	v.delivery.awaited = append(v.delivery.awaited, m)
	if !m.maybe {
		v.checkQueue()
	}
}

func (v *visit) received(packet client.RPC) {
	d := &v.delivery
	got := message{id: packet.ID, number: int(binary.LittleEndian.Uint32(packet.Payload)), size: len(packet.Payload)}
	if got.id != pushID && !bytes.Equal(packet.Payload, payload(got.number, got.size)) {
		v.g.failf("%s got %+v with other bytes than it had sent", v.name, got)
	}
	if got.id == unreliableEchoID {
		v.expectIncrease(&d.unreliableDown, got.number)
		return
	}
	for len(d.awaited) > 0 {
		want := d.awaited[0]
		d.awaited = d.awaited[1:]
		got.maybe = want.maybe
		if got == want {
			v.g.tally["RPCs to a bot"]++
			return
		}
		if !want.maybe {
			v.g.failf("%s got %+v, and the next was %+v", v.name, got, want)
		}
	}
	v.g.failf("%s got %+v, which was not on its way", v.name, got)
}

// expectIncrease checks that an unreliable RPC comes neither twice nor after a later one.
func (v *visit) expectIncrease(last *int, number int) {
	if number <= *last {
		v.g.failf("unreliable RPC %d of %s came after %d", number, v.name, *last)
	}
	*last = number
}

func (v *visit) dropped(id, count int, note string) {
	if id == limitedID {
		v.delivery.limited.dropped += count
		v.g.tally["RPCs over a limit"] += count
	} else if id == reliableID || id == unreliableID || !strings.HasSuffix(note, "queue_full") {
		v.g.failf("the server dropped RPCs of %s: %s", v.name, note)
	}
}

// checkComplete is for a connection that has lasted.
func (v *visit) checkComplete() {
	d := &v.delivery
	if max(d.handled, d.discardable) != len(d.sent) {
		v.g.failf("the gamemode has had %d of the %d RPCs of %s", d.handled, len(d.sent), v.name)
	}
	for _, m := range d.awaited {
		if !m.maybe {
			v.g.failf("%s never got %+v", v.name, m)
		}
	}
	if l := &d.limited; d.restarts == 0 && len(l.handled)+l.dropped != len(l.sentAt) {
		v.g.failf("of %d limited RPCs of %s, %d were handled and %d reported as dropped", len(l.sentAt), v.name, len(l.handled), l.dropped)
	}
}

// checkAcked is for one that ended by a quit or a timeout: nothing was acked and then lost.
func (v *visit) checkAcked() {
	if d := &v.delivery; !v.g.restarted && d.handled < d.acked {
		v.g.failf("the server acked %d RPCs of %s, and handled %d", d.acked, v.name, d.handled)
	}
}
