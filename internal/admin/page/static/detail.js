import { byId, el } from "./dom.js";
import { modChannel, verdictWords, whyDropped, whyPassed } from "./fate.js";
import { duration, fineClock, spaced, visible } from "./format.js";
import { copyToForm } from "./send.js";

/** @param {string} hex */
function dump(hex) {
  const rows = (hex.match(/.{1,16}/g) ?? []).map((row, i) => {
    const text = row.replace(/../g, (digits) => {
      const code = Number.parseInt(digits, 16);
      return code >= 32 && code < 127 ? String.fromCharCode(code) : "·";
    });
    const offset = el("span", "muted", (8 * i).toString(16).padStart(4, "0"));
    return el("div", "", offset, `  ${spaced(row).padEnd(25)}`, el("span", "muted", text));
  });
  return el("pre", "", ...rows);
}

/**
 * Puts each field on a line. Parsing would round 64-bit numbers.
 * @param {string} json
 */
function fieldLines(json) {
  let depth = 0;
  return visible(json.slice(1, -1)).replace(
    /"(\w+)":|"(?:\\.|[^"\\])*"|[[\]{},]/g,
    (token, name) => {
      if (name) return `${name}: `;
      if (token === ",") return depth === 0 ? "\n" : ", ";
      if (token.length === 1) depth += "[{".includes(token) ? 1 : -1;
      return token;
    },
  );
}

/** @type {Record<string, string>} */
const tones = { passed: "good", changed: "warn", refused: "bad" };

/** @param {Packet} packet */
function steps(packet) {
  const { passed_over: passed = [], handler, handler_seconds: seconds, dropped, error } = packet;
  const list = passed.map((h) =>
    el("li", "muted", el("code", "", h.source), `Passed over: ${whyPassed(h, packet)}.`),
  );
  for (const i of packet.interceptors ?? []) {
    const tone = tones[i.verdict] ?? "muted";
    list.push(el("li", tone, el("code", "", i.source), verdictWords(i)));
  }
  if (handler) {
    const ran = seconds !== undefined;
    const words = ran ? `Took it, and ran for ${duration(seconds)}.` : "Owns it, but did not run.";
    list.push(el("li", ran && !error ? "good" : "warn", el("code", "", handler.source), words));
  }
  if (error) list.push(el("li", "bad", el("code", "", "failed"), visible(error)));
  if (dropped)
    list.push(el("li", "bad", el("code", "", dropped), `Dropped: ${whyDropped(packet)}.`));
  else if (packet.direction === "outgoing") list.push(el("li", "good", "Queued for the player."));
  return el("ol", "", ...list);
}

/** @param {Packet} packet */
export function showDetail(packet) {
  const { kind, id, message, direction, player, size, bits, hex, fields } = packet;
  const who = player ? `${player.name} (${player.id})` : "a client who has not joined";
  const about = [`${direction === "incoming" ? "From" : "To"} ${who}`, fineClock(packet.at)];
  if (packet.secure) about.push("sealed");
  const title = `${kind === "rpc" ? "RPC" : "Packet"} ${id} ${message ?? ""}`;
  const parts = [
    el("div", "", el("h2", "", title), el("p", "muted", about.join(" · "))),
    el("div", "", el("h3", "", "Fate"), steps(packet)),
  ];
  for (const [heading, json] of [
    ["Fields", fields],
    ["Changed to", packet.changed],
  ]) {
    if (json && heading)
      parts.push(el("div", "", el("h3", "", heading), el("pre", "fields", fieldLines(json))));
  }

  const whole = hex.length === 2 * size;
  let length = bits % 8 ? `${bits} bits` : `${size} ${size === 1 ? "byte" : "bytes"}`;
  if (packet.hidden) length += ", hidden because of a password";
  else if (!whole) length += `, of which these are the first ${hex.length / 2}`;
  const payload = el("div", "", el("h3", "", length), dump(hex));
  const custom = !packet.stock && !(kind === "rpc" && id === modChannel);
  if (custom && (whole || fields)) {
    const copy = el("button", "", "Copy to the send form");
    copy.addEventListener("click", () => copyToForm(packet));
    payload.append(el("p", "", copy));
  }
  byId("detail").replaceChildren(...parts, payload);
}
