import { checkOptions } from "knight:test/check";

/** @import * as api from "knight:test" */

const CALL_TIMEOUT = 60_000;
// Calls and blobs have deadlines of their own, which come sooner.
const NO_TIMEOUT = { timeout: 86_400_000 };

/**
 * RPCPack takes every form of bytes, but no more than one RPC holds.
 * @param {Bytes} value
 */
function bytes(value) {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return value instanceof Uint8Array ? value : RPCPack("bytes", value);
}

/** The calls and blobs of one mod. */
export class Exchange {
  /** @type {Map<string, Parameters<api.Mod["handleCall"]>[1]>} */ callHandlers = new Map();
  /** @type {Map<string, (event: ModEvent) => void>} */ #watchers = new Map();
  /** @type {Map<string, ModEvent>} */ #ends = new Map();
  #host;
  #native;

  /**
   * @param {ModHost} host
   * @param {NativeMod} native
   */
  constructor(host, native) {
    this.#host = host;
    this.#native = native;
  }

  /** @param {ModEvent} event */
  hear(event) {
    const blob = `${event.incoming ? "incoming" : "outgoing"} blob ${event.id}`;
    if (event.type === "CallReceived") this.#serve(event);
    if (event.type === "CallEnded") this.#ends.set(`call ${event.id}`, event);
    if (event.type === "BlobProgress") this.#watchers.get(blob)?.(event);
    if (event.type === "BlobEnded") this.#ends.set(blob, event);
  }

  /** @param {ModEvent} call */
  async #serve({ id, name, payload }) {
    try {
      const handler = this.callHandlers.get(name);
      if (!handler) throw new ModError("unhandled", "the mod has no handler of that name");
      const result = bytes((await handler(payload)) ?? []);
      if (!this.#host.native.Ending()) this.#native.Answer(id, result);
    } catch (error) {
      if (!(error instanceof ModError)) throw error;
      this.#native.Fail(id, { Code: error.code, Text: error.message });
    }
  }

  /**
   * @param {string} key
   * @param {BlobOptions["progress"]} [progress]
   */
  async #end(key, progress) {
    if (progress) this.#watchers.set(key, (event) => progress(event.transferred, event.size));
    const end = await this.#host.wait(`the end of ${key}`, () => this.#ends.get(key), NO_TIMEOUT);
    this.#watchers.delete(key);
    this.#ends.delete(key);
    if (end.failure) throw new ModError(end.failure.code, end.failure.text);
    return end;
  }

  /**
   * @param {string} name
   * @param {Bytes} payload
   * @param {api.WaitOptions} options
   */
  async call(name, payload, options) {
    checkOptions("call", options, ["timeout"]);
    const id = this.#native.BeginCall(name, bytes(payload), options.timeout ?? CALL_TIMEOUT);
    return (await this.#end(`call ${id}`)).result;
  }

  /**
   * @param {string} name
   * @param {Bytes} data
   * @param {BlobOptions & { meta?: Bytes }} options
   */
  sendBlob(name, data, options) {
    checkOptions("sendBlob", options, ["meta", "progress"]);
    const id = this.#native.StartBlob(name, bytes(data), bytes(options.meta ?? []));
    const done = this.#end(`outgoing blob ${id}`, options.progress).then(() => {});
    return Object.assign(done, { cancel: () => this.#native.CancelBlob(id) });
  }

  /**
   * @param {ModEvent} event
   * @returns {api.OfferedBlob}
   */
  offer({ id, size, meta }) {
    const key = `incoming blob ${id}`;
    return {
      size,
      meta,
      accept: async (options = {}) => {
        checkOptions("accept", options, ["progress"]);
        if (!this.#ends.has(key)) this.#native.AcceptBlob(id);
        return (await this.#end(key, options.progress)).data;
      },
      decline: (code = "refused", message = "the mod does not want the blob") => {
        this.#native.DeclineBlob(id, { Code: code, Text: message });
        return this.#host.settle();
      },
    };
  }
}
