package wire

import (
	"bytes"
	"encoding/hex"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func streamVectors() map[string]Frame {
	status := StreamStatus{Flags: FlagYours, MaxSize: 256, RateLimit: 30}
	paused := status
	paused.Flags |= FlagPaused
	return map[string]Frame{
		"watch":    &StreamWatch{Types: []string{"car", "voice"}},
		"start":    &StreamStart{ID: 10, Type: "car", State: []byte{0xaa}},
		"data":     &StreamData{Handle: 1, Sequence: 2, State: []byte{0xbb, 0xcc}},
		"pause":    &StreamStep{Handle: 1, Action: Pause},
		"transfer": &StreamStep{Handle: 1, Action: Transfer, Player: ServerOwner},
		"begin":    &StreamBegin{Handle: 1, Session: 1, ID: 10, Type: "car", Status: status, State: []byte{0xaa}},
		"change":   &StreamChange{Handle: 1, Status: paused},
		"end":      &StreamEnd{Handle: 1, Reason: "stopped"},
		"refusal":  &StreamRefusal{Action: Start, Subject: 9, Reason: "reserved_id"},
	}
}

func TestStreamVectors(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/reference/details/wire-streams.md")
	if err != nil {
		t.Fatal(err)
	}
	frames := streamVectors()
	rows := regexp.MustCompile("(?m)^\\| `([a-z]+)` \\|.*\\| `([0-9a-f ]+)` \\|$").FindAllStringSubmatch(string(page), -1)
	if len(rows) != len(frames) {
		t.Fatalf("the page has %d vectors, want %d", len(rows), len(frames))
	}
	for _, row := range rows {
		f := frames[row[1]]
		want, _ := hex.DecodeString(strings.ReplaceAll(row[2], " ", ""))
		if got := Append(nil, 0, f); !bytes.Equal(got, want) {
			t.Errorf("%s is written as %x, want %x", row[1], got, want)
		}
		got := reflect.New(reflect.TypeOf(f).Elem()).Interface().(Frame)
		if err := Decode(append(want, 0xff), got); err != nil || !reflect.DeepEqual(got, f) {
			t.Errorf("%s is read as %+v, %v", row[1], got, err)
		}
		if Decode(want[:len(want)-1], got) == nil {
			t.Errorf("%s is read though cut short", row[1])
		}
	}
}

func FuzzStreamFrames(f *testing.F) {
	for _, frame := range streamVectors() {
		f.Add(Append(nil, 0, frame))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		for name, frame := range streamVectors() {
			if Decode(payload, frame) != nil {
				continue
			}
			first := Append(nil, 0, frame)
			if err := Decode(first, frame); err != nil || !bytes.Equal(Append(nil, 0, frame), first) {
				t.Errorf("%s does not survive being written and read: %v", name, err)
			}
		}
	})
}
