// What the declarations must accept and refuse. This is compiled, never run.
import schema from "./schema.sql";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2
  ? true
  : false;
declare function typeOf<Got>(value: Got): { is<Want>(...proof: Same<Got, Want> extends true ? [] : [never]): void };
declare const bytes: Uint8Array;

// @ts-expect-error: the check itself can fail
typeOf(bytes).is<string>();

// RPCPack
RPCPack();
RPCPack("u8", 7, "i64", -1n, "f32", 1.5, "bool", true, "bit", 0, "s", "hi", "z", 5, "bytes", bytes);
RPCPack(...["a", "b"].flatMap((name) => ["s8", name]));
RPCPack("u8", 2, ...[1, 2].flatMap((n) => ["i32", n]));
RPCPack(...[1, 2].flatMap((n) => ["i32", n]), "u8", 0);
declare const width: "u8" | "u16";
RPCPack(width, 1);
const pairs: PackArgument[] = ["u8", 1];
RPCPack(...pairs);
// @ts-expect-error: no such type
RPCPack("u9", 1);
// @ts-expect-error: text for a number
RPCPack("u8", "1");
// @ts-expect-error: text for a number, in a later pair
RPCPack("s", "a", "i32", "b");
// @ts-expect-error: text for a number, before a spread
RPCPack("u8", "2", ...[1, 2].flatMap((n) => ["i32", n]));
// @ts-expect-error: no value
RPCPack("u8");
// @ts-expect-error: no value in the last pair
RPCPack("u8", 1, "s");
// @ts-expect-error: the value first
RPCPack(1, "u8");
// @ts-expect-error: not a boolean
RPCPack("bool", "yes");
// @ts-expect-error: text for bytes
RPCPack("bytes", "abc");
// @ts-expect-error: the player may have left
RPCPack("s", GetPlayerName(0));
// @ts-expect-error: text for a number, whichever the width
RPCPack(width, "a");

// RPCUnpack
typeOf(RPCUnpack(bytes, "i32", "u64", "s", "bit", "bytes")).is<[number, bigint, string, boolean, Uint8Array] | null>();
// @ts-expect-error: no such type
RPCUnpack(bytes, "int");
// @ts-expect-error: a read can fail
RPCUnpack(bytes, "i32")[0];

// Options
HandleRPC(200, (rpc) => typeOf(rpc.playerid).is<number>(), {
  direction: "both",
  priority: 1,
  client_mod: true,
  max_size: 8,
  rate_limit: 0,
  filter: { match: "contains", bytes: "{0x05}", offset: 1, length: 4 },
});
// @ts-expect-error: misspelt
HandleRPC(200, () => {}, { maxSize: 8 });
// @ts-expect-error: no such direction
HandleRPC(200, () => {}, { direction: "in" });
// @ts-expect-error: no such match
HandleRPC(200, () => {}, { filter: { match: "suffix" } });
// @ts-expect-error: only a handler of the chain has a priority
HandleCustomRPC(200, () => {}, { priority: 1 });
// @ts-expect-error: no such method
HandleCustomRPC(200, (rpc) => rpc.reader.read_int33());

// Events
OnPlayerText((playerid, text) => typeOf({ playerid, text }).is<{ playerid: number; text: string }>());
OnPlayerConnect(async () => {}).remove();
// @ts-expect-error: it has one argument
OnPlayerConnect((_playerid: number, _name: string) => {});
// @ts-expect-error: the text is not a number
OnPlayerText((_playerid: number, _text: number) => {});

// Commands
Command("give", { to: "player", amount: "int(1..)", kind: ["a", "b"], note: "text?" }, (_, args) => {
  typeOf(args.amount).is<number>();
  typeOf(args.kind).is<"a" | "b">();
  typeOf(args.note).is<string | undefined>();
  // @ts-expect-error: not in the spec
  args.price;
});
// @ts-expect-error: no such type
Command("give", { amount: "integer" }, () => {});

// Functions and imports
typeOf(schema).is<string>();
typeOf(GetActorPos(0)).is<{ x: number; y: number; z: number } | null>();
typeOf(CreateDynamicCircle(0, 0, 5)).is<number>();
typeOf(CreateDynamicCircle(0, 0, 5, -1, -1, -1, 2)).is<number>();
typeOf(CreateDynamicCircle(0, 0, 5, -1, -1, GetPlayers()[0])).is<number | null>();
TextDrawSetOutline(0, true);
TogglePlayerControllable(0, GetPlayers().length);
// @ts-expect-error: a boolean is not an id
Kick(false);
// @ts-expect-error: text is never a format
SendClientMessage(0, -1, "%d", 5);
// @ts-expect-error: a position is three numbers
CreatePickup(1240, 2, { x: 0, y: 0, z: 0 });
// @ts-expect-error: browser globals do not exist
document.title;
// @ts-expect-error: nor Node.js
process.exit();
