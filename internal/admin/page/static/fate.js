// Puts what became of a packet into words.

import { duration, visible } from "./format.js";

export const modChannel = 254;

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

/** @param {Interceptor} interceptor */
export function verdictWords({ verdict, seconds = 0, error }) {
  const took = `in ${duration(seconds)}`;
  return {
    passed: `Let it pass, ${took}.`,
    changed: `Changed it, ${took}.`,
    refused: error ? "Failed, which refuses it." : `Refused it, ${took}.`,
    disabled: "Passed over: it is disabled.",
    where: "Passed over: its where does not match.",
    unchanged: "Passed over: the fields that it watches have not changed.",
  }[verdict];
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
    intercepted: `the interceptor at ${packet.interceptors?.at(-1)?.source} refused it`,
    not_finite: "it has a number that is not finite",
    out_of_range: "it has a value that the game does not have",
    no_such_entity: "it names something that does not exist, or that the player cannot see",
    not_allowed: "the player may not do this now",
    too_often: "the player sends it more often than a game client does",
  };
  if (id === modChannel && packet.kind === "rpc") return "the mod channel refused this frame";
  return words[dropped] ?? dropped;
}

/** @param {Packet} packet */
export function outcome({ dropped, error, direction, changed }) {
  if (error) return "failed";
  if (changed && !dropped) return "changed";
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
