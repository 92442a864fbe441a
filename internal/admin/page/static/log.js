import { ask, whyFailed } from "./api.js";
import { byId, el, follower, input } from "./dom.js";
import { clock } from "./format.js";

const [maxLines, maxHistory] = [2000, 100];

const log = byId("log");
const scroll = follower(log);
const command = input("command");

/**
 * @param {string} text
 * @param {string} style
 */
function add(text, style = "", level = "", time = "") {
  log.append(
    el("div", style, el("time", "", time), el("span", "level", level), el("span", "text", text)),
  );
  if (log.childElementCount > maxLines) log.firstChild?.remove();
}

/** @param {State["log"]} batch */
export function showLog({ skipped, lines }) {
  if (!lines) return;
  if (skipped > 0) add(`… ${skipped} earlier lines are not shown`, "muted");
  for (const { at, level, text } of lines) add(text, level, level, level && clock(at));
  scroll.settle();
}

/** @param {Outcome} outcome */
export function showAnswer({ ok, lines }) {
  for (const text of lines) add(text, ok ? "" : "WRN");
  scroll.following = true;
  scroll.settle();
}

/** @type {string[]} It is never stored, since a command may hold a password. */
let typed = [];
let recalled = 0;

byId("console").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = command.value.trim();
  if (!line) return;
  typed = [...typed.filter((other) => other !== line), line].slice(-maxHistory);
  recalled = typed.length;
  command.value = "";
  add(line, "typed", ">");
  scroll.following = true;
  scroll.settle();
  try {
    showAnswer(await ask("api/console", { body: { line } }));
  } catch (error) {
    showAnswer({ ok: false, lines: [whyFailed(error)] });
  }
});

command.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  recalled = Math.min(Math.max(recalled + step, 0), typed.length);
  command.value = typed[recalled] ?? "";
});

input("log-problems").addEventListener("change", () => {
  log.classList.toggle("problems", input("log-problems").checked);
  scroll.settle();
});
