import { checkOptions } from "knight:test/check";
import { Exchange } from "knight:test/exchange";
import { ModStreams } from "knight:test/streams";
import { Hopeless } from "knight:test/wait";

/** @import * as api from "knight:test" */

/** @implements {api.Mod} */
export class Mod {
  /** @type {ModMismatch[]} */ mismatches = [];
  /** @type {api.ModCommand[]} */ commands = [];
  #host;
  #native;
  #exchange;

  /**
   * @param {ModHost} host
   * @param {api.HelloOptions} options
   */
  constructor(host, options) {
    checkOptions("hello", options, ["name", "version", "capabilities", "definitions"]);
    const { name, version = "", capabilities = [], definitions = [] } = options;
    if (typeof name !== "string") throw new TypeError("hello: the mod needs a name");
    this.name = name;
    this.#host = host;
    this.#native = host.native.SayHello({
      Name: name,
      Version: version,
      Capabilities: capabilities,
      Definitions: definitions.map((d) => ({
        ID: d.id,
        Name: d.name,
        Version: d.version,
        Digest: d.digest,
      })),
    });
    this.#exchange = new Exchange(host, this.#native);
    this.streams = new ModStreams(host, this.#native, name);
    host.listen(name, (event) => this.#hear(event));
  }

  /**
   * @param {ModHost} host
   * @param {api.HelloOptions} options
   */
  static async hello(host, options) {
    const mod = new Mod(host, options);
    await host.wait(`an answer to the hello of ${mod.name}`, () => {
      const answer = mod.#take((e) => e.type === "ModReady" || e.type === "ModRefused");
      if (answer?.type !== "ModRefused") return answer;
      throw new Hopeless(`the server refused the mod ${mod.name}: ${answer.reason}`);
    });
    await host.settle();
    return mod;
  }

  /** @param {ModEvent} event */
  #hear(event) {
    if (["ModReady", "ModMismatches"].includes(event.type)) this.mismatches = event.mismatches;
    if (event.type === "ModCommands") this.commands = event.commands;
    this.#exchange.hear(event);
  }

  /** @param {(event: ModEvent) => boolean} wanted */
  #take(wanted) {
    return this.#host.take((event) => event.mod === this.name && wanted(event));
  }

  /** @type {api.Mod["secure"]} */
  async secure(options = {}) {
    checkOptions("secure", options, ["identity", "validFor"]);
    const { identity = null, validFor = 86_400_000 } = options;
    if (!Number.isSafeInteger(validFor) || validFor < 0) {
      throw new TypeError(`validFor is whole milliseconds, got ${__bridge.Show(validFor)}`);
    }
    if (identity !== null && typeof identity !== "string") {
      throw new TypeError(`an identity is text, got ${__bridge.Show(identity)}`);
    }
    this.#native.ShakeHands(identity, validFor);
    const outcome = () => {
      const answer = this.#host.take((e) => e.type === "Secured" || e.type === "SecureFailed");
      if (answer?.type !== "SecureFailed") return answer;
      throw new Hopeless(`the secure handshake of ${this.name} failed: ${answer.reason}`);
    };
    await this.#host.wait("the secure handshake", outcome, { timeout: 40_000 });
    await this.#host.settle();
  }

  /** @type {api.Mod["tokenExpired"]} */
  async tokenExpired(options) {
    const notice = () => this.#host.take((e) => e.type === "SecureExpired");
    await this.#host.wait(`the token of ${this.name} to expire`, notice, options);
    await this.#host.settle();
  }

  /** @type {api.Mod["call"]} */
  call(name, payload = [], options = {}) {
    return this.#exchange.call(name, payload, options);
  }

  /** @type {api.Mod["handleCall"]} */
  handleCall(name, handler) {
    this.#exchange.callHandlers.set(name, handler);
  }

  /** @type {api.Mod["sendBlob"]} */
  sendBlob(name, data, options = {}) {
    return this.#exchange.sendBlob(name, data, options);
  }

  /** @type {api.Mod["nextBlob"]} */
  async nextBlob(name, options) {
    const take = () => this.#take((e) => e.type === "BlobOffered" && e.name === name);
    return this.#exchange.offer(await this.#host.wait(`the blob ${name}`, take, options));
  }

  goodbye() {
    this.#native.Close();
    return this.#host.settle();
  }
}
