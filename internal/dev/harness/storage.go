package harness

// StoragePrelude gives the gamemode of a database test its checks and helpers, as globals.
const StoragePrelude = `
const show = (v) => JSON.stringify(v, (_, x) => typeof x === "bigint" ? x + "n" : x instanceof Uint8Array ? "0x" + RPCHex(x) : x);
Object.assign(globalThis, {
  DB, // named, or its migrations would not run
  is(got, want) { if (show(got) !== show(want)) throw new Error("got " + show(got) + ", want " + show(want)); },
  async fails(call, ...parts) {
    let error = null;
    try { await call(); } catch (e) { error = e.code + " " + e.message; }
    if (!parts.every((part) => error?.includes(part))) throw new Error(call + " gave " + error + ", want " + parts);
  },
  sleep: (ms) => new Promise((wake) => setTimeout(wake, ms)),
  cells: async (rows) => (await rows).flatMap(Object.values).join(),
  never: () => new Promise(() => {}),
  times: (n, fn) => Promise.all(Array.from({ length: n }, (_, i) => fn(i))),
});`
