import { byId, el, input, setText } from "./dom.js";
import { visible } from "./format.js";
import { mark } from "./map.js";

const table = byId("players");
const search = input("player-search");

/** @type {Map<number, ReturnType<typeof makeRow>>} */
const rows = new Map();
/** @type {Player[]} */
let latest = [];

/** @param {number} id */
function makeRow(id) {
  const name = el("a");
  name.href = `#inspector/${id}`;
  name.title = "Inspect his RPCs";
  const [ping, loss, score] = [el("span"), el("span"), el("td", "number wide")];
  const [mods, address] = [el("td"), el("td", "muted wide")];
  const tr = el("tr", "", el("td", "number muted", String(id)), el("td", "", name));
  tr.append(el("td", "number", ping), el("td", "number", loss), score, mods, address);
  tr.addEventListener("pointerenter", () => mark(id));
  tr.addEventListener("pointerleave", () => mark());
  return { tr, name, ping, loss, score, mods, address };
}

/**
 * @param {number} value
 * @param {number} poor
 */
function tone(value, poor) {
  if (value >= 2 * poor) return "bad";
  return value >= poor ? "warn" : "";
}

/** @param {Player} player */
function tags({ mods, tagged, secure, version }) {
  const names = mods ?? (tagged ? ["knight-rpc"] : []);
  const list = names.map((name) => el("span", "tag mod", visible(name)));
  if (secure) list.push(el("span", "tag good", "secure"));
  return list.length > 0 ? list : [el("span", "muted", `stock ${visible(version)}`)];
}

/** @param {Player[]} players */
export function showPlayers(players) {
  latest = players;
  const wanted = search.value.trim().toLowerCase();
  const shown = players.filter((p) =>
    [p.name, p.address, p.mods].join().toLowerCase().includes(wanted),
  );
  const ids = new Set(shown.map((p) => p.id));
  for (const [id, row] of rows) {
    if (!ids.has(id) && rows.delete(id)) row.tr.remove();
  }
  let next = table.firstChild;
  for (const player of shown) {
    const row = rows.get(player.id) ?? makeRow(player.id);
    rows.set(player.id, row);
    if (row.tr === next) next = next.nextSibling;
    else table.insertBefore(row.tr, next);
    setText(row.name, player.name);
    setText(row.ping, `${player.ping} ms`);
    setText(row.loss, `${player.loss.toFixed(1)}%`);
    setText(row.score, String(player.score));
    setText(row.address, player.address);
    row.ping.className = tone(player.ping, 150);
    row.loss.className = tone(player.loss, 3);
    const key = JSON.stringify([player.mods, player.tagged, player.secure, player.version]);
    if (row.mods.dataset.key !== key) row.mods.replaceChildren(...tags(player));
    row.mods.dataset.key = key;
  }
  byId("no-players").hidden = shown.length > 0;
  setText(byId("no-players"), players.length > 0 ? "Nobody matches." : "Nobody is connected.");
}

search.addEventListener("input", () => showPlayers(latest));
