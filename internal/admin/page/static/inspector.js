import { showDetail } from "./detail.js";
import { byId, el, follower, input, setText } from "./dom.js";
import { outcome, summary } from "./fate.js";
import { fineClock, respelt, spaced, visible } from "./format.js";
import { record } from "./recorder.js";
import { inAny, inName, searchWords } from "./search.js";

const [maxKept, maxRows] = [5000, 300];

const table = byId("packets");
const scroll = follower(byId("packet-scroll"));
const pause = byId("pause");
const filter = {
  player: input("filter-player"),
  id: input("filter-id"),
  direction: byId("filter-direction", HTMLSelectElement),
  stock: byId("filter-stock", HTMLSelectElement),
  text: input("filter-text"),
  dropped: input("filter-dropped"),
};

/** @type {Map<number | Gap, Packet | Gap>} oldest first, with packets under their serials */
const kept = new Map();
/** @type {Map<Packet | Gap, HTMLElement>} */
let rows = new Map();
/** @type {Packet | undefined} */
let picked;
/** @type {{ query: string, stop: () => void } | undefined} */
let recording;
let status = "";
let inspecting = false;
let skipped = 0;
let drawing = false;

/**
 * @param {Packet} p
 * @param {string} word
 */
function mentions(p, word) {
  const texts = [p.hex, p.message, p.fields, p.handler?.source, p.error, p.dropped, outcome(p)];
  texts.push(...(p.interceptors ?? []).map((i) => i.source));
  const ids = [p.id, p.player?.id].map(String);
  return ids.includes(word) || inName(p.player?.name, word) || inAny(texts, word);
}

/** @returns {(p: Packet) => boolean} whether the filters, as they are now, let a packet through */
function matcher() {
  const [player, id] = [filter.player.valueAsNumber, filter.id.valueAsNumber];
  const [direction, problems] = [filter.direction.value, filter.dropped.checked];
  const stock = filter.stock.value;
  const typed = searchWords(filter.text.value);
  // Bytes with spaces between them are one run.
  const words = typed.every((word) => /^[\da-f]{2}$/.test(word)) ? [typed.join("")] : typed;
  return (p) =>
    (Number.isNaN(player) || p.player?.id === player) &&
    (Number.isNaN(id) || p.id === id) &&
    (!p.stock || stock === "true" || (stock === "rpcs" && p.kind === "rpc")) &&
    (!direction || p.direction === direction) &&
    (!problems || Boolean(p.dropped || p.error)) &&
    words.every((word) => mentions(p, word));
}

/**
 * @param {Gap} sum
 * @param {Gap} more
 */
function addGap(sum, more) {
  sum.skipped += more.skipped;
  sum.interrupted ||= more.interrupted;
}

/** @param {Gap} gap */
function gapText({ skipped, interrupted }) {
  const lost = interrupted ? ["The recording was interrupted here."] : [];
  if (skipped > 0) lost.push(`${skipped} skipped. Filter by player or id to see all of those.`);
  return lost.join(" ");
}

/** @param {Packet | Gap} p */
function makeRow(p) {
  if ("skipped" in p) {
    const cell = el("td", "gap");
    cell.colSpan = 5;
    return el("tr", "", cell);
  }
  const way = el("span", `tag way ${p.direction}`, p.direction === "incoming" ? "in" : "out");
  const name = p.message ?? (p.kind === "packet" ? "packet" : "");
  const fate = el("span", p.dropped || p.error ? "tag bad" : "tag good", outcome(p));
  const payload = p.fields ? visible(p.fields.slice(0, 200)) : spaced(p.hex.slice(0, 100));
  const row = el(
    "tr",
    "",
    el("td", "mono muted wide", fineClock(p.at)),
    el("td", "who", way, p.player?.name ?? "?"),
    el("td", "what", `${p.id} `, el("span", "muted", name)),
    el("td", "mono payload wide", payload),
    el("td", "fate", fate, el("span", "muted", summary(p))),
  );
  row.tabIndex = -1;
  row.ariaCurrent = String(p === picked);
  // On the way down, since the row may have moved on by the time of a click.
  row.addEventListener("focus", () => {
    if (picked) rows.get(picked)?.removeAttribute("aria-current");
    picked = p;
    row.ariaCurrent = "true";
    showDetail(p);
  });
  return row;
}

/** Returns what matches, and the sum of each run of gaps under the first of them. */
function find() {
  const matches = matcher();
  /** @type {(Packet | Gap)[]} */
  const found = [];
  /** @type {Map<Packet | Gap | undefined, Gap>} */
  const sums = new Map();
  for (const p of kept.values()) {
    const sum = sums.get(found.at(-1));
    if (!("skipped" in p)) {
      if (matches(p)) found.push(p);
    } else if (sum) {
      addGap(sum, p);
    } else {
      found.push(p);
      sums.set(p, { ...p });
    }
  }
  return { found: found.slice(-maxRows), sums };
}

