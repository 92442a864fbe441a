// Checks of what a test passes in.

/**
 * @param {string} name
 * @param {unknown} value
 */
export function integer(name, value) {
  if (!Number.isInteger(value)) {
    throw new TypeError(`${name} must be an integer, got ${__bridge.Show(value)}`);
  }
  return Number(value);
}

/** @param {Vector} position */
export function vector(position) {
  if (![position?.x, position?.y, position?.z].every(Number.isFinite)) {
    throw new TypeError(`a position is { x, y, z }, got ${__bridge.Show(position)}`);
  }
  return { X: position.x, Y: position.y, Z: position.z };
}

/**
 * @param {string} method
 * @param {RPCMessage} message
 */
export function defined(method, message) {
  if (typeof message?.decode === "function") return message;
  throw new TypeError(`${method} takes what DefineRPC returned, got ${__bridge.Show(message)}`);
}

/** @param {unknown} text */
export function line(text) {
  if (typeof text !== "string") throw new TypeError(`expected text, got ${__bridge.Show(text)}`);
  return text;
}

/**
 * Throws unless `options` has only known keys, since a misspelt one would pass in silence.
 * @param {string} name
 * @param {object} options
 * @param {string[]} known
 */
export function checkOptions(name, options, known) {
  for (const key of Object.keys(options)) {
    if (!known.includes(key)) {
      throw new TypeError(`${name}: unknown option "${key}"; it takes ${known.join(", ")}`);
    }
  }
}
