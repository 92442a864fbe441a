// The server of mods/moonloader/test/channel_test.lua. The Lua test controls it through calls.

const text = (bytes) => new TextDecoder().decode(bytes);
const bytes = (value) => new TextEncoder().encode(value);
const outcome = (promise) => promise.then((result) => result ?? bytes("sent"), (error) => bytes(`${error.code}: ${error.message}`));

const Note = DefineRPC(210, "Note", { lines: [{ text: "s", raw: "b8?" }, 4] });
Note.handle((playerid, { lines }) => {
  Note.send(playerid, { lines: lines.map((line) => ({ ...line, text: `${line.text.toUpperCase()} №` })) });
});

const Count = DefineRPC(211, "Count", { n: "u16" });
Count.handle((playerid, msg) => Count.send(playerid, msg), { rate_limit: 0 });

Command("привет", { who: "player" }, () => {}, { aliases: ["hi"], description: "Поздороваться" });

HandleModCall("mods", (playerid) => bytes(GetPlayerMods(playerid).map((mod) => `${mod.name} ${mod.version}`).sort().join()));
HandleModCall("echo", (_, payload) => payload, { max_size: 61440, rate_limit: 0 });
HandleModCall("refuse", () => {
  throw new ModError("no", "Нет");
});
HandleModCall("call_me", (playerid, name, { mod }) => outcome(CallMod(playerid, text(name), [0, 255], { mod })));

let stored = new Uint8Array();
HandleBlob("store", async (_, offer) => {
  stored = await offer.accept();
});
HandleBlob("cut_short", (_, offer) => offer.accept({ progress: () => offer.cancel() }));
HandleModCall("fetch", (playerid, name, { mod }) => outcome(SendBlob(playerid, text(name), stored, { mod, meta: [7] })));

DefineModStream("car", { transferable: true, lag_after_ms: 0, rate_limit: 0 });
DefineModStream("log", { reliable: true, lag_after_ms: 0, rate_limit: 0 });
