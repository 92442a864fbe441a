const DEFAULT_TIMEOUT = 10_000;
// A condition that no event announces is checked this often.
const POLL = 50;

/** @type {Set<() => void>} */
const waiting = new Set();

/** Asks every waiting condition again. */
export function recheck() {
  for (const check of [...waiting]) check();
}

/**
 * @param {number} ms
 * @returns {Promise<void>}
 */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Lets the waits under way run out, so that one whose `await` was forgotten can still fail. */
export async function finishWaits() {
  const left = [...waiting];
  while (left.some((check) => waiting.has(check))) await sleep(POLL);
}

/**
 * Waits until `condition` is truthy. `explain` words a timeout.
 * @template T
 * @param {() => T} condition
 * @param {(ms: number) => string} explain
 * @param {import("knight:test").WaitOptions & { polled?: boolean }} [options]
 * @returns {Promise<Exclude<T, import("knight:test").Falsy>>}
 */
export function wait(condition, explain, { timeout = DEFAULT_TIMEOUT, polled = false } = {}) {
  // Made now, while the stack still has the test's line.
  const failure = new Error();
  return new Promise((resolve, reject) => {
    /** @param {() => void} settle */
    const finish = (settle) => {
      waiting.delete(check);
      clearTimeout(deadline);
      clearInterval(poll);
      settle();
    };
    /** @param {string} message */
    const fail = (message) => finish(() => reject(Object.assign(failure, { message })));
    const check = () => {
      try {
        const result = /** @type {never} */ (condition());
        if (result) finish(() => resolve(result));
      } catch (error) {
        if (error instanceof Hopeless) fail(error.message);
        else finish(() => reject(error));
      }
    };
    const deadline = setTimeout(() => fail(explain(timeout)), timeout);
    const poll = polled ? setInterval(check, POLL) : undefined;
    waiting.add(check);
    check();
  });
}

/** Thrown by a condition that can no longer come true. */
export class Hopeless extends Error {}

/**
 * @param {string} text
 * @param {string | RegExp} pattern
 */
export const matches = (text, pattern) =>
  typeof pattern === "string" ? text.includes(pattern) : text.search(pattern) >= 0;
