package cluster

import (
	"encoding/hex"
	"reflect"
	"strings"
	"testing"
	"time"
)

// sender is the instance, the serial and the id of every pinned frame.
const sender = "0807060504030201 0900000000000000 02 6575"

// pinned is version 1 as docs/reference/details/cluster.md describes it. Servers of different
// releases share a network, so these bytes never change.
var pinned = []struct {
	bytes string
	frame frame
}{
	{"4b4301 01" + sender, frame{kind: hello}},
	{"4b4301 02" + sender + "e803000000000000 70170000 0300 e803 02 4869 0200 01 61 02 6263",
		frame{kind: here, started: 1000, limit: 6 * time.Second, players: 3, maxPlayers: 1000, name: "Hi", topics: []string{"a", "bc"}}},
	{"4b4301 03" + sender, frame{kind: bye}},
	{"4b4301 04" + sender, frame{kind: probe}},
	{"4b4301 05" + sender + "03 612e3e 016e", frame{kind: publish, topic: "a.>", value: []byte("\x01n")}},
	{"4b4301 06" + sender + "01 61 88130000 0174", frame{kind: request, topic: "a", limit: 5 * time.Second, value: []byte("\x01t")}},
	{"4b4301 07" + sender + "0166", frame{kind: reply, value: []byte("\x01f")}},
	{"4b4301 08" + sender + "04 62757379 4e6f", frame{kind: refusal, code: "busy", value: []byte("No")}},
	{"4b4301 09" + sender + "03 616e6e", frame{kind: find, name: "ann"}},
	{"4b4301 0a" + sender + "03 416e6e 0201", frame{kind: found, name: "Ann", player: 258}},
}

func unhex(t testing.TB, text string) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestVersion1KeepsItsBytes(t *testing.T) {
	for _, c := range pinned {
		want, data := c.frame, unhex(t, c.bytes)
		want.instance, want.serial, want.server = 0x0102030405060708, 9, "eu"
		equal(t, want.encode(), data)
		got, err := decode(data)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, *got, want)
		for size := range len(data) - len(want.value) {
			if _, err := decode(data[:size]); err == nil {
				t.Errorf("kind %d was read from %d of its %d bytes", want.kind, size, len(data))
			}
		}
	}
}

func TestFramesFromLaterReleasesAndStrangers(t *testing.T) {
	net := newNetwork(t)
	a := net.join("a")
	for _, bytes := range []string{"4b4301 63" + sender + "ffff", pinned[1].bytes + "ffff"} {
		a.Receive(unhex(t, bytes))
	}
	equal(t, net.log.String(), "joined the cluster\nserver joined the cluster\n")
	a.Receive(unhex(t, "4b4302 01"+sender))
	a.Receive([]byte("hello"))
	net.expectLogged("version 2 of the cluster's format, and this knightd knows only version 1", "not from Knight")
}

func FuzzReceive(f *testing.F) {
	for _, c := range pinned {
		f.Add(unhex(f, c.bytes))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if first, err := decode(data); err == nil {
			if second, err := decode(first.encode()); err != nil || !reflect.DeepEqual(first, second) {
				t.Fatalf("%+v came back as %+v, %v", first, second, err)
			}
		}
		net := newNetwork(t)
		a, b := net.join("a"), net.join("b")
		a.echo("a")
		b.echo("a")
		a.request(Ask{Topic: "a", Server: "b"})
		a.find("Ann")
		a.Receive(data)
		net.run(time.Minute)
		if len(a.open)+a.serving+len(a.waiting) > 0 {
			t.Error("work is left over")
		}
	})
}
