import { showDetail } from "./detail.js";
import { byId, el, follower, input, setText } from "./dom.js";
import { outcome, summary } from "./fate.js";
import { fineClock, respelt, spaced, visible } from "./format.js";

const [maxKept, maxRows] = [5000, 300];

const table = byId("packets");
const scroll = follower(byId("packet-scroll"));
const pause = byId("pause");
const filter = {
  player: input("filter-player"),
  id: input("filter-id"),
  direction: byId("filter-direction", HTMLSelectElement),
  text: input("filter-text"),
  dropped: input("filter-dropped"),
};

/** @type {(Packet | Gap)[]} */
let kept = [];
/** @type {Map<Packet | Gap, HTMLElement>} */
let rows = new Map();
/** @type {Packet | undefined} */
let picked;
/** @type {EventSource | undefined} */
let stream;
let inspecting = false;
let skipped = 0;
let drawing = false;

/** @param {Packet | Gap} p */
function matches(p) {
  if ("skipped" in p) return true;
  if (filter.player.value && p.player?.id !== filter.player.valueAsNumber) return false;
  if (filter.id.value && p.id !== filter.id.valueAsNumber) return false;
  if (filter.direction.value && p.direction !== filter.direction.value) return false;
  if (filter.dropped.checked && !p.dropped) return false;
  const text = filter.text.value.trim().toLowerCase();
  if (!text || p.hex.includes(text.replaceAll(" ", ""))) return true;
  const words = [p.player?.name, p.message, p.fields, p.handler?.source, outcome(p)];
  return words.some((word) => word?.toLowerCase().includes(text));
}

/** @param {Packet | Gap} p */
function makeRow(p) {
  if ("skipped" in p) {
    const cell = el(
      "td",
      "gap",
      `${p.skipped} skipped. Filter by player or id to see all of those.`,
    );
    cell.colSpan = 5;
    return el("tr", "", cell);
  }
  const way = el("span", `tag way ${p.direction}`, p.direction === "incoming" ? "in" : "out");
  const name = p.kind === "packet" ? "packet" : (p.message ?? "");
  const fate = el("span", p.dropped ? "tag bad" : "tag good", outcome(p));
  const payload = p.fields ? visible(p.fields.slice(0, 200)) : spaced(p.hex.slice(0, 100));
  const row = el(
    "tr",
    "",
    el("td", "mono muted wide", fineClock(p.at)),
    el("td", "", way, p.player?.name ?? "?"),
    el("td", "", `${p.id} `, el("span", "muted", name)),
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

/** Rows that stay are left in place, so that the focus and the scrolling hold. */
function draw() {
  const found = kept.filter(matches).slice(-maxRows);
  const wanted = new Map(found.map((p) => [p, rows.get(p) ?? makeRow(p)]));
  for (const [p, row] of rows) if (!wanted.has(p)) row.remove();
  let next = table.firstChild;
  for (const row of wanted.values()) {
    if (row === next) next = row.nextSibling;
    else table.insertBefore(row, next);
  }
  rows = wanted;
  byId("no-packets").hidden = found.length > 0;
  setText(
    byId("no-packets"),
    kept.length > 0 ? "Nothing matches." : "Custom RPCs appear here as they come and go.",
  );
  showStatus();
  scroll.settle();
}

function showStatus() {
  const open = stream?.readyState === EventSource.OPEN;
  const parts = [open ? "Recording" : "Connecting", `${rows.size} of ${kept.length} shown`];
  if (!stream) parts[0] = "Paused, so the server records nothing";
  if (skipped > 0) parts.push(`${skipped} skipped`);
  if (!scroll.following) parts.push("scroll to the end for newer ones");
  setText(byId("watching"), parts.join(" · "));
}

/** @param {MessageEvent<string>} event */
function receive({ data }) {
  /** @type {Packet | Gap} */
  const p = JSON.parse(data);
  if ("skipped" in p) skipped += p.skipped;
  else p.fields &&= respelt(p.fields);
  if (kept.push(p) > maxKept) kept.shift();
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    if (scroll.following) draw();
    else showStatus();
  });
}

/** The server traces only while the stream is open. */
function connect() {
  const query = new URLSearchParams({ player: filter.player.value, id: filter.id.value });
  const url = new URL(`api/rpcs?${query}`, location.href).href;
  const wanted = inspecting && pause.ariaPressed !== "true";
  if (!wanted || stream?.url !== url || stream.readyState === EventSource.CLOSED) {
    stream?.close();
    stream = wanted ? new EventSource(url) : undefined;
    stream?.addEventListener("message", receive);
    stream?.addEventListener("open", showStatus);
    stream?.addEventListener("error", () => {
      showStatus();
      setTimeout(connect, 3000); // a browser gives up on a refusal
    });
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
  [kept, skipped, scroll.following] = [[], 0, true];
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
