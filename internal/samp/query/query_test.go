package query

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"knight/internal/capture"
	"knight/internal/text/codepage"
)

const header = "SAMP\x7F\x00\x00\x01\x61\x1E"

func TestRecordedQueries(t *testing.T) {
	var got [][]byte
	reply := func(req Request, body []byte) { got = append(got, append(req.Header[:], body...)) }
	rcon := map[string][]string{
		"rconpass1 echo hello rcon": {"hello rcon"},
		"rconpass1 players":         {"ID\tName\tPing\tIP", "0\tAlice_Knight\t45\t127.0.0.1", "1\tBob_Rook\t45\t127.0.0.1"},
		"wrong players":             {"Invalid RCON password."},
	}
	var want [][]byte
	for _, d := range capture.Named("e-query-rcon").Datagrams {
		if !IsQuery(d.Data) {
			continue
		}
		if !d.ToServer {
			want = append(want, d.Data)
			continue
		}
		req, err := Parse(d.Data)
		if err != nil {
			t.Fatalf("%q: %v", d.Data, err)
		}
		switch req.Op {
		case OpInfo:
			reply(req, AppendInfo(nil, Info{false, 2, 50, "Knight capture server", "Knight Test 1.0", "English"}, nil))
		case OpRules:
			reply(req, AppendRules(nil, []Rule{
				{Name: "allowed_clients", Value: "0.3.7, 0.3.DL"}, {Name: "artwork", Value: "No"}, {Name: "lagcomp", Value: "On"}, {Name: "mapname", Value: "San Andreas"},
				{Name: "version", Value: "omp 1.5.8.0"}, {Name: "weather", Value: "10"}, {Name: "weburl", Value: "knight.example"}, {Name: "worldtime", Value: "12:00"},
			}, nil))
		case OpClients:
			reply(req, AppendClients(nil, []Player{{0, "Alice_Knight", 150, 45}, {1, "Bob_Rook", 7, 45}}, nil))
		case OpLinks:
			reply(req, AppendLinks(nil, Links{
				"https://chat.example/knight", "https://img.example/light.png", "https://img.example/dark.png", "https://img.example/logo.png",
			}))
		case OpPing:
			reply(req, req.Ping[:])
		case OpRcon:
			for _, line := range rcon[string(req.Password)+" "+string(req.Command)] {
				reply(req, AppendRconLine(nil, line, nil))
			}
		}
	}
	if len(want) != 10 || !slices.EqualFunc(got, want, bytes.Equal) {
		t.Errorf("replies are\n%q, want\n%q", got, want)
	}
}

func TestDetails(t *testing.T) {
	got := AppendDetails([]byte(">"), []Player{{258, "Al", -2, 300}}, nil)
	if want := ">\x01\x00\x02\x02Al\xFE\xFF\xFF\xFF\x2C\x01\x00\x00"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRepliesAreBounded(t *testing.T) {
	page, err := codepage.Lookup("1251")
	if err != nil {
		t.Fatal(err)
	}
	long := strings.Repeat("Я", 300)
	short := "\x27\x00\x00\x00" + strings.Repeat("\xDF", 39)
	want := "\x01\x00\x00\xE8\x03\x3F\x00\x00\x00" + strings.Repeat("\xDF", 63) + short + short
	if got := AppendInfo(nil, Info{true, 0, 1000, long, long, long}, page); string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := AppendClients(nil, make([]Player, 300), page); got[0] != MaxListed || len(got) != 2+5*MaxListed {
		t.Errorf("%d players in %d bytes", got[0], len(got))
	}
}

func TestParseRefuses(t *testing.T) {
	for datagram, want := range map[string]error{
		header:                            ErrNotQuery,
		"PMAS123456i":                     ErrNotQuery,
		header + "z":                      ErrOpcode,
		header + "i!":                     ErrLength,
		header + "p123":                   ErrLength,
		header + "p12345":                 ErrLength,
		header + "x\x09\x00\x00\x00":      ErrLength,
		header + "x\x01\x00a":             ErrLength,
		header + "x\x01\x00a\x01\x00more": ErrLength,
	} {
		if _, err := Parse([]byte(datagram)); !errors.Is(err, want) {
			t.Errorf("%q: %v, want %v", datagram, err, want)
		}
	}
}

func TestParseDoesNotAllocate(t *testing.T) {
	datagram := []byte(header + "x\x01\x00a\x01\x00b")
	if n := testing.AllocsPerRun(10, func() { _, _ = Parse(datagram) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzParse(f *testing.F) {
	for _, rest := range []string{"i", "p1234", "x\x01\x00a\x01\x00b"} {
		f.Add([]byte(header + rest))
	}
	f.Fuzz(func(t *testing.T, datagram []byte) {
		req, err := Parse(datagram)
		if err != nil {
			return
		}
		size := HeaderSize + len(req.Password) + len(req.Command)
		if req.Op == OpPing || req.Op == OpRcon {
			size += 4
		}
		if size != len(datagram) || !bytes.HasPrefix(datagram, req.Header[:]) {
			t.Errorf("%q parsed as %+v", datagram, req)
		}
	})
}
