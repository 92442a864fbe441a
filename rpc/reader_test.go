package rpc

import (
	"fmt"
	"math"
	"reflect"
	"testing"
	"unicode/utf8"
)

const noLimit = math.MaxInt

func readerOf(t *testing.T, text string) *Reader {
	payload := unhex(t, text)
	return new(NewReader(payload, 8*len(payload)))
}

// reads are all the ways to read; n is the argument of those that take one.
var reads = []struct {
	name string
	do   func(r *Reader, n int) any
}{
	{"i8", func(r *Reader, _ int) any { return r.Int8() }},
	{"u8", func(r *Reader, _ int) any { return r.Uint8() }},
	{"i16", func(r *Reader, _ int) any { return r.Int16() }},
	{"u16", func(r *Reader, _ int) any { return r.Uint16() }},
	{"i32", func(r *Reader, _ int) any { return r.Int32() }},
	{"u32", func(r *Reader, _ int) any { return r.Uint32() }},
	{"i64", func(r *Reader, _ int) any { return r.Int64() }},
	{"u64", func(r *Reader, _ int) any { return r.Uint64() }},
	{"f32", func(r *Reader, _ int) any { return r.Float() }},
	{"f64", func(r *Reader, _ int) any { return r.Double() }},
	{"bool", func(r *Reader, _ int) any { return r.Bool() }},
	{"bit", func(r *Reader, _ int) any { return r.Bit() }},
	{"s", func(r *Reader, n int) any { return r.String16(n) }},
	{"s8", func(r *Reader, n int) any { return r.String8(n) }},
	{"s32", func(r *Reader, n int) any { return r.String32(n) }},
	{"z", func(r *Reader, n int) any { return r.CString(n) }},
	{"bytes", func(r *Reader, n int) any { return r.Bytes(n) }},
	{"skip", func(r *Reader, n int) any { r.Skip(n); return 0 }},
	{"seek", func(r *Reader, n int) any { r.Seek(n); return 0 }},
}

func read(r *Reader, name string, n int) any {
	for _, way := range reads {
		if way.name == name {
			return way.do(r, n)
		}
	}
	panic(name)
}

func TestReads(t *testing.T) {
	for _, c := range []struct {
		name, payload string
		n             int
		want          string
	}{
		{"i8", "fe", 0, "-2"}, {"u8", "fe", 0, "254"},
		{"i16", "feff", 0, "-2"}, {"u16", "2c01", 0, "300"},
		{"i32", "feffffff", 0, "-2"}, {"u32", "70110100", 0, "70000"},
		{"i64", "0000000000000080", 0, "-9223372036854775808"},
		{"u64", "feffffffffffffff", 0, "18446744073709551614"},
		{"f32", "0000c03f", 0, "1.5"}, {"f64", "000000000000f83f", 0, "1.5"},
		{"bool", "02", 0, "true"}, {"bool", "00", 0, "false"},
		{"s", "0200 6869", 2, "hi"}, {"s8", "02 c3a9", noLimit, "é"}, {"s32", "02000000 6869", noLimit, "hi"},
		{"s8", "00", 0, ""}, {"z", "6869 00", 2, "hi"}, {"z", "00", 0, ""},
		{"s8", "05 61 ff ff e282", noLimit, "a\ufffd\ufffd\ufffd"}, {"s8", "03 efbbbf", noLimit, "\ufeff"},
		{"bytes", "0102", 2, "[1 2]"}, {"skip", "0102", 2, "0"}, {"seek", "0102", 2, "0"},
	} {
		r := readerOf(t, c.payload)
		if got := fmt.Sprint(read(r, c.name, c.n)); got != c.want || !r.Valid() || r.Remaining() != 0 {
			t.Errorf("%s of %s = %q, valid %v, %d left; want %q", c.name, c.payload, got, r.Valid(), r.Remaining(), c.want)
		}
	}
}

func TestFailedReads(t *testing.T) {
	for _, c := range []struct {
		name, payload string
		n             int
	}{
		{"i32", "", 0}, {"i32", "010203", 0}, {"u64", "01020304050607", 0}, {"bit", "", 0},
		{"f32", "0000c07f", 0}, {"f32", "000080ff", 0}, {"f64", "000000000000f07f", 0}, {"f64", "010000000000f8ff", 0},
		{"s", "0300 6869", noLimit}, {"s", "0200 6869", 1}, {"s", "02", noLimit}, {"s32", "ffffffff 68", noLimit},
		{"z", "6869", noLimit}, {"z", "6869 00", 1}, {"z", "", noLimit},
		{"bytes", "0102", 3}, {"bytes", "0102", -1}, {"bytes", "0102", math.MaxInt},
		{"skip", "0102", 3}, {"skip", "0102", -1}, {"skip", "0102", math.MaxInt}, {"seek", "0102", 4}, {"seek", "0102", -1},
	} {
		r := readerOf(t, "07"+c.payload)
		r.Skip(1)
		if got := read(r, c.name, c.n); r.Valid() || !reflect.ValueOf(got).IsZero() || r.Position() != 1 {
			t.Errorf("%s(%d) of %s = %v, valid %v, at %d", c.name, c.n, c.payload, got, r.Valid(), r.Position())
		}
		r.Seek(0)
		if r.Uint8() != 0 || r.Valid() || r.Remaining() != 0 {
			t.Errorf("%s of %s: the failure did not last", c.name, c.payload)
		}
		r.Reset()
		if r.Uint8() != 7 || !r.Valid() {
			t.Errorf("%s of %s: Reset did not clear the failure", c.name, c.payload)
		}
	}
}

func TestUnalignedReads(t *testing.T) {
	// A 1 bit, 300 as u16, "hi" as z, and byte ff: 49 bits.
	r := NewReader(unhex(t, "96 00 b4 34 80 7f 80"), 49)
	got := fmt.Sprint(r.Bit(), r.Uint16(), r.Position(), r.Remaining(), []any{r.CString(2), r.Bytes(r.Remaining())}, r.Valid())
	if want := "true 300 2 4 [hi [255]] true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	r.Bit()
	if r.Valid() {
		t.Error("read a bit of the padding")
	}
	r.Reset()
	if r.Remaining() != 6 {
		t.Errorf("%d bytes are left after Reset, want 6", r.Remaining())
	}
}

func FuzzReader(f *testing.F) {
	f.Add([]byte("\x02\x00hi\xff\xfe\x00"), 56, []byte{12, 9, 11, 0, 15, 9, 8, 0})
	f.Add([]byte("\xff\xff\xff\xff"), 31, []byte{14, 127, 18, 255})
	f.Fuzz(func(t *testing.T, payload []byte, bits int, script []byte) {
		r := NewReader(payload, bits)
		for ; len(script) >= 2; script = script[2:] {
			way, wasValid, before := reads[int(script[0])%len(reads)], r.Valid(), r.Position()
			got := way.do(&r, int(int8(script[1])))
			if (r.Valid() && !wasValid) || (!r.Valid() && (!reflect.ValueOf(got).IsZero() || r.Position() != before)) {
				t.Fatalf("%s = %v; valid %v to %v; moved from %d to %d", way.name, got, wasValid, r.Valid(), before, r.Position())
			}
			v := reflect.ValueOf(got)
			if (v.CanFloat() && !isFinite(v.Float())) || (v.Kind() == reflect.String && !utf8.ValidString(v.String())) {
				t.Fatalf("%s = %q", way.name, got)
			}
			if r.Position()+r.Remaining() > len(payload) {
				t.Fatalf("at %d with %d left", r.Position(), r.Remaining())
			}
			if script[0] >= 128 {
				r.Reset()
			}
		}
	})
}
