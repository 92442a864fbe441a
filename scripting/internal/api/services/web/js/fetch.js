const AbortController = host.need("AbortController");
const AbortSignal = host.need("AbortSignal");
const DOMException = host.need("DOMException");
const Headers = host.need("Headers");
const URLSearchParams = host.need("URLSearchParams");

/**
 * Returns a copy of a body's bytes, and notes their type in the headers.
 * @param {BodyInit | null | undefined} body
 * @param {globalThis.Headers} headers
 */
function encodeBody(body, headers) {
  if (body === undefined || body === null) return null;
  if (body instanceof ArrayBuffer) return new Uint8Array(body.slice(0));
  if (ArrayBuffer.isView(body)) {
    return new Uint8Array(body.buffer, body.byteOffset, body.byteLength).slice();
  }
  // The standard would send "[object Object]", which is always a mistake.
  if (typeof body === "object" && (body.toString ?? {}.toString) === {}.toString) {
    throw new TypeError(
      "the body must be text, bytes or URLSearchParams; use JSON.stringify(body)",
    );
  }
  const type = body instanceof URLSearchParams ? "application/x-www-form-urlencoded" : "text/plain";
  if (!headers.has("content-type")) headers.set("content-type", `${type};charset=UTF-8`);
  return host.encode(`${body}`);
}

/** @type {(body: Body) => Uint8Array | null} Returns the bytes, and marks them used. */
let take;
/** @type {(body: Body) => Uint8Array | null} Returns the bytes, and leaves them unused. */
let peek;
/** @type {(body: Body, bytes: Uint8Array | null) => void} */
let fill;

class Body {
  /** @type {Uint8Array | null} */
  #bytes = null;
  #used = false;

  static {
    peek = (body) => {
      if (body.#used) throw new TypeError("the body has been read already; clone() it first");
      return body.#bytes;
    };
    take = (body) => {
      const bytes = peek(body);
      body.#used = bytes !== null;
      body.#bytes = null;
      return bytes;
    };
    fill = (body, bytes) => {
      body.#bytes = bytes;
    };
  }

  get bodyUsed() {
    return this.#used;
  }

  async bytes() {
    return take(this) ?? new Uint8Array();
  }

  async arrayBuffer() {
    return /** @type {ArrayBuffer} */ ((take(this) ?? new Uint8Array()).buffer);
  }

  async text() {
    return host.decode(take(this) ?? new Uint8Array());
  }

  async json() {
    return JSON.parse(host.decode(take(this) ?? new Uint8Array()));
  }
}

/** @param {string} method */
function checkMethod(method) {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(method) || /^(CONNECT|TRACE|TRACK)$/i.test(method)) {
    throw new TypeError(`Request: ${JSON.stringify(method)} is no method that can be sent`);
  }
  return /^(DELETE|GET|HEAD|OPTIONS|POST|PUT)$/i.test(method) ? method.toUpperCase() : method;
}

class Request extends Body {
  /** @type {Pick<globalThis.Request, "url" | "method" | "headers" | "redirect" | "signal">} */
  #about;

  /** @param {string | URL | globalThis.Request} input @param {RequestInit | null} [options] */
  constructor(input, options) {
    super();
    const init = options ?? {};
    if (typeof init !== "object") throw new TypeError("Request: the options must be an object");
    const source = input instanceof Request ? input : undefined;
    const url = host.parseURL(source?.url ?? `${input}`);
    if (url.username || url.password) {
      throw new TypeError("Request: a URL cannot hold a password; send an Authorization header");
    }
    const method = checkMethod(`${init.method ?? source?.method ?? "GET"}`);
    const redirect = init.redirect ?? source?.redirect ?? "follow";
    if (!["follow", "error", "manual"].includes(redirect)) {
      throw new TypeError('Request: redirect must be "follow", "error" or "manual"');
    }
    const signal =
      (init.signal === undefined ? source?.signal : init.signal) ?? new AbortController().signal;
    if (!(signal instanceof AbortSignal)) {
      throw new TypeError("Request: signal must be an AbortSignal, such as controller.signal");
    }
    const headers = new Headers(init.headers ?? source?.headers);
    const body = encodeBody(init.body, headers) ?? (source ? take(source) : null);
    if (body && (method === "GET" || method === "HEAD")) {
      throw new TypeError(`Request: a ${method} has no body; add method: "POST"`);
    }
    fill(this, body);
    this.#about = { url: url.href, method, headers, redirect, signal };
  }

