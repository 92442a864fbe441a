// Fetches packets in short requests, so that many tabs can share a browser's six connections.

import { ask, Refusal } from "./api.js";
import { reason } from "./format.js";

const retryAfter = 1000;

/**
 * Has the server record until the result is called. What it has by then still arrives.
 * @param {string} query the filter
 * @param {(packets: Packet[], gap?: Gap) => void} receive
 * @param {(status: string) => void} tell
 */
export function record(query, receive, tell) {
  let wanted = true;
  /** @type {string | undefined} */
  let path;
  /** @param {string} status */
  const say = (status) => wanted && tell(status);
  /** @param {string} why */
  const complain = (why) => say(`Not recording: ${why}`);
  // The server also ends a watch that nobody asks for.
  const close = () => path && fetch(path, { method: "DELETE", keepalive: true }).catch(() => {});

  async function step() {
    if (!path) {
      path = `page/watches/${await ask(`page/watches?${query}`, { body: {}, late: complain })}`;
    } else {
      /** @type {{ packets: Packet[], skipped: number }} */
      const { packets, skipped } = await ask(path, { late: complain });
      if (packets.length + skipped > 0) receive(packets, skipped > 0 ? { skipped } : undefined);
    }
    say("Recording");
  }

  async function run() {
    addEventListener("pagehide", close);
    while (wanted) {
      try {
        await step();
      } catch (error) {
        complain(reason(error));
        // A stuck loop keeps the watch and its packets.
        const status = error instanceof Refusal ? error.status : 0;
        if (path && status !== 503) receive([], { skipped: 0, interrupted: true });
        if (status === 410) path = undefined;
        else await new Promise((resolve) => setTimeout(resolve, retryAfter));
      }
    }
    removeEventListener("pagehide", close);
    close();
  }

  tell("Connecting");
  run();
  return () => {
    wanted = false;
  };
}
