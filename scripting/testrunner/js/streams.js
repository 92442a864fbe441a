import { Hopeless } from "knight:test/wait";

/** @import * as api from "knight:test" */

/**
 * @param {string} name
 * @param {number} value
 */
function u16(name, value) {
  if (Number.isInteger(value) && value >= 0 && value <= 0xffff) return value;
  throw new TypeError(`${name} must be an integer from 0 to 65535, got ${__bridge.Show(value)}`);
}

/** @implements {api.ModStreams} */
export class ModStreams {
  #host;
  #native;
  #mod;

  /**
   * @param {ModHost} host
   * @param {NativeMod} native
   * @param {string} mod
   */
  constructor(host, native, mod) {
    this.#host = host;
    this.#native = native;
    this.#mod = mod;
  }

  /**
   * @param {string} type
   * @param {(event: StreamEvent) => boolean} wanted
   */
  #take(type, wanted) {
    const event = this.#host.take(
      (e) => e.mod === this.#mod && e.type === type && wanted(/** @type {StreamEvent} */ (e)),
    );
    return /** @type {StreamEvent | undefined} */ (event);
  }

  /**
   * Waits until `done` holds, or the server refuses.
   * @template T
   * @param {string} action
   * @param {string | number} subject
   * @param {() => T} done
   */
  async #outcome(action, subject, done) {
    const result = await this.#host.wait(`leave to ${action} stream ${subject}`, () => {
      const refusal = this.#take(
        "StreamRefused",
        (e) => e.action === action && [e.id, e.name].includes(subject),
      );
      if (!refusal) return done();
      throw new Hopeless(`the server refused to ${action} stream ${subject}: ${refusal.reason}`);
    });
    await this.#host.settle();
    return result;
  }

  list() {
    return this.#native.ListStreams();
  }

  /** @param {string} name */
  get(name) {
    return this.list().find((stream) => stream.name === name) ?? null;
  }

  /** @param {string[]} types */
  watch(...types) {
    this.#native.WatchStreams(...types);
    return this.#host.settle();
  }

  /** @type {api.ModStreams["start"]} */
  async start(id, type, state = []) {
    const began = () => this.#take("StreamBegan", (e) => e.stream.mine && e.stream.id === id);
    while (began()); // those of streams that were transferred here
    this.#native.StartStream(u16("id", id), type, RPCPack("bytes", state));
    return (await this.#outcome("start", id, began)).stream.name;
  }

  /** @type {api.ModStreams["write"]} */
  write(name, state) {
    this.#native.WriteStream(name, RPCPack("bytes", state));
  }

  /** @param {string} name */
  async pause(name) {
    this.#native.PauseStream(name);
    await this.#outcome("pause", name, () => this.get(name)?.paused);
  }

  /** @param {string} name */
  async resume(name) {
    this.#native.ResumeStream(name);
    await this.#outcome("resume", name, () => this.get(name)?.paused === false);
  }

  /** @param {string} name */
  async stop(name) {
    this.#native.StopStream(name);
    await this.#outcome("stop", name, () => !this.get(name));
  }

  /** @type {api.ModStreams["transfer"]} */
  async transfer(name, playerid) {
    this.#native.TransferStream(name, u16("playerid", playerid));
    await this.#outcome("transfer", name, () => !this.get(name)?.mine);
  }

  /** @type {api.ModStreams["nextState"]} */
  async nextState(name, options) {
    const take = () => this.#take("StreamData", (e) => e.stream.name === name);
    return (await this.#host.wait(`data of stream ${name}`, take, options)).stream.state;
  }

  /** @type {api.ModStreams["nextEnd"]} */
  async nextEnd(name, options) {
    const take = () => this.#take("StreamEnded", (e) => e.stream.name === name);
    return (await this.#host.wait(`the end of stream ${name}`, take, options)).reason;
  }
}