  get url() {
    return this.#about.url;
  }

  get method() {
    return this.#about.method;
  }

  get headers() {
    return this.#about.headers;
  }

  get redirect() {
    return this.#about.redirect;
  }

  get signal() {
    return this.#about.signal;
  }

  clone() {
    return new Request(this.url, { ...this.#about, body: peek(this) });
  }

  get [Symbol.toStringTag]() {
    return "Request";
  }
}

/** @typedef {Pick<globalThis.Response, "type" | "status" | "statusText" | "url" | "redirected" | "headers">} About */

/** @type {(about: Partial<About>, body: Uint8Array | null) => Response} Skips the constructor's checks. */
let responseOf;

const bodiless = [204, 205, 304];

class Response extends Body {
  /** @type {About} */
  #about;

  static {
    responseOf = (about, body) => {
      const response = new Response();
      Object.assign(response.#about, about);
      fill(response, body);
      return response;
    };
  }

  /** @param {BodyInit | null} [body] @param {ResponseInit | null} [init] */
  constructor(body, init) {
    super();
    const status = Math.trunc(init?.status ?? 200);
    if (!(status >= 200 && status <= 599)) {
      throw new RangeError("Response: status must be from 200 to 599");
    }
    const headers = new Headers(init?.headers);
    fill(this, encodeBody(body, headers));
    if (peek(this) && bodiless.includes(status)) {
      throw new TypeError(`Response: one with status ${status} has no body`);
    }
    const statusText = `${init?.statusText ?? ""}`;
    this.#about = { type: "default", status, statusText, url: "", redirected: false, headers };
  }

  /** @param {unknown} value @param {ResponseInit} [init] */
  static json(value, init) {
    const text = JSON.stringify(value);
    if (text === undefined) throw new TypeError("Response.json: the value has no JSON");
    const headers = new Headers(init?.headers);
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers });
  }

  /** @param {string | URL} url */
  static redirect(url, status = 302) {
    if (![301, 302, 303, 307, 308].includes(status)) {
      throw new RangeError(`Response.redirect: ${status} is no status of a redirect`);
    }
    return new Response(null, { status, headers: { location: host.parseURL(`${url}`).href } });
  }

  static error() {
    return responseOf({ type: "error", status: 0 }, null);
  }

  get type() {
    return this.#about.type;
  }

  get status() {
    return this.#about.status;
  }

  get ok() {
    return this.status >= 200 && this.status <= 299;
  }

  get statusText() {
    return this.#about.statusText;
  }

  get url() {
    return this.#about.url;
  }

  get redirected() {
    return this.#about.redirected;
  }

  get headers() {
    return this.#about.headers;
  }

  clone() {
    const headers = new Headers(this.headers);
    return responseOf({ ...this.#about, headers }, peek(this)?.slice() ?? null);
  }

  get [Symbol.toStringTag]() {
    return "Response";
  }
}

/** @type {typeof globalThis.fetch} */
const fetch = (input, init) =>
  new Promise((resolve, reject) => {
    const request = new Request(input, init);
    const { method, url, redirect, signal } = request;
    signal.throwIfAborted();
    // Create the error now, so that its stack has the script's line.
    const [failed, timedOut] = [new TypeError(""), new DOMException("", "TimeoutError")];
    const body = take(request) ?? new Uint8Array();
    const exchange = host.send({ method, url, redirect, headers: [...request.headers], body });
    const abort = () => {
      exchange.abort();
      reject(signal.reason);
    };
    signal.addEventListener("abort", abort);

    /** @param {Awaited<Exchange["answer"]>} answer */
    const receive = (answer) => {
      signal.removeEventListener("abort", abort);
      if ("failure" in answer) {
        const error = answer.timedOut ? timedOut : failed;
        error.message = `fetch: ${answer.failure}`;
        throw error;
      }
      const { body, headers, ...about } = answer;
      const empty = method === "HEAD" || bodiless.includes(about.status);
      return responseOf(
        { ...about, type: "basic", headers: new Headers(headers) },
        empty ? null : body,
      );
    };
    exchange.answer.then(receive).then(resolve, reject);
  });

host.provide({ fetch, Request, Response });
