package rpc

import (
	"bytes"
	"math"
	"math/big"
	"strings"
	"testing"
)

// pack writes pairs of a type's name and a value, as RPCPack does.
func pack(w *Writer, pairs ...any) error {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		t, err := ParseType(pairs[0].(string))
		if err != nil {
			return err
		}
		switch v := pairs[1].(type) {
		case int:
			err = w.Int(t, int64(v))
		case *big.Int:
			err = w.BigInt(t, v)
		case float64:
			err = w.Float(t, v)
		case bool:
			err = w.Bool(t, v)
		case string:
			err = w.Text(t, v)
		case []byte:
			err = w.Raw(v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func bigInt(text string) *big.Int {
	v, _ := new(big.Int).SetString(text, 0)
	return v
}

func TestPack(t *testing.T) {
	for want, pairs := range map[string][]any{
		"07 2c01 70110100 0000c03f 0200 6869": {"u8", 7, "u16", 300, "u32", 70000, "f32", 1.5, "s", "hi"},

		"ffffffff":                          {"u32", -1},
		"80 ff 0080 ffff 00000080 ffffffff": {"u8", -128, "i8", 255, "u16", -32768, "i16", 65535, "i32", math.MinInt32, "i32", 4294967295.0},
		"ffffffffffffffff 0000000000000080": {"i64", bigInt("0xffffffffffffffff"), "u64", bigInt("-0x8000000000000000")},
		"000000000000f83f 00000040":         {"f64", 1.5, "f32", 2},
		"ffff7f7f 0000805f":                 {"f32", 3.4028235e38, "f32", bigInt("0x10000000000000000")},
		"01 00 01 05":                       {"bool", true, "bool", false, "bool", 1, "u8", bigInt("5")},
		"02 c3a9 02000000 6869 6869 00":     {"s8", "é", "s32", "hi", "z", "hi"},
		"96 00 b4 34 80 7f 80":              {"bit", true, "u16", 300, "z", "hi", "bytes", []byte{255}},
	} {
		var w Writer
		if err := pack(&w, pairs...); err != nil || !bytes.Equal(w.Bytes(), unhex(t, want)) {
			t.Errorf("%v = %x, %v; want %s", pairs, w.Bytes(), err, want)
		}
	}
}

func TestPackRefuses(t *testing.T) {
	for _, c := range []struct {
		name  string
		value any
		want  string
	}{
		{"u8", 300, "300 does not fit u8, which takes -128 to 255"},
		{"u8", 256, "does not fit"}, {"i8", -129, "does not fit"}, {"u16", 65536, "does not fit"},
		{"u32", 4294967296.0, "does not fit"}, {"u32", 1e300, "does not fit"},
		{"u32", bigInt("0xffffffffffffffff"), "does not fit"},
		{"u64", bigInt("0x10000000000000000"), "-9223372036854775808 to 18446744073709551615"},
		{"i64", bigInt("-0x8000000000000001"), "does not fit"},
		{"u64", new(big.Int).Lsh(bigInt("1"), 9999), "a number of 10000 bits"},
		{"u64", float64(1 << 53), "give u64 a BigInt"},
		{"i32", 1.5, "i32 takes an integer, got 1.5"}, {"u8", math.NaN(), "got NaN"},
		{"f32", math.NaN(), "finite"}, {"f64", math.Inf(-1), "finite"}, {"f32", -3.5e38, "too large for f32"},
		{"bool", 2, "true or false"}, {"u8", true, "an integer"}, {"u8", "7", "got text"},
		{"s", 7, "takes text"}, {"bytes", "hi", "takes bytes"},
		{"s8", strings.Repeat("é", 128), "256 bytes is too long for s8, which takes 255"},
		{"s", strings.Repeat("x", 65536), "too long for s,"}, {"z", "a\x00b", "zero byte"},
		{"s", strings.Repeat("x", 65534), "over 65535"}, {"z", strings.Repeat("x", 65535), "over 65535"},
		{"bytes", make([]byte, 65536), "over 65535"},
		{"uint32", 1, "did you mean u32?"}, {"string", "", "did you mean s?"}, {"F32", 1, "did you mean f32?"},
		{"vector3", 1, "the types are u8 i8"},
	} {
		var w Writer
		wantError(t, pack(&w, c.name, c.value), c.want)
		if len(w.Bytes()) != 0 {
			t.Errorf("%s: a refused value wrote %d bytes", c.want, len(w.Bytes()))
		}
	}
}

func TestPackUpToTheCap(t *testing.T) {
	var w Writer
	if err := pack(&w, "s", strings.Repeat("x", MaxPayload-3), "u8", 1); err != nil || len(w.Bytes()) != MaxPayload {
		t.Fatalf("%d bytes, %v", len(w.Bytes()), err)
	}
	wantError(t, w.Bool(TypeBit, true), "over 65535")
}

func TestPackDoesNotAllocate(t *testing.T) {
	var w Writer
	pairs := []any{"u32", 70000, "f32", 1.5, "i16", 300.0, "bit", true, "s", strings.Repeat("x", 100), "bytes", []byte{1}}
	if n := testing.AllocsPerRun(10, func() {
		w.Reset()
		if err := pack(&w, pairs...); err != nil {
			t.Fatal(err)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
