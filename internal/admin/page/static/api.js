/**
 * Asks the server, and throws its words if it refuses.
 * @param {string} path
 * @param {object} [body] makes it a POST
 */
export async function ask(path, body) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(path, { ...post, signal: AbortSignal.timeout(20_000) }).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.status === 401) location.reload(); // to the login
  const text = await response.text();
  if (!response.ok) throw new Error(text.trim());
  return text ? JSON.parse(text) : null;
}
