package analyser

import (
	"bytes"
	"slices"
	"testing"

	"knight/internal/capture"
	"knight/internal/samp/query"
)

// asRows joins a server's datagrams wherever segmentation offload may.
func asRows(datagrams []capture.Datagram) (packets []capture.Datagram) {
	size := 0
	for _, d := range datagrams {
		if n := len(packets); n > 0 && !d.ToServer {
			last := &packets[n-1]
			alike := !last.ToServer && last.Client == d.Client && query.IsQuery(last.Data) == query.IsQuery(d.Data)
			if alike && len(d.Data) <= size && len(last.Data)%size == 0 && size <= maxSegment {
				last.Data = slices.Concat(last.Data, d.Data)
				continue
			}
		}
		packets, size = append(packets, d), len(d.Data)
	}
	return packets
}

func TestRowsOfSegmentationOffloadAreTakenApart(t *testing.T) {
	t.Parallel()
	joined := 0
	for _, rec := range capture.All() {
		packets := asRows(rec.Datagrams)
		joined += len(rec.Datagrams) - len(packets)
		_, want := analyse(t, asPcap(rec.Datagrams, rec.Port), Options{})
		if text, got := analyse(t, asPcap(packets, rec.Port), Options{}); got != want {
			t.Errorf("%s: got %v, want %v\n%.3000s", rec.Name, got, want, text)
		}
	}
	if joined < 50 {
		t.Errorf("only %d datagrams were joined to another", joined)
	}
}

func TestALongRowAndADamagedOne(t *testing.T) {
	t.Parallel()
	var r rows
	for _, d := range capture.Named("d-features").Datagrams {
		if d.ToServer {
			continue
		}
		row := bytes.Repeat(d.Data, 64)
		if got := r.cut(row); len(got) != 64 || !bytes.Equal(got[63], d.Data) {
			t.Errorf("64 times %x gives %d", d.Data, len(got))
		}
		if got := r.cut(append(row, 0xFF)); len(got) != 1 {
			t.Errorf("64 times %x and a stray byte gives %d", d.Data, len(got))
		}
	}
}
