package raknet

import (
	"bytes"
	"encoding/hex"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/internal/capture"
)

func unhex(s string) []byte {
	b, err := hex.DecodeString(strings.ReplaceAll(s, " ", ""))
	if err != nil {
		panic(err)
	}
	return b
}

func TestObfuscationMatchesRecordedBytes(t *testing.T) {
	for wire, plain := range map[string]string{
		"08 1E 8A 27": "18 00 00", "80 1E 1E 9B": "18 8E 16", "88 27 8A C7 D8 99": "00 00 43 80 0B",
	} {
		if got := Obfuscate(nil, unhex(plain), 7777); !bytes.Equal(got, unhex(wire)) {
			t.Errorf("%s became % X, want %s", plain, got, wire)
		}
		if got, ok := Deobfuscate(unhex(wire), 7777); !ok || !bytes.Equal(got, unhex(plain)) {
			t.Errorf("%s became % X, want %s", wire, got, plain)
		}
	}
	if _, ok := Deobfuscate(unhex("0A 1E 8A 27"), 7777); ok {
		t.Error("a wrong checksum passed")
	}
}

var recordedDatagrams = map[string]Datagram{
	"00 00 43 80 0B": {Messages: []Message{{Reliability: Reliable, Bits: 8, Body: []byte{11}}}},
	"E3 00 00":       {Acks: []Range{{0, 0}}},
	"00 80 42 68 22 7F 00 00 01 94 C9 00 00 A7 2A A9 60": {Messages: []Message{
		{Number: 1, Reliability: Reliable, Bits: 104, Body: unhex("22 7F 00 00 01 94 C9 00 00 A7 2A A9 60")},
	}},
	"E2 07 00 0A 00 08 00 64 90 09 E2 01 00 00 FC 00 00 00 09 00 84 78 14 80 E2 00 00 00 00 00": {
		Acks: []Range{{7, 10}},
		Messages: []Message{
			{Number: 8, Bits: 72, Body: unhex("09 E2 01 00 00 FC 00 00 00")},
			{Number: 9, Reliability: Reliable, Bits: 60, Body: unhex("14 80 E2 00 00 00 00 00")},
		},
	},
	"06 00 48 81 00 13 60 14 5D E5 0A A0 00 0F F0 20 00 00 04 86 90": {Messages: []Message{{
		Number: 12, Reliability: ReliableOrdered, Channel: 2, Order: 4,
		Bits: 108, Body: unhex("14 5D E5 0A A0 00 0F F0 20 00 00 04 86 90"),
	}}},
	"05 80 48 80 C0 20 00 1E 7E 8F C0 90" + strings.Repeat("00", 320): {Messages: []Message{{
		Number: 11, Reliability: ReliableOrdered, Channel: 2, Order: 3,
		Split: true, Part: 3, Parts: 4, Bits: 2556, Body: make([]byte, 320),
	}}},
}

