// What the declarations of commands and dialogs must accept and refuse. This is compiled, never run.

type Flat<T> = { [K in keyof T]: T[K] };
type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function shapeOf<Got>(value: Got): { is<Want>(...proof: Same<Flat<Got>, Want> extends true ? [] : [never]): void };

Command("give", { to: "player", amount: "int(1..)", part: "float(0..0.5)?", note: "text?" }, (playerid, args) => {
  shapeOf(args).is<{ to: number; amount: number; part?: number; note?: string }>();
  // @ts-expect-error: the check itself can fail
  shapeOf(args).is<{ to: number; amount: number; part: number; note?: string }>();
  SendClientMessage(playerid, -1, args.amount.toFixed());
  // @ts-expect-error: it may be missing
  args.note.length;
  // @ts-expect-error: no such argument
  args.amuont;
});
Command("team", { side: ["red", "blue"], tag: "word", "size?": ["s", "l"], "n?": "int(..5)" }, (_, args) => {
  shapeOf(args).is<{ side: "red" | "blue"; tag: string; size?: "s" | "l"; n?: number }>();
  // @ts-expect-error: not among the choices
  args.side === "green";
});
declare const places: string[];
Command("go", { place: places }, (_, args) => shapeOf(args).is<{ place: string }>());
// @ts-expect-error: it has no arguments
Command("none", {}, (_, args) => args.anything);
// @ts-expect-error: no such type
Command("a", { n: "integer" }, () => {});
// @ts-expect-error: a word has no range
Command("b", { n: "word(1..2)" }, () => {});
// @ts-expect-error: a range has two dots
Command("c", { n: "int(5)" }, () => {});
// @ts-expect-error: a promise refuses
Command("d", {}, () => {}, { allow: async () => true });
// @ts-expect-error: no such option
Command("e", {}, () => {}, { cooldown: 5 });
Command("f", {}, () => {}, { aliases: ["g"], allow: IsPlayerConnected, cooldown_ms: 5 }).remove();

async function ask() {
  const answer = await ShowDialog(0, { style: "tablist", body: [["a", 1], "b"], buttons: ["Yes", "No"] });
  // @ts-expect-error: it may be null
  answer.ok;
  if (answer) shapeOf(answer).is<{ ok: boolean; index: number; text: string }>();
  ShowDialog(0, { style: DIALOG_STYLE_INPUT, body: "Name?" });
  // @ts-expect-error: no such style
  ShowDialog(0, { style: "lsit", body: "" });
  // @ts-expect-error: it needs a body
  ShowDialog(0, { title: "" });
}
export { ask };
