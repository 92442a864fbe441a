// Puts what became of a packet into words.

import { duration, visible } from "./format.js";

/**
 * @param {Handler} handler
 * @param {Packet} packet
 */
export function whyPassed({ why = "", filter }, { direction }) {
  /** @type {Record<string, string>} */
  const words = {
    disabled: "it is disabled",
    direction: `it is not for ${direction} packets`,
    filter: `its filter does not match: ${filter}`,
    client_mod: "it is only for mods, and this client is none",
    not_secure: "it takes only packets of a secure session",
    direct: "what an outgoing handler sends meets no handler",
  };
  return words[why] ?? why;
}

/** @param {Packet} packet */
export function whyDropped(packet) {
  const { dropped = "", limit = 0, size, message, passed_over, direction, id } = packet;
  const handler = `the outgoing handler at ${packet.handler?.source}`;
  const incoming = direction === "incoming";
  /** @type {Record<string, string>} */
  const words = {
    unhandled: passed_over ? "no handler fits" : `the gamemode has no handler for ${id}`,
    malformed: "its frame could not be read",
    not_joined: "its sender has not joined",
    client_mod: `${incoming ? "its handler" : "the send"} is only for mods, and this client is none`,
    not_secure: incoming
      ? "it did not come in a secure session"
      : "the send is only for secure players",
    max_size: `it has ${size} bytes, and the limit is ${limit}`,
    rate_limit: `the player has sent more than ${limit} in a second`,
    invalid: `it is no valid ${message}, or the player's mod defines that differently`,
    queue_full: "the player's send queue is full",
    vetoed: `${handler} ${packet.error ? "failed" : "refused it"}`,
    unreadable: `no mod of the player knows this ${message}; its fallback runs, if it has one`,
    left: "the player has left",
  };
  return words[dropped] ?? dropped;
}

/** @param {Packet} packet */
export function outcome({ dropped, error, direction }) {
  if (error) return "failed";
  return dropped ?? (direction === "incoming" ? "handled" : "sent");
}

/**
 * What follows the outcome in the list.
 * @param {Packet} packet
 */
export function summary(packet) {
  const { dropped, error, handler, handler_seconds: seconds } = packet;
  if (error) return visible(error);
  if (dropped) return whyDropped(packet);
  if (handler && seconds !== undefined) {
    return `${duration(seconds)} in ${handler.source.replace(/.*[\\/]/, "")}`;
  }
  return "";
}
