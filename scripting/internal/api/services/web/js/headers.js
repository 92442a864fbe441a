/** @param {string} name */
function checkName(name) {
  // The error leaves out the name, because an invalid one is often a whole header with its token.
  if (/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return `${name}`.toLowerCase();
  throw new TypeError("Headers: a name is empty, or has a space, a colon or another such sign");
}

/** @param {string} name @param {unknown} value */
function checkValue(name, value) {
  const text = `${value}`.replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, "");
  if (!/[^\t -~\x80-\xff]/.test(text)) return text;
  throw new TypeError(
    `Headers: the value of ${name} has a control character or one above 255; use encodeURIComponent`,
  );
}

class Headers {
  /** @type {Map<string, string[]>} */
  #values = new Map();

  /** @param {HeadersInit} init */
  constructor(init = []) {
    if (typeof init !== "object" || init === null) {
      throw new TypeError("Headers: they must be an object, or a list of pairs");
    }
    for (const entry of Symbol.iterator in init ? init : Object.entries(init)) {
      const pair = typeof entry === "object" ? [...entry] : [];
      if (pair.length !== 2) throw new TypeError("Headers: each entry must be a pair");
      this.append(`${pair[0]}`, pair[1]);
    }
  }

  /** @param {string} name @param {unknown} value */
  append(name, value) {
    const key = checkName(name);
    const text = checkValue(key, value);
    if (!this.#values.get(key)?.push(text)) this.#values.set(key, [text]);
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.#values.set(checkName(name), [checkValue(name, value)]);
  }

  /** @param {string} name */
  get(name) {
    const key = checkName(name);
    return this.#values.get(key)?.join(key === "cookie" ? "; " : ", ") ?? null;
  }

  getSetCookie() {
    return [...(this.#values.get("set-cookie") ?? [])];
  }

  /** @param {string} name */
  has(name) {
    return this.#values.has(checkName(name));
  }

  /** @param {string} name */
  delete(name) {
    this.#values.delete(checkName(name));
  }

  /** @returns {Generator<[string, string]>} */
  *entries() {
    for (const name of [...this.#values.keys()].sort()) {
      for (const value of name === "set-cookie" ? this.getSetCookie() : [this.get(name)]) {
        if (value !== null) yield [name, value];
      }
    }
  }

  *keys() {
    for (const [name] of this) yield name;
  }

  *values() {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  /** @param {(value: string, name: string, all: this) => void} fn @param {unknown} [self] */
  forEach(fn, self) {
    for (const [name, value] of this) fn.call(self, value, name, this);
  }

  get [Symbol.toStringTag]() {
    return "Headers";
  }
}

host.provide({ Headers });