func TestDatagramsMatchRecordedBytes(t *testing.T) {
	for text, want := range recordedDatagrams {
		var got Datagram
		if err := got.Decode(unhex(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
		if wire := want.Append([]byte{0xEE}); !bytes.Equal(wire, unhex("EE"+text)) {
			t.Errorf("%s: encoded as % X", text, wire[1:])
		}
	}
}

func TestMalformedDatagramsAreRefused(t *testing.T) {
	for name, text := range map[string]string{
		"empty":               "",
		"backward range":      "E2 0A 00 07 00",
		"65535 ranges":        "BF FF C0",
		"reliability 5":       "00 00 2B 80 0B",
		"reliability 11":      "00 00 5B 80 0B",
		"no body":             "00 00 43 00",
		"body is cut off":     "00 80 42 68 22 7F",
		"a stub of a message": "00 00 43 80 0B 01 00",
	} {
		if err := new(Datagram).Decode(unhex(text)); err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

// eachRecorded calls fn with the plain bytes of every captured game datagram.
func eachRecorded(t testing.TB, fn func(capture.Recording, capture.Datagram, []byte)) {
	for _, rec := range capture.All() {
		for i, d := range rec.Datagrams {
			plain := bytes.Clone(d.Data)
			if bytes.HasPrefix(plain, []byte("SAMP")) {
				continue
			}
			if d.ToServer {
				var ok bool
				plain, ok = Deobfuscate(plain, rec.Port)
				if !ok {
					t.Fatalf("%s, datagram %d: wrong checksum", rec.Name, i)
				}
			}
			fn(rec, d, plain)
		}
	}
}

func TestCapturesReencodeToTheSameBytes(t *testing.T) {
	var d Datagram
	count := 0
	eachRecorded(t, func(rec capture.Recording, recorded capture.Datagram, wire []byte) {
		if !IsOffline(wire) {
			if err := d.Decode(wire); err != nil {
				t.Fatalf("%s at %v: %v", rec.Name, recorded.At, err)
			}
			wire = d.Append(nil)
		}
		if recorded.ToServer {
			wire = Obfuscate(nil, wire, rec.Port)
		}
		if !bytes.Equal(wire, recorded.Data) {
			t.Errorf("%s at %v:\n got % X\nwant % X", rec.Name, recorded.At, wire, recorded.Data)
		}
		count++
	})
	if count < 1000 {
		t.Errorf("only %d datagrams were checked", count)
	}
	t.Log(count, "datagrams")
}

// The Dialer hears what open.mp said, and must say what RakSAMP did.
func TestDialerFollowsARecordedSession(t *testing.T) {
	type said struct {
		Reliability
		body string
	}
	var want, got []said
	handshake := func(list []said, plain []byte) []said {
		var d Datagram
		if IsOffline(plain) {
			return append(list, said{body: string(plain)})
		}
		if err := d.Decode(plain); err != nil {
			t.Fatal(err)
		}
		for _, m := range d.Messages {
			s := said{m.Reliability, string(m.Body)}
			if slices.Contains([]byte{IDRequest, IDAuth, IDConnected, IDStaticData}, m.Body[0]) && !slices.Contains(list, s) {
				list = append(list, s)
			}
		}
		return list
	}
	start := time.Unix(0, 0)
	d := Dial(start, DialConfig{Server: loopback(7777), Send: func(wire []byte) {
		plain, _ := Deobfuscate(wire, 7777)
		got = handshake(got, plain)
	}})
	d.Flush(start)
	var inbox received
	eachRecorded(t, func(rec capture.Recording, recorded capture.Datagram, plain []byte) {
		if rec.Name != "d-features" || recorded.Client != 0 || recorded.At > 9*time.Second {
			return
		}
		if recorded.ToServer {
			want = handshake(want, plain)
			return
		}
		d.Receive(start.Add(recorded.At), plain)
		d.Flush(start.Add(recorded.At))
		inbox.drain(d.Conn())
	})
	if len(want) != 6 || !slices.Equal(got, want) {
		t.Errorf("said %q\nwant %q", got, want)
	}
	if !slices.ContainsFunc(inbox.got, func(m Incoming) bool { return len(m.Body) > 5*528 && m.Body[1] == 61 }) {
		t.Error("the dialog that came in six parts is missing")
	}
}

func TestRecordedUploadIsReassembled(t *testing.T) {
	var splits reassembly
	var whole *Message
	eachRecorded(t, func(rec capture.Recording, recorded capture.Datagram, plain []byte) {
		var d Datagram
		if rec.Name != "g-client-split" || !recorded.ToServer || IsOffline(plain) || d.Decode(plain) != nil {
			return
		}
		for _, m := range d.Messages {
			if m.Split && whole == nil {
				whole, _ = splits.add(time.Unix(1, 0), &m, false)
			}
		}
	})
	// The frame of an RPC is two ids and a length of 19 bits.
	if whole == nil || whole.Bits != 16+19+8*4096 || splits.bytes != 0 {
		t.Fatalf("got %+v, with %d bytes left over", whole, splits.bytes)
	}
}

func TestAuthResponsesMatchThePublishedPairs(t *testing.T) {
	text, err := os.ReadFile("testdata/auth.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	for i, line := range lines {
		pair := strings.Fields(line)
		if got := authResponse([]byte(pair[0])); got != pair[1] {
			t.Errorf("%s: got %s, want %s", pair[0], got, pair[1])
		}
		if i < len(challenges) && challenges[i] != pair[0] {
			t.Errorf("challenge %s is not one that bots know", challenges[i])
		}
	}
	if len(lines) != 511 {
		t.Errorf("%d pairs", len(lines))
	}
}

func TestAckRangesMergeButNeverWrap(t *testing.T) {
	var acks owedAcks
	for _, n := range []uint16{65534, 65535, 0, 1, 7, 5, 6, 6, 1} {
		acks.add(n)
	}
	if got, want := acks.take(), []Range{{0, 1}, {5, 7}, {65534, 65535}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for n := range 1 << 16 {
		acks.add(uint16(n))
	}
	if got := acks.take(); len(got) != 1<<16/maxRangeWidth {
		t.Errorf("all numbers make %d ranges", len(got))
	}
	for n := range 1 << 15 {
		acks.add(uint16(2 * n))
	}
	if len(acks) != maxOwedRanges {
		t.Errorf("%d ranges are owed", len(acks))
	}
}
