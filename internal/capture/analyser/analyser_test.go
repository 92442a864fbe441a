package analyser

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"knight/internal/capture"
	"knight/internal/capture/traffic"
	"knight/internal/samp/dump"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

// analyse returns the text, and checks that each line of either form is sound.
func analyse(t testing.TB, file []byte, o Options) (string, Summary) {
	t.Helper()
	r, err := dump.Open(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	var text []byte
	summary, err := Run(r, o, func(e *Entry) error {
		plain, line := e.AppendText(nil), e.AppendJSON(nil)
		unsafe := func(r rune) bool { return !unicode.IsGraphic(r) }
		if !json.Valid(line) || bytes.ContainsFunc(line[:len(line)-1], unsafe) || bytes.ContainsFunc(plain[:len(plain)-1], unsafe) {
			t.Errorf("%q\n%q", plain, line)
		}
		text = append(text, plain...)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(text), summary
}

func recorded(t testing.TB, name string) []byte {
	t.Helper()
	file, err := os.ReadFile("../testdata/" + name + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%.6000s", part, text)
		}
	}
}

// asPcap is a capture of raw IP, in which the server has the given UDP port.
func asPcap(datagrams []capture.Datagram, port uint16) []byte {
	be := binary.BigEndian
	file, _ := binary.Append(nil, be, []uint32{0xA1B23C4D, 2<<16 | 4, 0, 0, 65535, 101})
	for _, d := range datagrams {
		size := uint32(28 + len(d.Data))
		from, to, ports := uint32(0xC0000201), uint32(0xC6336400+d.Client), uint32(port)<<16|50000
		if d.Client < 0 { // other traffic
			from = 0xC0000202
		}
		if d.ToServer {
			from, to, ports = to, from, ports<<16|ports>>16
		}
		file, _ = binary.Append(file, be, []uint32{uint32(d.At / 1e9), uint32(d.At % 1e9), size, size, 0x45<<24 | size, 0, 17 << 16, from, to, ports, (size - 20) << 16})
		file = append(file, d.Data...)
	}
	return file
}

func TestEveryRecordingOfOpenMP(t *testing.T) {
	t.Parallel()
	for _, rec := range capture.All() {
		text, summary := analyse(t, recorded(t, rec.Name), Options{})
		want := len(traffic.Messages(rec)) + strings.Count(text, " query ")
		for _, d := range rec.Datagrams {
			plain := d.Data
			if d.ToServer {
				plain, _ = raknet.Deobfuscate(bytes.Clone(plain), rec.Port)
			}
			if raknet.IsOffline(plain) {
				want++
			}
		}
		if summary.Messages != want || strings.Contains(text, "error=") || strings.Contains(text, " UnknownRPC") {
			t.Errorf("%s: want %d messages; %v\n%s", rec.Name, want, summary, text)
		}
		// In a capture the server is found, behind a forwarded port too.
		for _, port := range []uint16{7777, 30001} {
			if _, got := analyse(t, asPcap(rec.Datagrams, port), Options{}); got != summary {
				t.Errorf("%s on port %d: %v, not %v", rec.Name, port, got, summary)
			}
		}
	}
}

// The values are those that the recordings' gamemodes and clients were given.
func TestFields(t *testing.T) {
	t.Parallel()
	for name, parts := range map[string][]string{
		"a-join-spawn-chat": {`   20    0.250 Alice_Knight          s2c rpc:93     ClientMessage colour="#33CCFFAA" text="Welcome to the capture server"` + "\n",
			`team=3 skin=285 custom_skin=0 pos={x=1962.25 y=1341.5 z=15.375} angle=90 weapons=[25 4 16] ammo=[40 1 5]`},
		"e-query-rcon":     {`ClientsReply players=[{name="Alice_Knight" score=150} {name="Bob_Rook" score=7}]`, `QueryRcon password="(hidden)"`, "ExtrasReply", `RconCommand text="login (hidden)"`},
		"b-password-wrong": {`ConnectionRequest password="(hidden)"`, "WrongPassword"},
		"f-resend-timeout": {"Resend number="},
		"g-client-split":   {"CustomRPC bits=32768 hex=00010203"},
	} {
		text, _ := analyse(t, recorded(t, name), Options{})
		has(t, text, parts...)
	}
}

func TestMidConnectionAmongOtherTraffic(t *testing.T) {
	t.Parallel()
	late, random := capture.Named("c-two-players").Datagrams[200:], rand.NewChaCha8([32]byte{})
	var mixed []capture.Datagram
	for i, d := range late {
		noise := make([]byte, 1+i%90)
		_, _ = random.Read(noise)
		mixed = append(mixed, capture.Datagram{At: d.At, Client: -1 - i%7, ToServer: i%2 == 0, Data: noise}, d)
	}
	_, want := analyse(t, asPcap(late, 30001), Options{Port: 30001, PublicPort: 7777})
	if want.Datagrams != len(late) || want.Damaged != 0 || want.Connections != 2 {
		t.Error(want)
	}
	want.Others = len(late)
	if _, got := analyse(t, asPcap(mixed, 30001), Options{}); got != want {
		t.Errorf("%v, not %v", got, want)
	}
	for _, toServer := range []bool{true, false} {
		oneWay := slices.DeleteFunc(slices.Clone(late), func(d capture.Datagram) bool { return d.ToServer != toServer })
		if _, got := analyse(t, asPcap(oneWay, 30001), Options{}); got.Datagrams != len(oneWay) || got.Damaged != 0 {
			t.Errorf("one direction: %v", got)
		}
	}
}

func TestDamageIsReportedAndSkipped(t *testing.T) {
	t.Parallel()
	datagrams := capture.Named("g-client-split").Datagrams
	part := slices.IndexFunc(datagrams, func(d capture.Datagram) bool { return d.ToServer && len(d.Data) > 400 })
	datagrams[part].Data[0] ^= 2
	datagrams = slices.Insert(datagrams, part, capture.Datagram{Data: []byte{0, 0, 0, 0, 0}})
	text, _ := analyse(t, asPcap(datagrams, 7777), Options{})
	has(t, text, "no RakNet datagram: unknown reliability", "its checksum is wrong", "Disconnect", "split message 0 has only")
}

// recordingOf is a recording of messages, each in the direction that it has.
func recordingOf(dialect protocol.Dialect, messages ...protocol.Message) []byte {
	file := (&dump.Header{Port: 7777}).Append(nil)
	var codec protocol.Codec
	for i, m := range messages {
		body, bits := codec.Encode(m, dialect)
		data := (&raknet.Datagram{Messages: []raknet.Message{{Number: uint16(i), Bits: bits, Body: body}}}).Append(nil)
		toServer := fmt.Sprintf("%T", protocol.FromClient(m.Kind())) == fmt.Sprintf("%T", m)
		if toServer {
			data = raknet.Obfuscate(nil, data, 7777)
		}
		file = dump.AppendDatagram(file, 0, toServer, data)
	}
	return file
}

func TestDialectWithoutTheJoin(t *testing.T) {
	t.Parallel()
	for dl, want := range map[bool]string{false: "player=3 skin=9 custom_skin=0", true: "player=3 skin=9 custom_skin=20001"} {
		text, _ := analyse(t, recordingOf(protocol.Dialect{DL: dl}, &protocol.SetPlayerSkin{Player: 3, Skin: 9, CustomSkin: 20001}), Options{})
		has(t, text, want)
	}
}

func TestPasswordsAndEscapes(t *testing.T) {
	t.Parallel()
	const secret = "hunter2"
	file := recordingOf(protocol.Dialect{},
		&protocol.DialogResponse{Dialog: 5, Text: secret},
		&protocol.ShowDialog{Dialog: 1, Style: 3}, &protocol.ShowDialog{Dialog: 1}, &protocol.DialogResponse{Dialog: 1, Text: secret},
		&protocol.ShowDialog{Dialog: 2, Style: 1, Body: "Your Password:"}, &protocol.DialogResponse{Dialog: 2, Text: secret},
		&protocol.ShowDialog{Dialog: 3, Style: 1, Body: "Your age:"}, &protocol.DialogResponse{Dialog: 3, Text: "forty"},
		&protocol.Command{Text: "/LOGIN " + secret}, &protocol.RconCommand{Text: "rcon_password=" + secret},
		&protocol.Command{Text: "/reg " + secret}, &protocol.Command{Text: "/changepw " + secret},
		&protocol.ClientJoin{Name: "\x1b[2J"}, &protocol.Chat{Text: "a\x1b[2J\n\x7f\u009d\""},
	)
	text, _ := analyse(t, file, Options{Hex: true})
	if strings.Contains(text, secret) || strings.Contains(text, fmt.Sprintf("%x", secret)) {
		t.Error(text)
	}
	has(t, text, `text="forty"`, `text="a\u001b[2J\n\u007f`)
	text, _ = analyse(t, file, Options{Passwords: true})
	if strings.Count(text, secret) != 7 {
		t.Error(text)
	}
}

func TestNumbersWrapAround(t *testing.T) {
	t.Parallel()
	var w window
	for n := 60000; n < 300000; n += 100 {
		if !w.add(uint16(n)) || !w.add(uint16(n-30001)) || w.add(uint16(n)) {
			t.Fatal(n)
		}
	}
}

func TestUnfinishedSplitsAreBounded(t *testing.T) {
	t.Parallel()
	var datagrams []capture.Datagram
	for i := range uint16(3 * maxOpenSplits) {
		m := raknet.Message{Number: i, Split: true, SplitID: i, Parts: 2, Bits: 8, Body: []byte{1}}
		datagrams = append(datagrams, capture.Datagram{Data: (&raknet.Datagram{Messages: []raknet.Message{m}}).Append(nil)})
	}
	datagrams = append(datagrams, capture.Datagram{Data: []byte{36, 0}})
	text, _ := analyse(t, asPcap(datagrams, 7777), Options{})
	if before, _, _ := strings.Cut(text, "Banned"); strings.Count(before, "Damaged") != 2*maxOpenSplits {
		t.Error(text)
	}
}

func FuzzDatagram(f *testing.F) {
	for _, name := range []string{"d-features", "e-query-rcon"} {
		for _, d := range capture.Named(name).Datagrams {
			if !d.ToServer && len(d.Data) > 24 {
				f.Add(d.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = data[:min(len(data), 1400)]
		both := []capture.Datagram{{Data: data}, {ToServer: true, Data: data}, {ToServer: true, Data: raknet.Obfuscate(nil, data, 7777)}}
		if _, summary := analyse(t, asPcap(both, 7777), Options{Port: 7777, Acks: true, Hex: true}); summary.Datagrams < 3 {
			t.Error(summary)
		}
	})
}
