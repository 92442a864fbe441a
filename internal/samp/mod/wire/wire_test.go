package wire

import (
	"bytes"
	"encoding/hex"
	"errors"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// documented is what each test vector of three pages says in words.
var documented = map[string]Frame{
	"hello":            &Hello{"inv", "1.2", []string{"hud"}, []Definition{{210, "Give", 1, 0x11223344}}},
	"hello-bare":       &Hello{Name: "inv"},
	"welcome":          &Welcome{Name: "inv"},
	"welcome-mismatch": &Welcome{"inv", []Mismatch{{210, "Give", "digest"}}},
	"refusal":          &Refusal{"inv", "too_many_mods"},
	"goodbye":          &Goodbye{},
	"commands":         &Commands{Commands: []Command{{"pay", []string{"p"}, "/pay <n>", "Pay"}}},
	"mismatches":       &Mismatches{[]Mismatch{{210, "Give", "unknown"}}},
	"mismatches-none":  &Mismatches{},
	"call":             &Call{1, "buy", []byte{42, 0}},
	"result":           &Result{1, []byte{7}},
	"failure":          &Failure{1, Error{"poor", "No cash"}},
	"offer":            &Offer{1, "map", 3, []byte{7}},
	"accept":           &Credit{1, 0, 3},
	"data":             &Data{1, 0, []byte("abc")},
	"done":             &Credit{1, 3, 3},
	"withdraw":         &Withdraw{1, Error{Code: "cancelled"}},
	"decline":          &Decline{1, Error{"refused", "No"}},
}

func blank(like Frame) Frame { return reflect.New(reflect.TypeOf(like).Elem()).Interface().(Frame) }

func documentedBytes(t testing.TB) map[string][]byte {
	row := regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| .* \\| `([0-9a-f ]+)` \\|$")
	found := map[string][]byte{}
	for _, page := range []string{"wire", "wire-calls", "wire-blobs"} {
		text, err := os.ReadFile("../../../../docs/reference/details/" + page + ".md")
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range row.FindAllStringSubmatch(string(text), -1) {
			found[match[1]], err = hex.DecodeString(strings.ReplaceAll(match[2], " ", ""))
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	if len(found) != len(documented) {
		t.Fatalf("the pages have %d vectors, want %d", len(found), len(documented))
	}
	return found
}

func TestDocumentedVectors(t *testing.T) {
	for name, payload := range documentedBytes(t) {
		want := documented[name]
		if got := Append(nil, payload[1], want); !bytes.Equal(got, payload) {
			t.Errorf("%s is written as %x, and the page has %x", name, got, payload)
		}
		got := blank(want)
		if err := Decode(append(payload, 0xAA, 0xBB), got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s with two more bytes is read as %+v, %v", name, got, err)
		}
		for n := range payload {
			if err := Decode(payload[:n], blank(want)); !errors.Is(err, ErrShort) {
				t.Errorf("%d bytes of %s gave %v", n, name, err)
			}
		}
	}
}

func TestFailuresAreMadeSafe(t *testing.T) {
	var got Failure
	err := Decode(Append(nil, 0, &Failure{Why: Error{"a\nb", "x" + strings.Repeat("é", 600)}}), &got)
	if want := (Error{"invalid", "x" + strings.Repeat("é", 511)}); err != nil || got.Why != want {
		t.Errorf("got %+v, %v", got.Why, err)
	}
}

func FuzzDocumentedFrames(f *testing.F) {
	byOp := map[Op]Frame{}
	for name, payload := range documentedBytes(f) {
		f.Add(payload)
		byOp[documented[name].Op()] = documented[name]
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		if len(payload) == 0 || byOp[Op(payload[0])] == nil {
			return
		}
		first, second := blank(byOp[Op(payload[0])]), blank(byOp[Op(payload[0])])
		if Decode(payload, first) != nil {
			return
		}
		written := Append(nil, 0, first)
		if err := Decode(written, second); err != nil || !bytes.Equal(Append(nil, 0, second), written) {
			t.Errorf("%+v came back as %+v, %v", first, second, err)
		}
	})
}
