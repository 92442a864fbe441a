import { IDLE_SYNC, JOIN_OPTIONS, join, nativeOf, settle } from "knight:test/bot";
import { checkOptions, integer } from "knight:test/check";
import { callBridge } from "knight:test/outside";
import { sleep } from "knight:test/wait";

/** @import * as api from "knight:test" */

const KINDS = /** @type {const} */ ([
  "players",
  "vehicles",
  "dialogs",
  "pickups",
  "objects",
  "actors",
  "textDraws",
]);
const OWN_OPTIONS = ["player", "from", "to", "passwords", "prepare", ...KINDS];

/**
 * @param {api.ReplayOptions} options
 * @param {api.Bot} self
 */
function chosenIDs(options, self) {
  /** @param {string} kind */
  const idOf =
    (kind) =>
    (/** @type {[string, api.Bot | number | "self"]} */ [key, value]) => {
      const target = value === "self" ? self : value;
      return [
        key,
        integer(`replay: ${kind}[${key}]`, typeof target === "object" ? target?.id : target),
      ];
    };
  return Object.fromEntries(
    KINDS.map((kind) => [
      kind.slice(0, -1).toLowerCase(),
      Object.fromEntries(Object.entries(options[kind] ?? {}).map(idOf(kind))),
    ]),
  );
}

/**
 * @param {api.ReplayOptions["passwords"]} passwords
 * @param {string} prompt
 * @param {number} index
 */
function passwordFor(passwords, prompt, index) {
  const given = typeof passwords === "function" ? passwords(prompt, index) : passwords;
  const password = Array.isArray(given) ? given[index] : given;
  if (password === undefined || typeof password === "string") return password;
  throw new TypeError(`replay: a password must be text, not of the type ${typeof password}`);
}

/**
 * Spawns the bot where the recorded player was, if they were in play.
 * @param {NativeRecording} recording
 * @param {Awaited<ReturnType<typeof join>>} bot
 */
async function bringToStart(recording, bot) {
  const { Spawned, Placed } = recording.Start();
  if (Spawned && !bot.view().self.spawned) {
    await bot.spawn().catch((error) => {
      error.message += "; the recording starts in mid-session, so log the bot in with prepare";
      throw error;
    });
  }
  if (!Placed) return;
  recording.Place(nativeOf(bot));
  await sleep(__bridge.RoundTrip() + __bridge.StreamInterval() + IDLE_SYNC);
}

/** @type {api.TestContext["replay"]} */
export async function replay(path, options = {}) {
  if (typeof path !== "string") throw new TypeError("replay takes the path of a recording");
  checkOptions("replay", options, [...OWN_OPTIONS, ...JOIN_OPTIONS]);
  const { player = "", from = 0, to = 0 } = options;
  if (!(from >= 0 && (options.to === undefined || to > from))) {
    throw new RangeError("replay: from and to are milliseconds, and to must come after from");
  }
  /** @type {NativeRecording} */
  const recording = await callBridge((done) =>
    __bridge.ReadRecording(path, player, from, to, done),
  );
  const passwords = Array.from(recording.Prompts, (prompt, index) =>
    passwordFor(options.passwords, prompt, index),
  );
  const bot = await join({
    name: recording.Name || "Replayed",
    dl: recording.DL,
    clientMod: recording.ClientMod || undefined,
    joinData: Array.from(recording.JoinData),
    ...options,
    version: (options.dl ?? recording.DL) === recording.DL ? recording.Version : "",
    silent: !recording.MidSession,
  });
  const native = nativeOf(bot);
  if (options.prepare) {
    native.SetSilent(false);
    await options.prepare(bot);
  }
  await bringToStart(recording, bot);
  native.SetSilent(true);
  await callBridge((done) => recording.Run(native, chosenIDs(options, bot), passwords, done));
  await settle(bot);
  return bot;
}
