package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"knight/internal/text/codepage"
)

func TestFrames(t *testing.T) {
	var c Codec
	for want, m := range map[string]Message{
		"108: 14 5D E5 0A A0 00 0F F0 20 00 00 04 86 90": &ClientMessage{0xFF0000AA, "Hi"},
		"60: 14 80 E2 00 00 00 00 00":                    &RequestClass{},
		"32: 14 34 F0 F0":                                &Spawn{},
		"72: CD 01 00 00 00 02 00 00 00":                 &StatsUpdate{1, 2},
	} {
		body, bits := c.Encode(m, Dialect{})
		if got := fmt.Sprintf("%d: % X", bits, body); got != want {
			t.Errorf("%T is %s, want %s", m, got, want)
		}
	}
	body, bits := AppendRPC([]byte{40, 1, 2, 3, 4}, 200, []byte{0xFF}, 3)
	if got, want := fmt.Sprintf("%d: % X", bits, body), "67: 28 01 02 03 04 14 C8 F3 E0"; got != want {
		t.Errorf("a raw RPC is %s, want %s", got, want)
	}
}

func TestParse(t *testing.T) {
	for _, tc := range []struct {
		wire, want string
		err        error
	}{
		{"14 C8 F3 #111 ABCD", "RPC 200, 3 bits: e0", nil},
		{"28 01020304 14 C8 F8 2A", "RPC 200, 8 bits: 2a", nil},
		{"14 34 F0", "RPC 52, 0 bits: ", nil},
		{"CF 01 #1", "packet 207, 9 bits: 0180", nil},
		{"", "packet 0, 0 bits: ", ErrShort},
		{"14", "packet 0, 0 bits: ", ErrShort},
		{"28 0102", "packet 0, 0 bits: ", ErrShort},
		{"28 01020304", "packet 0, 0 bits: ", ErrShort},
		{"14 C8", "RPC 200, 0 bits: ", ErrShort},
		{"14 C8 F9 2A", "RPC 200, 0 bits: ", ErrShort},
		{"14 C8 #0 FFFFFFFF", "RPC 200, 0 bits: ", ErrShort},
	} {
		body := spell(t, Kind{}, tc.wire)
		if f, err := new(Codec).Parse(body.Payload, body.Bits); show(f) != tc.want || !errors.Is(err, tc.err) {
			t.Errorf("%q: %s, %v", tc.wire, show(f), err)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for _, tc := range []struct {
		m    Message
		wire string
		want error
	}{
		{&Command{}, "FFFFFFFF 2F", ErrShort},
		{&MarkersSync{}, "FFFFFFFF", ErrShort},
		{&WeaponsUpdate{}, "FFFF FFFF 0218", ErrShort},
		{&Command{}, "01040000" + strings.Repeat("61", 1025), ErrTooLong},
		{&SetShopName{}, strings.Repeat("61", 32), ErrTooLong},
		{&WeaponsUpdate{}, "FFFF FFFF" + strings.Repeat("02180100", 14), ErrTooLong},
		{&ClickMap{}, "00000000 00000000 0000C07F", ErrNotFinite},
		{&SetGravity{}, "000080FF", ErrNotFinite},
		{&RelayedOnFootSync{}, "0500 #00 0000" + wire123 + "#0000 000000000000 000000 0000807F 000000000000 #00", ErrNotFinite},
	} {
		if err := new(Codec).Decode(tc.m, spell(t, tc.m.Kind(), tc.wire), Dialect{}); !errors.Is(err, tc.want) {
			t.Errorf("%T: %v, want %v", tc.m, err, tc.want)
		}
	}
	if err := new(Codec).Decode(&Spawn{}, Frame{Kind: Packet(52)}, Dialect{}); !errors.Is(err, ErrWrongKind) {
		t.Errorf("a packet decoded as an RPC: %v", err)
	}
}

func TestTextIsConvertedAndCut(t *testing.T) {
	page, err := codepage.Lookup("gbk")
	if err != nil {
		t.Fatal(err)
	}
	d, long := Dialect{Page: page}, "a"+strings.Repeat("你", 5000)
	if got := encode(t, &Chat{"你é😀"}, Dialect{}).Payload; string(got) != "\x03?\xE9?" {
		t.Errorf("in the default page: %q", got)
	}
	if got := encode(t, &Chat{"你"}, d).Payload; string(got) != "\x02\xC4\xE3" {
		t.Errorf("in GBK: %q", got)
	}
	fit := func(limit int) string { return "a" + strings.Repeat("你", (limit-1)/2) }
	for _, tc := range [][2]Message{
		{&ClientMessage{Text: long}, &ClientMessage{Text: fit(MaxChatLine)}},
		{&SetShopName{long[1:]}, &SetShopName{fit(MaxMenuText)[1:]}},
		{&ShowDialog{Title: long, Button1: long, Body: long}, &ShowDialog{Title: fit(64), Button1: fit(255), Body: fit(4096)}},
		// At 16 bits a byte, the count of bits runs out before the bytes do.
		{&ShowDialog{Body: strings.Repeat("你", 2048)}, &ShowDialog{Body: strings.Repeat("你", 2047)}},
	} {
		got := blank(tc[0])
		if err := new(Codec).Decode(got, encode(t, tc[0], d), d); err != nil || !reflect.DeepEqual(got, tc[1]) {
			t.Errorf("%T was not cut at its limit (%v)", got, err)
		}
	}
}

func TestHotPathDoesNotAllocate(t *testing.T) {
	var c Codec
	for _, m := range []Message{&OnFootSync{}, &RelayedOnFootSync{}, &RelayedDriverSync{}, &Damage{}, &WorldVehicleAdd{}, &SpawnResponse{}} {
		allocs := testing.AllocsPerRun(10, func() {
			f, err := c.Parse(c.Encode(m, Dialect{}))
			if err != nil || c.Decode(m, f, Dialect{}) != nil {
				t.Fatalf("%T does not come back", m)
			}
		})
		if allocs != 0 {
			t.Errorf("%T: %v allocations", m, allocs)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte{20, 200, 0xF8, 42}, 32)
	f.Add([]byte{40, 1, 2, 3, 4, 207, 1}, 53)
	f.Fuzz(func(t *testing.T, body []byte, bits int) {
		frame, err := new(Codec).Parse(body, bits)
		if err != nil {
			return
		}
		if frame.Bits >= bits || len(frame.Payload) != (frame.Bits+7)/8 {
			t.Fatalf("%d bits gave %s", bits, show(frame))
		}
		if frame.Kind.RPC {
			again, err := new(Codec).Parse(AppendRPC(nil, frame.Kind.ID, frame.Payload, frame.Bits))
			if err != nil || again.Bits != frame.Bits || !bytes.Equal(again.Payload, frame.Payload) {
				t.Fatalf("%s came back as %s (%v)", show(frame), show(again), err)
			}
		}
	})
}

func BenchmarkRelayOnFoot(b *testing.B) {
	var c Codec
	in := encode(b, &OnFootSync{Pos: vec123, Velocity: vec456, Animation: 1189}, Dialect{})
	out := new(RelayedOnFootSync)
	for b.Loop() {
		if err := c.Decode(&out.OnFootSync, in, Dialect{}); err != nil {
			b.Fatal(err)
		}
		c.Encode(out, Dialect{})
	}
}
