/** @type {(params: URLSearchParams, query: string, onChange: () => void) => void} */
let attach;

/** @param {string} query @returns {[string, string][]} */
function parseQuery(query) {
  const fields = (query.startsWith("?") ? query.slice(1) : query).split("&").filter(Boolean);
  return fields.map((field) => {
    const [name, ...value] = field.split("=");
    return [host.decodeField(name), host.decodeField(value.join("="))];
  });
}

class URLSearchParams {
  /** @type {[string, string][]} */
  #pairs = [];
  #onChange = () => {};

  static {
    attach = (params, query, onChange) => {
      params.#pairs = parseQuery(query);
      params.#onChange = onChange;
    };
  }

  /** @param {string | Iterable<readonly TextValue[]> | Record<string, TextValue | boolean>} init */
  constructor(init = "") {
    if (typeof init !== "object" || init === null) {
      this.#pairs = parseQuery(`${init ?? ""}`);
      return;
    }
    for (const entry of Symbol.iterator in init ? init : Object.entries(init)) {
      const pair = typeof entry === "object" ? [...entry] : [];
      if (pair.length !== 2) throw new TypeError("URLSearchParams: each entry must be a pair");
      this.#pairs.push([`${pair[0]}`, `${pair[1]}`]);
    }
  }

  get size() {
    return this.#pairs.length;
  }

  /** @param {string} name @param {unknown} value */
  append(name, value) {
    this.#pairs.push([`${name}`, `${value}`]);
    this.#onChange();
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    const matches = matcher(name);
    const first = this.#pairs.findIndex(matches);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#pairs.splice(first < 0 ? this.size : first, 0, [`${name}`, `${value}`]);
    this.#onChange();
  }

  /** @param {string} name @param {unknown} [value] */
  delete(name, value) {
    const matches = matcher(name, value);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#onChange();
  }

  /** @param {string} name */
  get(name) {
    return this.#pairs.find(matcher(name))?.[1] ?? null;
  }

  /** @param {string} name */
  getAll(name) {
    return this.#pairs.filter(matcher(name)).map(([, value]) => value);
  }

  /** @param {string} name @param {unknown} [value] */
  has(name, value) {
    return this.#pairs.some(matcher(name, value));
  }

  sort() {
    this.#pairs.sort(([a], [b]) => (a < b ? -1 : a > b ? 1 : 0));
    this.#onChange();
  }

  /** @returns {Generator<[string, string]>} */
  *entries() {
    for (let i = 0; i < this.#pairs.length; i++) yield [...this.#pairs[i]];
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

  toString() {
    return this.#pairs.map((pair) => pair.map(host.encodeField).join("=")).join("&");
  }

  get [Symbol.toStringTag]() {
    return "URLSearchParams";
  }
}

/** @param {string} name @param {unknown} [value] @returns {(pair: string[]) => boolean} */
function matcher(name, value) {
  return (pair) => pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);
}

class URL {
  #parts;
  /** @type {URLSearchParams | undefined} */
  #params;

  static {
    /** @type {Parameters<typeof host.changeURL>[1][]} */
    const names = ["protocol", "username", "password", "host", "hostname", "port", "pathname"];
    for (const name of names.concat("search", "hash")) {
      Object.defineProperty(URL.prototype, name, {
        configurable: true,
        /** @this {URL} */
        get() {
          return this.#parts[name];
        },
        /** @this {URL} */
        set(value) {
          this.#become(host.changeURL(this.href, name, `${value}`));
        },
      });
    }
  }

  /** @param {unknown} url @param {unknown} [base] */
  constructor(url, base) {
    this.#parts = host.parseURL(`${url}`, base === undefined ? base : `${base}`);
  }

  /** @param {unknown} url @param {unknown} [base] */
  static parse(url, base) {
    try {
      return new URL(url, base);
    } catch {
      return null;
    }
  }

  /** @param {unknown} url @param {unknown} [base] */
  static canParse(url, base) {
    return URL.parse(url, base) !== null;
  }

  /** @param {UrlParts} parts */
  #become(parts) {
    this.#parts = parts;
    const params = this.#params;
    if (!params) return;
    attach(params, parts.search, () => {
      this.#parts = host.changeURL(this.href, "search", params.toString());
    });
  }

  get searchParams() {
    if (!this.#params) {
      this.#params = new URLSearchParams();
      this.#become(this.#parts);
    }
    return this.#params;
  }

  get href() {
    return this.#parts.href;
  }

  set href(url) {
    this.#become(host.parseURL(`${url}`));
  }

  get origin() {
    return this.#parts.origin;
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }

  get [Symbol.toStringTag]() {
    return "URL";
  }
}

// @ts-expect-error: the compiler cannot see the properties that URL defines in a loop
host.provide({ URL });
host.provide({ URLSearchParams });
