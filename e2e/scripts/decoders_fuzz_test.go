package scripts

import (
	"testing"

	"knight/internal/dev/harness"
)

// decodersScript throws if a decoder breaks its contract. The web's decoders may refuse their input.
const decodersScript = `
const check = (holds, what) => { if (!holds) throw new Error(what); };
const Kit = DefineRPC(210, "Kit", { n: "u16(1..999)", name: "s8(..9)?", side: ["red", "blue"], at: "vec2?", slots: [{ id: "i64", tag: "z" }, 3], rest: "bytes" });
const methods = ["int8", "uint16", "int32", "uint64", "float", "double", "bool", "bit", "string", "string8", "string32", "cstring", "bytes"];
const web = [
  (text) => atob(text),
  (text) => check(new URL(new URL(text, "https://a.example/").href).protocol.endsWith(":"), "URL"),
  (text) => { const once = String(new URLSearchParams(text)); check(String(new URLSearchParams(once)) === once, "URLSearchParams"); },
  (text) => check(!/[\r\n\0]/.test([...new Headers([["a", text], [text.slice(0, 3), "b"]])].join()), "Headers"),
  (text) => { const value = JSON.parse(text); check(JSON.stringify(structuredClone(value)) === JSON.stringify(value), "structuredClone"); },
];
let handled = 0;
HandleCustomRPC(200, ({ payload, reader }) => {
  for (const choice of payload.subarray(-8)) {
    const failed = !reader.valid(), value = reader["read_" + methods[choice % methods.length]]();
    check(typeof value !== "number" || Number.isFinite(value), "a number is not finite");
    check(reader.valid() ? !failed : !value || value.length === 0, "a failed read gave something");
  }
  const fields = RPCUnpack(payload, "u8", "f32", "bytes");
  check(!fields || RPCHex(RPCPack("u8", fields[0], "f32", fields[1], "bytes", fields[2])) === RPCHex(payload), "RPCUnpack");
  const kit = Kit.decode(payload);
  check(!kit || (kit.n >= 1 && kit.n <= 999 && kit.slots.length <= 3), "a typed message is out of range");
  const text = new TextDecoder().decode(payload);
  for (const read of web) {
    try { read(text); } catch (e) { if (!["TypeError", "SyntaxError", "InvalidCharacterError"].includes(e.name)) throw e; }
  }
  SendCustomRPC(-1, 201, [++handled]);
});`

// FuzzScriptDecoders gives a player's payload to each decoder that a script has.
func FuzzScriptDecoders(f *testing.F) {
	for _, payload := range []string{
		"\x03\x07\x00\x02hi\x01\x00\x00\x80\x3f\x00\x00\x80\x3f\x01\x01\x02\x03\x04\x05\x06\x07\x08tag\x00rest",
		"aGk=", "//u:p@пример.рф:81/../a?b=%zz&c=+#d", `{"a": [1, "\ud800", {"__proto__": null}]}`,
	} {
		f.Add([]byte(payload))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		h := harness.New(t, decodersScript)
		bot := h.Join("Ann")
		h.Do(bot.SendRPC(200, payload[:min(len(payload), 4096)]))
		h.Until("the answer", func() bool { return len(bot.Payloads(201)) > 0 })
	})
}
