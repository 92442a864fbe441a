package dump

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readAll(file []byte) (all []Datagram, err error) {
	r, err := Open(bytes.NewReader(file))
	for err == nil {
		var d Datagram
		d, err = r.Next()
		if err == nil {
			d.Data = bytes.Clone(d.Data)
			all = append(all, d)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return all, err
}

func spell(t *testing.T, file []byte) string {
	t.Helper()
	all, err := readAll(file)
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	for _, d := range all {
		fmt.Fprintf(&b, "%v %v %x %v\n", d.From, d.To, d.Data, d.Damage)
	}
	return b.String()
}

func TestFilesOfRealTools(t *testing.T) {
	want := spell(t, fixture(t, "ethernet.pcap"))
	if !strings.HasPrefix(want, "127.0.0.1:39759 127.0.0.1:17801 ") || strings.Count(want, " <nil>\n") != 27 {
		t.Fatal(want)
	}
	// The times are those that tcpdump prints.
	for name, nanos := range map[string]int64{"cooked2.pcap": 263707000, "raw.pcap": 263707000, "cooked-nano.pcap": 263707258, "dumpcap.pcapng": 263707258} {
		if got := spell(t, fixture(t, name)); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
		if all, _ := readAll(fixture(t, name)); !all[0].Time.Equal(time.Unix(1798217600, nanos)) {
			t.Errorf("%s begins at %v", name, all[0].Time)
		}
	}
	if got := spell(t, fixture(t, "portonly.pcap")); strings.Count(got, "fragments are missing") != 3 {
		t.Error(got)
	}
	if got := spell(t, fixture(t, "snapped.pcapng")); !strings.Contains(got, "the capture kept 36 of its") {
		t.Error(got)
	}
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write(bytes.Repeat(fixture(t, "dumpcap.pcapng"), 2))
	_ = w.Close()
	if spell(t, zipped.Bytes()) != want+want {
		t.Error("two sections, gzipped, read differently")
	}
}

func pack(order binary.ByteOrder, values ...any) (out []byte) {
	for _, v := range values {
		out, _ = binary.Append(out, order, v)
	}
	return out
}

func asPcap(order binary.ByteOrder, link uint32, frames [][]byte) []byte {
	file := pack(order, uint32(0xA1B2C3D4), []uint16{2, 4}, []uint32{0, 0, 65535, link})
	for _, f := range frames {
		file = append(file, pack(order, []uint32{1, 0, uint32(len(f)), uint32(len(f))}, f)...)
	}
	return file
}

func asPcapng(order binary.ByteOrder, link uint32, frames [][]byte) (file []byte) {
	block := func(kind uint32, values ...any) {
		body := pack(order, values...)
		body = append(body, make([]byte, -len(body)&3)...)
		file = append(file, pack(order, kind, uint32(len(body)+12), body, uint32(len(body)+12))...)
	}
	block(blockSection, uint32(0x1A2B3C4D), []uint16{1, 0}, int64(-1))
	block(blockInterface, []uint16{147, 0}, uint32(0))
	block(blockInterface, []uint16{uint16(link), 0}, uint32(0))
	block(0xBAD, []byte("a custom block"))
	for _, f := range frames {
		block(blockEnhanced, []uint32{1, 0, 0, uint32(len(f)), uint32(len(f))}, f)
	}
	return file
}

func rawPackets(t *testing.T) (all [][]byte) {
	for rest := fixture(t, "raw.pcap")[24:]; len(rest) > 0; {
		end := 16 + binary.LittleEndian.Uint32(rest[8:])
		all, rest = append(all, rest[16:end]), rest[end:]
	}
	return all
}

func TestLinksAndByteOrders(t *testing.T) {
	want, macs := spell(t, fixture(t, "raw.pcap")), strings.Repeat("\x02", 12)
	for _, c := range []struct {
		link   uint32
		header string
	}{
		{0, "\x02\x00\x00\x00"}, {0, "\x00\x00\x00\x02"}, {108, "\x00\x00\x00\x02"}, {228, ""},
		{1, macs + "\x81\x00\x00\x07\x08\x00"}, {1, macs + "\x88\xa8\x00\x01\x81\x00\x00\x07\x08\x00"},
	} {
		var frames [][]byte
		for _, ip := range rawPackets(t) {
			tcp := bytes.Clone(ip)
			tcp[9] = 6
			frames = append(frames, slices.Concat([]byte(c.header), ip, []byte("padding")), append([]byte(c.header), tcp...), []byte{1})
		}
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			if spell(t, asPcap(order, c.link, frames)) != want || spell(t, asPcapng(order, c.link, frames)) != want {
				t.Errorf("link %d with header %x, %v, reads differently", c.link, c.header, order)
			}
		}
	}
}

func TestFragmentsInAnyOrder(t *testing.T) {
	backwards := rawPackets(t)
	slices.Reverse(backwards)
	got := slices.Sorted(strings.Lines(spell(t, asPcap(binary.BigEndian, linkRaw, backwards))))
	if !slices.Equal(got, slices.Sorted(strings.Lines(spell(t, fixture(t, "raw.pcap"))))) {
		t.Error(got)
	}
}

func TestCutShort(t *testing.T) {
	for _, name := range []string{"ethernet.pcap", "dumpcap.pcapng"} {
		file := fixture(t, name)
		if all, err := readAll(file[:len(file)-201]); !errors.Is(err, ErrTruncated) || len(all) < 23 {
			t.Errorf("%s gave %d datagrams and %v", name, len(all), err)
		}
	}
}

func TestRecording(t *testing.T) {
	file := fixture(t, "version1.jsonl")
	r, err := Open(bytes.NewReader(file))
	if err != nil || r.Header.Version != 1 || r.Header.Clients[0].Nick != "Fixture" || r.Header.Codepage != "windows-1252" {
		t.Fatal(r, err)
	}
	want := spell(t, file)
	if strings.Count(want, " <nil>\n") != bytes.Count(file, []byte("\n"))-1 {
		t.Error(want)
	}
	windows, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(bytes.ReplaceAll(file, []byte("\n"), []byte("\r\n\r\n")))
	if spell(t, windows) != want {
		t.Error("UTF-16 with blank lines reads differently")
	}
	header, rest, _ := strings.Cut(string(file), "\n")
	for line, cause := range map[string]string{
		`{"t_ms":1,"cli`: "no datagram", `{}`: "lacks t_ms",
		`{"t_ms":1,"client":0,"dir":"up","hex":""}`: `dir is "up"`, `{"t_ms":1,"client":0,"dir":"c2s","hex":"0"}`: "hex digits",
	} {
		if first, others, _ := strings.Cut(spell(t, []byte(header+"\n"+line+"\n"+rest)), "\n"); !strings.Contains(first, cause) || others != want {
			t.Errorf("%s gave %s", line, first)
		}
	}
}

func TestRefusals(t *testing.T) {
	for file, cause := range map[string]string{
		"": "empty", "hello": "no pcap, pcapng or recording", `{"a":1}`: "no server_port",
		`{"format_version":2,"clients":7}`:                                 "format version 2",
		string(asPcap(binary.BigEndian, 105, [][]byte{{1}})):               "link type 105",
		string(asPcap(binary.BigEndian, 1, nil)) + strings.Repeat("x", 16): "claims 2021161080 bytes",
	} {
		if _, err := readAll([]byte(file)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v", file, err)
		}
	}
}

func FuzzOpen(f *testing.F) {
	for _, name := range []string{"ethernet.pcap", "cooked2.pcap", "dumpcap.pcapng", "version1.jsonl"} {
		file := fixture(f, name)
		f.Add(file[:min(len(file), 2000)])
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		all, _ := readAll(file)
		for _, d := range all {
			if d.Damage == nil && (!d.From.IsValid() || !d.To.IsValid()) {
				t.Errorf("a whole datagram has no address: %+v", d)
			}
		}
	})
}
