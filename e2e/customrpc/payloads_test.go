package customrpc

import (
	"testing"

	"knight/internal/dev/harness"
)

func TestPayloadPacking(t *testing.T) {
	h := harness.New(t, "")
	for args, want := range map[string]string{
		`"u8", 7, "u16", 300, "u32", 70000, "f32", 1.5, "s", "hi"`: "072c01701101000000c03f02006869",
		`"u32", -1, "i8", 255, "i16", -2, "i32", 2 ** 32 - 1`:      "fffffffffffeffffffffff",
		`"u64", 2n ** 64n - 1n, "i64", -2`:                         "fffffffffffffffffeffffffffffffff",
		`"f64", 1.5, "bool", true, "bool", 0`:                      "000000000000f83f0100",
		`"s8", "é", "s32", "a", "z", "b", "bytes", [1, 2]`:         "02c3a9010000006162000102",
		`"bit", true, "u8", 255`:                                   "ff80",
		``:                                                         "",
	} {
		h.Expect(`RPCPack(`+args+`)`, `"`+want+`"`)
	}
	for _, value := range []string{
		`"u8", 300`, `"u8", 256`, `"i8", -129`, `"i32", 1.5`, `"f32", NaN`, `"f32", 1e39`, `"f64", Infinity`, `"u8", undefined`,
		`"u8", "1"`, `"u8", Promise.resolve(1)`, `"u64", 2n ** 64n`, `"u64", 2 ** 60`, `"s8", "x".repeat(256)`, `"s", null`,
		`"z", "a\0b"`, `"bool", "1"`, `"bytes", [256]`, `"bytes", ((a) => (a.push(a), a))([])`,
	} {
		h.ExpectThrow(`RPCPack("u8", 1, `+value+`)`, "RPCPack", "argument 4")
	}
	h.ExpectThrow(`RPCPack("u8", 1, "u8")`, "argument 3", "no value")
	h.ExpectThrow(`RPCPack("int", 1)`, "argument 1", "i32")
	h.Expect(`RPCUnpack(RPCPack("i8", -1, "u64", 5, "bit", 1, "z", "é", "bytes", [7]), "i8", "u64", "bit", "z", "bytes")`, `[-1,"5n",true,"é","07"]`)
	h.Expect(`[RPCUnpack([1, 2, 3], "u32"), RPCUnpack([1, 2], "u8"), RPCUnpack([])]`, `[null,[1],[]]`)
	h.Expect(`RPCHex([0xab, 0, 15])`, `"ab000f"`)
}

func TestPayloadReader(t *testing.T) {
	h := harness.New(t, `globalThis.from = (hex) => RPCReader((hex.match(/../g) ?? []).map((x) => parseInt(x, 16)));`)
	for _, c := range []struct{ hex, reads, want string }{
		{"ffff", "r.read_int8(), r.read_uint8()", "-1,255,true"},
		{"feff feff", "r.read_int16(), r.read_uint16()", "-2,65534,true"},
		{"feffffff feffffff", "r.read_int32(), r.read_uint32()", "-2,4294967294,true"},
		{"feffffffffffffff feffffffffffffff", "r.read_int64(), r.read_uint64()", `"-2n","18446744073709551614n",true`},
		{"0000c03f 000000000000f83f", "r.read_float(), r.read_double()", "1.5,1.5,true"},
		{"0000c07f", "r.read_float()", "0,false"},
		{"000000000000f07f", "r.read_double()", "0,false"},
		{"0200", "r.read_bool(), r.read_bool()", "true,false,true"},
		{"ff80", "r.read_bit(), r.read_uint8()", "true,255,true"},
		{"02006869 0161 0100000062 6300", "r.read_string(), r.read_string8(), r.read_string32(), r.read_cstring()", `"hi","a","b","c",true`},
		{"02006869", "r.read_string(1)", `"",false`},
		{"ffffffff61", "r.read_string32()", `"",false`},
		{"6162", "r.read_cstring()", `"",false`},
		{"616200", "r.read_cstring(1)", `"",false`},
		{"02ff61", "r.read_string8()", "\"\uFFFDa\",true"},
		{"010203", "r.read_bytes(1), r.position(), r.remaining(), r.read_bytes()", `"01",1,2,"0203",true`},
		{"010203", "(r.skip(2), r.read_uint8()), (r.seek(1), r.read_uint8())", "3,2,true"},
		{"010203", "r.read_int32(), r.read_uint8(), r.read_bool(), r.read_bytes(), r.read_int64()", `0,0,false,"","0n",false`},
		{"01", "(r.skip(2), r.seek(0), r.valid()), (r.reset(), r.read_uint8())", "false,1,true"},
		{"ffffffff", "r.read_bytes(r.read_int32())", `"",false`},
		{"ffffffff", "r.read_bytes(r.read_uint32())", `"",false`},
		{"ff", "(r.skip(r.read_int8()), 0)", "0,false"},
	} {
		h.Expect(`{ const r = from("`+c.hex+`".replaceAll(" ", "")); [`+c.reads+`, r.valid()] }`, "["+c.want+"]")
	}
}

func TestPayloadFilters(t *testing.T) {
	h := harness.New(t, "")
	for criteria, want := range map[string]string{
		`{ match: "prefix", bytes: "AA" }`:           "true",
		`{ match: "exact", bytes: "AA", length: 2 }`: "true",
		`{ match: "contains", bytes: "{0x05}" }`:     "true",
		`{ match: "exact", bytes: "AA", offset: 2 }`: "false",
		`{ bytes: "{0xAA}" }`:                        "false",
		`{ bytes: [0, 5], offset: 2 }`:               "true",
		`{ offset: -1 }`:                             "false",
		`{ length: -1 }`:                             "false",
		`{ bytes: "AA", length: 5 }`:                 "false",
		`{ offset: 0xffffffff }`:                     "false",
		`{ length: 0xffffffff }`:                     "false",
		`{ offset: 5 }`:                              "false",
		`{ filter: { bytes: "A" }, id: [229, 230] }`: "true",
		`{ id: 231 }`:                                "false",
		`{ min_size: 4, max_size: 4 }`:               "true",
		`{ min_size: 5 }`:                            "false",
		`{ max_size: 0 }`:                            "false",
		`undefined`:                                  "true",
	} {
		h.Expect(`CheckRPC(230, [0x41, 0x41, 0, 5], `+criteria+`)`, want)
	}
	h.Expect(`[25, 254, 486, 230.5, NaN].map((id) => CheckRPC(id, []))`, `[false,false,false,false,false]`)
	h.Expect(`[GetRPCStats(230), ListRPCHandlers(230)]`, `[{"delivered":0,"sent":0,"dropped":{}},[]]`)
}
