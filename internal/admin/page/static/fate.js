// Puts what became of a packet into words.

import { duration } from "./format.js";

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
    not_secure: "it takes only sealed packets",
    direct: "what an outgoing handler sends meets no handler",
  };
  return words[why] ?? why;
}

/** @param {Packet} packet */
export function whyDropped({ dropped = "", limit = 0, size, message, passed_over, direction, id }) {
  const incoming = direction === "incoming";
  /** @type {Record<string, string>} */
  const words = {
    unhandled: passed_over ? "no handler fits" : `the gamemode has no handler for ${id}`,
    malformed: "its frame could not be read",
    not_joined: "its sender has not joined",
    client_mod: `${incoming ? "its handler" : "the send"} is only for mods, and this client is none`,
    not_secure: incoming ? "it did not come sealed" : "the send is only for secure players",
    max_size: `it has ${size} bytes, and the limit is ${limit}`,
    rate_limit: `he has sent more than ${limit} in a second`,
    invalid: `it is no valid ${message}, or his mod defines that differently`,
    queue_full: "his send queue is full",
    vetoed: "the handler returned false, or threw",
    unreadable: `no mod of his knows this ${message}; its fallback runs, if it has one`,
    left: "he has left",
  };
  return words[dropped] ?? dropped;
}

/** @param {Packet} packet */
export function outcome({ dropped, direction }) {
  return dropped ?? (direction === "incoming" ? "handled" : "sent");
}

/**
 * What follows the outcome in the list.
 * @param {Packet} packet
 */
export function summary(packet) {
  const { dropped, handler, handler_seconds: seconds } = packet;
  if (handler && seconds !== undefined) {
    return `${duration(seconds)} in ${handler.source.replace(/.*[\\/]/, "")}`;
  }
  return dropped ? whyDropped(packet) : "";
}
