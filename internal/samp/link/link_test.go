package link

import (
	"bytes"
	"slices"
	"testing"

	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

func TestClassOf(t *testing.T) {
	for class, kinds := range map[Class][]protocol.Kind{
		Stock:        {protocol.RPC(0), protocol.RPC(185), protocol.RPC(255), protocol.Packet(93), protocol.Packet(200), protocol.Packet(212)},
		CustomRPC:    {protocol.RPC(186), protocol.RPC(253)},
		CustomPacket: {protocol.Packet(94), protocol.Packet(199), protocol.Packet(213), protocol.Packet(254)},
		ModChannel:   {protocol.RPC(254)},
	} {
		for _, kind := range kinds {
			if got := ClassOf(kind); got != class {
				t.Errorf("%v has class %d, want %d", kind, got, class)
			}
		}
	}
}

func TestNoMessageOfTheTableHasAFreeID(t *testing.T) {
	for s := range protocol.All() {
		if ClassOf(s.Kind) != Stock {
			t.Errorf("%s takes %v, which is not SA-MP's", s.Name, s.Kind)
		}
	}
}

func TestAReliableMessageOutlivesTheCodecsBuffer(t *testing.T) {
	var codec protocol.Codec
	for how := range protocol.Delivery(len(transports)) {
		m := Encode(&codec, &protocol.Chat{Text: "first"}, protocol.Dialect{}, how)
		before := bytes.Clone(m.Body)
		codec.Encode(&protocol.Chat{Text: "other"}, protocol.Dialect{})
		if resent := m.ToServer().Reliability >= raknet.Reliable; resent != bytes.Equal(m.Body, before) {
			t.Errorf("delivery %d: resent is %t, and the body went from %x to %x", how, resent, before, m.Body)
		}
	}
}

func TestEachTakesABatchApart(t *testing.T) {
	var codec protocol.Codec
	batch := &Batch{Syncs: []*Prepared{{}, {}}}
	for i, s := range batch.Syncs {
		Prepare(s, &codec, &protocol.RelayedAimSync{Player: uint16(i + 7)})
	}
	got := slices.Collect(Message{Batch: batch}.Each())
	if len(got) != 2 || !bytes.HasPrefix(got[0].Body, []byte{203, 7, 0}) || !bytes.HasPrefix(got[1].Body, []byte{203, 8, 0}) {
		t.Errorf("got %+v", got)
	}
}
