// A bot's stock RPCs and syncs, by the names and fields of knightd inspect.

const HISTORY = 10_000;

/** @typedef {Record<string, unknown>} Fields */

/**
 * Returns a copy without the fields that are `undefined`, which count as left out.
 * @param {string} method
 * @param {unknown} fields
 * @returns {Fields}
 */
export function givenFields(method, fields) {
  if (!isRecord(fields)) {
    throw new TypeError(`${method} takes the fields as an object, got ${__bridge.Show(fields)}`);
  }
  return Object.fromEntries(
    Object.entries(fields)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, isRecord(value) ? givenFields(method, value) : value]),
  );
}

/**
 * @param {unknown} value
 * @returns {value is Fields}
 */
export const isRecord = (value) =>
  typeof value === "object" && value !== null && !(Symbol.iterator in value);

/**
 * Reports whether `actual` has all that `wanted` has. The wire's floats have 32 bits.
 * @param {unknown} actual
 * @param {unknown} wanted
 * @param {string} path
 * @returns {boolean}
 */
function has(actual, wanted, path) {
  if (typeof wanted !== "object" || wanted === null) {
    if (typeof wanted !== "number" || Number.isInteger(wanted)) return actual === wanted;
    return actual === Math.fround(wanted);
  }
  const object = Object(actual);
  if ("length" in wanted && wanted.length !== object.length) return false;
  // Every field is visited, so that a misspelt one throws even if another differs.
  const results = Object.entries(wanted).map(([name, value]) => {
    if (name in object) return has(object[name], value, `${path}.${name}`);
    throw new TypeError(`${path} has no field "${name}"; it has ${Object.keys(object).join(", ")}`);
  });
  return !results.includes(false);
}

/** The messages of one name that a bot has got. */
export class StockList {
  /** @type {{ fields: Fields, read: boolean }[]} */ #items = [];
  /** How many have come, with those that were forgotten. */
  #count = 0;
  #native;

  /**
   * @param {NativeBot} native
   * @param {string} name
   */
  constructor(native, name) {
    this.#native = native;
    this.name = name;
  }

  #fetch() {
    for (const fields of this.#native.FetchStock(this.name)) {
      this.#items.push({ fields, read: false });
      this.#count++;
    }
    if (this.#items.length > 2 * HISTORY) this.#items = this.#items.slice(-HISTORY);
  }

  /** @param {unknown} filter */
  #test(filter) {
    if (typeof filter === "function") return filter;
    const wanted = givenFields("a filter", filter);
    return (/** @type {Fields} */ fields) => has(fields, wanted, this.name);
  }

  /** @param {unknown} filter */
  all(filter) {
    this.#fetch();
    const test = this.#test(filter);
    return this.#items.map((item) => item.fields).filter((fields) => test(fields));
  }

  /**
   * Returns a function that takes the oldest unread match. It tests each message once.
   * @param {unknown} filter
   */
  taker(filter) {
    const test = this.#test(filter);
    let tested = 0;
    return () => {
      this.#fetch();
      const fresh = this.#items.slice(Math.max(0, this.#items.length - (this.#count - tested)));
      tested = this.#count;
      const item = fresh.find(({ fields, read }) => !read && test(fields));
      if (item) item.read = true;
      return item?.fields;
    };
  }
}
