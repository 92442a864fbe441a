// What the declarations of typed messages must accept and refuse. This is compiled, never run.

import { test } from "knight:test";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function shapeOf<Got>(value: Got): { is<Want>(...proof: Same<Got, Want> extends true ? [] : [never]): void };

const Give = DefineRPC(210, "Give", { item: "u32", amount: "u16(1..100)", note: "s(..32)?" }, {
  version: 2,
  fallback: (playerid, msg) => {
    shapeOf(msg).is<{ item: number; amount: number; note?: string }>();
    SendClientMessage(playerid, -1, msg.amount);
  },
});
Give.handle((playerid, msg, rpc) => {
  shapeOf(msg).is<{ item: number; amount: number; note?: string }>();
  // @ts-expect-error: the check itself can fail
  shapeOf(msg).is<{ item: number; amount: number; note: string }>();
  Give.send(playerid, { ...msg, amount: msg.amount + rpc.size }, { reliable: false });
  // @ts-expect-error: it may be missing
  msg.note.length;
  // @ts-expect-error: no such field
  msg.amuont;
}, { rate_limit: 5 });
// @ts-expect-error: only incoming
Give.handle(() => {}, { direction: "outgoing" });
// @ts-expect-error: amount is missing
Give.send(-1, { item: 1 });
// @ts-expect-error: a number is wanted
Give.send(-1, { item: "1", amount: 1 });
// @ts-expect-error: a misspelt optional field
Give.send(-1, { item: 1, amount: 1, ntoe: "" });

Give.addVersion(1, { item: "u16" }, { up: (old) => ({ item: old.item, amount: 1 }), down: (msg) => ({ item: msg.amount }) });
// @ts-expect-error: up leaves out amount
Give.addVersion(3, { item: "u16" }, { up: (old) => old, down: (msg) => msg });
// @ts-expect-error: down leaves out code
Give.addVersion(4, { code: "s" }, { up: () => ({ item: 1, amount: 1 }), down: (msg) => msg });

const Kit = DefineRPC(211, "Kit", {
  side: ["red", "blue"],
  "at?": "vec3(-3000..3000)",
  owner: { id: "u64", key: "b8?" },
  slots: [{ n: "i8", "mode?": ["on"] }, 8],
  grid: [["bool", 2, 2], 4],
  sides: [["a", "b"], 3],
});
declare const kit: MessageOf<typeof Kit>;
shapeOf(kit).is<{
  side: "red" | "blue";
  at?: Vector;
  owner: { id: bigint; key?: Uint8Array };
  slots: { n: number; mode?: "on" }[];
  grid: boolean[][];
  sides: ("a" | "b")[];
}>();
Kit.send([0, 1], kit);
Kit.send(0, { ...kit, at: GetPlayerPos(0), owner: { id: 1, key: [1, 2] } });
// @ts-expect-error: not among the choices
Kit.send(0, { ...kit, side: "green" });
// @ts-expect-error: an item is wrong
Kit.send(0, { ...kit, slots: [{ n: true }] });
// @ts-expect-error: it may be invalid
Kit.decode([]).side;
// @ts-expect-error: no such type
DefineRPC(212, "Bad", { n: "u24" });
// @ts-expect-error: an array needs its bound
DefineRPC(212, "Bad", { n: [{ a: "u8" }] });

test("bots", async ({ join }) => {
  const bot = await join();
  await bot.hello({ name: "inv", definitions: [Give, Kit] });
  bot.send(Give, { item: 1, amount: 2 });
  // @ts-expect-error: that is another message
  bot.send(Kit, { item: 1, amount: 2 });
  shapeOf(await bot.next(Give)).is<{ item: number; amount: number; note?: string }>();
});