/** Rows that stay are left in place, so that the focus and the scrolling hold. */
function draw() {
  const { found, sums } = find();
  const wanted = new Map(found.map((p) => [p, rows.get(p) ?? makeRow(p)]));
  for (const [p, row] of rows) if (!wanted.has(p)) row.remove();
  let next = table.firstChild;
  for (const [p, row] of wanted) {
    const sum = sums.get(p);
    if (sum) setText(row.children[0], gapText(sum));
    if (row === next) next = row.nextSibling;
    else table.insertBefore(row, next);
  }
  rows = wanted;
  byId("no-packets").hidden = found.length > 0;
  setText(
    byId("no-packets"),
    kept.size > 0 ? "Nothing matches." : "Custom RPCs appear here as they come and go.",
  );
  showStatus();
  scroll.settle();
}

function showStatus() {
  const parts = [status, `${rows.size} of ${kept.size} shown`];
  if (skipped > 0) parts.push(`${skipped} skipped`);
  if (!scroll.following) parts.push("scroll to the end for newer ones");
  setText(byId("watching"), parts.join(" · "));
  byId("watching").classList.toggle("bad", status.startsWith("Not recording"));
}

/** Forgets the oldest, and first those that do not match, so that a flood pushes out no match. */
function makeRoom() {
  const matches = matcher();
  /** @type {Gap | undefined} the first gap since the last match, which takes in the others */
  let gap;
  for (const [key, p] of kept) {
    if (kept.size <= maxKept) return;
    if (!("skipped" in p)) {
      if (matches(p)) gap = undefined;
      else kept.delete(key);
    } else if (gap) {
      addGap(gap, p);
      kept.delete(key);
    } else {
      gap = p;
    }
  }
  for (const key of kept.keys()) if (kept.size > maxKept) kept.delete(key);
}

/**
 * @param {Packet[]} packets
 * @param {Gap} [gap]
 */
function receive(packets, gap) {
  for (const p of packets) {
    // A packet comes again if its handler fails later, or while the filter changes.
    if (kept.has(p.serial) && !p.error) continue;
    p.fields &&= respelt(p.fields);
    kept.set(p.serial, p);
    if (picked?.serial !== p.serial) continue;
    picked = p;
    showDetail(p);
  }
  if (gap) kept.set(gap, gap);
  skipped += gap?.skipped ?? 0;
  makeRoom();
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    if (scroll.following) draw();
    else showStatus();
  });
}

/** Returns why the server should record nothing, or "". */
function whyIdle() {
  if (!inspecting || pause.ariaPressed === "true") return "Paused, so the server records nothing";
  const wrong = [filter.player, filter.id].find((field) => !field.validity.valid);
  return wrong
    ? `Not recording: ${wrong.placeholder} must be a whole number from 0 to ${wrong.max}`
    : "";
}

/** The server applies all filters but the search, so that they find a packet in a flood. */
function connect() {
  const number = (/** @type {HTMLInputElement} */ field) => field.value && `${field.valueAsNumber}`;
  const query = new URLSearchParams({
    player: number(filter.player),
    id: number(filter.id),
    direction: filter.direction.value,
    stock: filter.stock.value,
    problems: String(filter.dropped.checked),
  }).toString();
  const idle = whyIdle();
  if (idle || recording?.query !== query) {
    recording?.stop();
    status = idle;
    const tell = (/** @type {string} */ text) => {
      status = text;
      showStatus();
    };
    recording = idle ? undefined : { query, stop: record(query, receive, tell) };
  }
  draw();
}

/**
 * @param {boolean} on
 * @param {string} [player] the only one to show
 */
export function setInspecting(on, player) {
  inspecting = on;
  if (player) filter.player.value = input("send-player").value = player;
  connect();
}

pause.addEventListener("click", () => {
  const paused = pause.ariaPressed !== "true";
  pause.ariaPressed = String(paused);
  setText(pause, paused ? "Resume" : "Pause");
  connect();
});
byId("clear").addEventListener("click", () => {
  kept.clear();
  [skipped, scroll.following] = [0, true];
  draw();
});
byId("filter").addEventListener("input", () => {
  scroll.following = true;
  connect();
});
byId("packet-scroll").addEventListener("scrollend", () => scroll.following && draw());
table.tabIndex = 0;
table.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const list = [...rows.values()].filter((row) => row.hasAttribute("tabindex"));
  const at = list.findIndex((row) => row.ariaCurrent === "true");
  list[at < 0 ? list.length - 1 : at + step]?.focus();
});
