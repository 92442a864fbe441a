/** The milliseconds after which an answer is late, and after which it is given up. */
const [lateAfter, lostAfter] = [2000, 20_000];

/** An error with the server's reason for refusing a request. */
export class Refusal extends Error {
  /**
   * @param {string} text
   * @param {number} status
   */
  constructor(text, status) {
    super(text || `the server answered with status ${status}`);
    this.status = status;
  }
}

/**
 * Asks the server, and throws a Refusal if it refuses.
 * @param {string} path
 * @param {object} [options]
 * @param {object} [options.body] makes it a POST
 * @param {(why: string) => void} [options.late] is called if the answer is slow to come
 */
export async function ask(path, { body, late } = {}) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const timer = late && setTimeout(late, lateAfter, "the server does not answer");
  let response;
  let text;
  try {
    response = await fetch(path, { ...post, signal: AbortSignal.timeout(lostAfter) });
    text = await response.text();
  } catch {
    throw new Error("the server does not answer");
  } finally {
    clearTimeout(timer);
  }
  if (response.status === 401) location.reload(); // to the login
  if (!response.ok) throw new Refusal(text.trim(), response.status);
  return text ? JSON.parse(text) : null;
}

/**
 * Says why an action failed. One without an answer may still have reached the server.
 * @param {unknown} error
 */
export function whyFailed(error) {
  if (error instanceof Refusal) return error.message;
  return "the server does not answer, so this may or may not have been done";
}
