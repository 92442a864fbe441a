const DOMException = host.need("DOMException");
const internal = Symbol();

/** @type {(signal: AbortSignal, reason: unknown) => void} */
let abort;

class AbortSignal {
  #aborted = false;
  /** @type {unknown} */
  #reason;
  /** @type {Set<AbortListener>} */
  #listeners = new Set();
  /** @type {AbortListener | null} */
  onabort = null;

  static {
    abort = (signal, reason = new DOMException("This operation was aborted", "AbortError")) => {
      if (signal.#aborted) return;
      signal.#aborted = true;
      signal.#reason = reason;
      /** @type {AbortEvent} */
      const event = { type: "abort", target: signal };
      /** @param {AbortListener | null} listener */
      const tell = (listener) => {
        try {
          listener?.call(signal, event);
        } catch (error) {
          host.later(() => {
            throw error;
          });
        }
      };
      tell(signal.onabort);
      for (const listener of [...signal.#listeners]) {
        if (signal.#listeners.delete(listener)) tell(listener);
      }
    };
  }

  /** @param {symbol} key */
  constructor(key) {
    if (key !== internal) throw new TypeError("AbortSignal: get one from an AbortController");
  }

  /** @param {unknown} [reason] */
  static abort(reason) {
    const signal = new AbortSignal(internal);
    abort(signal, reason);
    return signal;
  }

  /** @param {number} ms */
  static timeout(ms) {
    if (ms < 0) throw new RangeError("AbortSignal.timeout: the time cannot be negative");
    const signal = new AbortSignal(internal);
    // Create the error now, so that its stack has the script's line.
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    host.after(ms, () => abort(signal, reason));
    return signal;
  }

  /** @param {Iterable<globalThis.AbortSignal>} signals */
  static any(signals) {
    const sources = [...signals];
    const signal = new AbortSignal(internal);
    const check = () => {
      const first = sources.find((source) => source.aborted);
      if (!first) return;
      for (const source of sources) source.removeEventListener("abort", check);
      abort(signal, first.reason);
    };
    for (const source of sources) source.addEventListener("abort", check);
    check();
    return signal;
  }

  get aborted() {
    return this.#aborted;
  }

  get reason() {
    return this.#reason;
  }

  throwIfAborted() {
    if (this.#aborted) throw this.#reason;
  }

  /** @param {string} type @param {AbortListener} listener */
  addEventListener(type, listener) {
    if (typeof listener !== "function") {
      throw new TypeError("AbortSignal.addEventListener: the listener must be a function");
    }
    if (type === "abort" && !this.#aborted) this.#listeners.add(listener);
  }

  /** @param {string} type @param {AbortListener} listener */
  removeEventListener(type, listener) {
    if (type === "abort") this.#listeners.delete(listener);
  }

  get [Symbol.toStringTag]() {
    return "AbortSignal";
  }
}

class AbortController {
  #signal = new AbortSignal(internal);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} [reason] */
  abort(reason) {
    abort(this.#signal, reason);
  }
}

host.provide({ AbortController, AbortSignal });
