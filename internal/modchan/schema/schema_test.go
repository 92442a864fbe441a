package schema

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

var definitions = map[string]string{
	"Give": `{"item": "u32", "amount": "u16(1..100)", "note": "s?"}`,
	"Kit":  `{"side": ["red", "blue"], "at": "vec3", "slots": [{"n": "i8(-5..127)", "tag?": "z(0..4)"}, 3]}`,
	"Wide": `{"big": "i64", "on": "bool", "key": "b8(2..2)", "rest": "bytes"}`,
}

func define(name, fields string) (*Message, error) {
	tree, err := ParseJSON(fields)
	if err != nil {
		return nil, err
	}
	return Compile(210, name, 1, tree)
}

func mustDefine(t testing.TB, name, fields string) *Message {
	t.Helper()
	m, err := define(name, fields)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

type vector struct {
	*Message
	payload []byte
	value   string
}

// pageVectors checks the digests on the page, and returns its payloads.
func pageVectors(t testing.TB) (list []vector) {
	page, err := os.ReadFile("../../../docs/reference/details/wire-typed.md")
	if err != nil {
		t.Fatal(err)
	}
	digests := 0
	for _, row := range regexp.MustCompile("(?m)^\\| `(\\w+)` \\| `(.+)` \\| `(.+)` \\|$").FindAllStringSubmatch(string(page), -1) {
		m := mustDefine(t, row[1], definitions[row[1]])
		if payload, err := hex.DecodeString(strings.ReplaceAll(row[2], " ", "")); err == nil {
			list = append(list, vector{m, payload, row[3]})
		} else if digests++; m.Body.String() != strings.ReplaceAll(row[2], `\|`, "|") || fmt.Sprintf("%08x", m.Digest) != row[3] {
			t.Errorf("%s is %v with the digest %08x, and the page has %q", m.Name, m.Body, m.Digest, row[2:])
		}
	}
	if digests != len(definitions) || len(list) < 10 {
		t.Fatalf("the page has %d digests and %d payloads", digests, len(list))
	}
	return list
}

func TestVectorsOfTheManual(t *testing.T) {
	for _, v := range pageVectors(t) {
		got, err := v.DecodeJSON(v.payload)
		if err != nil {
			got = "invalid"
		} else if payload, err := v.EncodeJSON(v.value); err != nil || !bytes.Equal(payload, v.payload) {
			t.Errorf("%s is encoded as %x, %v", v.value, payload, err)
		}
		if got != v.value || v.Valid(v.payload) != (got != "invalid") {
			t.Errorf("%s %x: got %s, want %s", v.Name, v.payload, got, v.value)
		}
		if n := testing.AllocsPerRun(10, func() { v.Valid(v.payload) }); n > 0 {
			t.Errorf("checking %x allocates %v times", v.payload, n)
		}
	}
}

func TestNinthFlagLiesInASecondByte(t *testing.T) {
	m := mustDefine(t, "M", `{"a":"u8?","b":"u8?","c":"u8?","d":"u8?","e":"u8?","f":"u8?","g":"u8?","h":"u8?","i":"u8?"}`)
	if payload, err := m.EncodeJSON(`{"b": 5, "i": 7}`); hex.EncodeToString(payload) != "02010507" {
		t.Errorf("got %x, %v", payload, err)
	}
}

func TestBadDefinitions(t *testing.T) {
	for fields, want := range map[string]string{
		`[]`:                               "M: the fields are an object",
		`{"a": "u24"}`:                     `M.a: unknown type "u24"`,
		`{"a": "bit"}`:                     "use bool",
		`{"a": "u8[4]"}`:                   `written ["u16", 8]`,
		`{"a": ["u8?", 4]}`:                "only a field can be optional",
		`{"a": {"b": ["u8(5..1)", 2]}}`:    "M.a.b[]: bad range",
		`{"a": "u8(..256)"}`:               "numbers that fit u8",
		`{"a": "u64(..9007199254740993)"}`: "an end is at most",
		`{"a": "bool(0..1)"}`:              "takes no range",
		`{"a": []}`:                        "1 to 256 choices",
		`{"a": ["x", "x"]}`:                "comes twice",
		`{"a": [{"b": "u8"}]}`:             "[type, most]",
		`{"a": ["u8", 3, 2]}`:              "lowest first",
		`{"a": ["u8", 1.5]}`:               "are whole",
		`{"a": [{}, 9]}`:                   "needs a field",
		`{"a": "bytes", "b": "u8"}`:        "M.a: bytes takes the rest",
		`{"a": "u8", "a?": "u8"}`:          "two fields are named a",
		`{"1": "u8"}`:                      "no name for a field",
		`{"a": [[[[[[[["u8",1],1],1],1],1],1],1],1]}`: "nest at most",
	} {
		if _, err := define("M", fields); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fields, err, want)
		}
	}
}

func TestEncodingErrorsNameThePath(t *testing.T) {
	long := `"` + strings.Repeat("x", 40000) + `"`
	for _, c := range [][3]string{
		{`"u8"`, `256`, "M.a must be an integer from 0 to 255, got 256"},
		{`"u32"`, `-1`, "from 0 to 4294967295, got -1"},
		{`"u8"`, `1.5`, "got 1.5"},
		{`"u8"`, `null`, "M.a is missing"},
		{`"u64"`, `18446744073709551616`, "fits u64"},
		{`"i64"`, `1e17`, "a BigInt, to be exact"},
		{`"f32"`, `1e39`, "fits f32"},
		{`"bool"`, `[]`, "true or false, got an array"},
		{`"s(..2)"`, `"hé"`, "0 to 2 bytes long, got 3"},
		{`"z"`, `"\u0000"`, "without a zero byte"},
		{`["x"]`, `"y"`, `one of "x", got "y"`},
		{`[{"at": "vec2(0..1)"}, 2]`, `[{"at":{"x":0,"y":0}}, {"at":{"x":0,"y":2}}]`, "M.a[1].at.y must be"},
		{`{"note": "s?"}`, `{"ntoe": "x"}`, `M.a has no field "ntoe"; did you mean note?`},
		{`[{"n": "u8"}, 2]`, `[{"n": 1}, {"n": 1, "n": 2}]`, "M.a[1].n is given twice"},
		{`"bytes"`, `"1 0"`, `must be bytes, got "1 0"`},
		{`["s", 2]`, "[" + long + "," + long + "]", "M.a[1] takes the message over 65535 bytes"},
	} {
		_, err := mustDefine(t, "M", `{"a":`+c[0]+`}`).EncodeJSON(`{"a":` + c[1] + `}`)
		if err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[0], err, c[2])
		}
	}
}

func FuzzDecode(f *testing.F) {
	list := pageVectors(f)
	for i, v := range list {
		f.Add(uint8(i), v.payload)
	}
	f.Fuzz(func(t *testing.T, which uint8, payload []byte) {
		m := list[int(which)%len(list)]
		values, ok := m.Decode(payload)
		if ok != m.Valid(payload) {
			t.Fatal("Valid and Decode disagree")
		}
		if !ok || len(payload) >= 1<<16 {
			return
		}
		if again, err := m.Encode(values); err != nil || len(again) != len(payload) || !m.Valid(again) {
			t.Fatalf("it is encoded again as %x, %v", again, err)
		}
	})
}
